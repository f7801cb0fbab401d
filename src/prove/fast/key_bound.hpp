#pragma once

#include "prove/fast/analysis.hpp"
#include "prove/fast/closure.hpp"

namespace lintel::prove {

/// A door that spends a key, named by the variable that unlocking it sets.
struct Door {
    VariableId key;
    std::vector<MoveId> unlocks; ///< one from each side
    bool wins = false;           ///< unlocking it ends the game
    NodeId anchor;               ///< if there is one: sure to be in reach once the door is open, from whichever side
};
using Doors = Pool<Variable, Door>;

Doors find_doors(const Analysis& analysis, const Flags<Move>& free);

struct KeyBound {
    int most_lost = 0;              ///< never below the truth; equal to it where the doors form a tree
    std::vector<VariableId> wasted; ///< the smallest set of doors that would come to that
    int doors = 0;                  ///< of these kinds that lie ahead
};

/// How many more keys of some kinds, taken together, the party can spend than it finds, from the closure on, by the
/// doors among the variables `ahead`. With `short_of_winning`, each door that is sure to lead to a win stays shut.
///
/// Each door is matched with a key that the party is sure to have found once it is open. By Hall's theorem, the doors
/// that are left over count the worst that any set of doors can do.
KeyBound bound_keys(const Analysis& analysis, const Doors& doors, Closure& closure, std::span<const VariableId> ahead,
                    std::span<const VariableId> kinds, bool short_of_winning);

} // namespace lintel::prove
