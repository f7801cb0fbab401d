#pragma once

#include "prove/walk.hpp"

#include <optional>

namespace lintel::prove {

struct Loss {
    bool is_ruled_out = false;
    std::optional<Walk> walk; ///< to a state from which the careful party cannot win
};

/// Looks for a way to lose. The party must be able to win from the start.
Loss find_loss(const Analysis& analysis, Budget& budget);

} // namespace lintel::prove
