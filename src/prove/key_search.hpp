#pragma once

#include "prove/key_bound.hpp"

namespace lintel::prove {

/// Looks for a way to use up the keys short of the goal, and leaves the explorer there if it finds one.
///
/// The party must be able to win from the explorer's state, with no cut and only one kind of key ahead. Then the order
/// of spending does not matter, only the set of doors, so each door is either opened now or never: branch and bound.
bool find_wasted_keys(const Analysis& analysis, const Doors& doors, Explorer& explorer, VariableId key, Budget& budget);

} // namespace lintel::prove
