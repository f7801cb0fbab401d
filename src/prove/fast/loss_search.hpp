#pragma once

#include "prove/fast/analysis.hpp"
#include "prove/fast/closure.hpp"

#include <optional>

namespace lintel::prove {

/// With neither, the search has found out nothing.
struct Loss {
    bool is_ruled_out = false;
    std::optional<Play> play; ///< in the original network, to a state from which the careful party cannot win
};

/// Looks for a way to lose. The party must be able to win from the start. If the key check and the shortcuts do not
/// settle it, it tries every choice in every order, for at most `most_closures`.
Loss find_loss(const Analysis& analysis, std::int64_t most_closures, Budget& budget);

} // namespace lintel::prove
