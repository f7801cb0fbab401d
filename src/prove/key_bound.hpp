#pragma once

#include "prove/analysis.hpp"
#include "prove/explorer.hpp"

namespace lintel::prove {

/// A door that spends a key, named by the variable that unlocking it sets.
struct Door {
    VariableId key;
    std::vector<MoveId> unlocks; ///< one from each side
    NodeId anchor;               ///< if there is one: sure to be in reach once the door is open, from whichever side
};
using Doors = Pool<Variable, Door>;

Doors find_doors(const Analysis& analysis);

/// How few keys the party can be left with, short of winning, where no cut lies ahead.
struct KeyBound {
    int least_left = 0;             ///< never above the truth; equal to it where the doors form a tree
    std::vector<VariableId> wasted; ///< the doors that would come to that
};

/// Hangs each door under the last one that must be opened before it, credits each key to one door that is sure to
/// yield it, and finds the cheapest set of doors in one pass from the leaves. Banned doors stay shut.
KeyBound bound_keys(const Analysis& analysis, const Doors& doors, Explorer& explorer, VariableId key);

} // namespace lintel::prove
