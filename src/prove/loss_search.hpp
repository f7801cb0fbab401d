#pragma once

#include "prove/play_search.hpp"

#include <optional>

namespace lintel::prove {

/// All that was done on the way to a state from which the careful party cannot win, if any play leads to one.
/// It must be able to win from the start.
std::optional<std::vector<Deed>> find_loss(const Analysis& analysis, Budget& budget);

} // namespace lintel::prove
