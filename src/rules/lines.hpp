#pragma once

#include "rules/moves.hpp"

#include <vector>

/// Shots and leaps. Both follow a clear line, which rock, a thin wall, a crate and any door ahead all end.
namespace lintel::rules {

/// One move for each square from which an action with a `range` can be done.
std::vector<Move> shots_at(const Rules& rules, ActionId id);

/// One move for each width that the gap ahead can have. At most one is open at a time. None of them slides.
std::vector<Move> leaps_from(const Rules& rules, Place from, Direction toward);

} // namespace lintel::rules
