#pragma once

#include "prove/key_bound.hpp"

namespace lintel::prove {

enum class Calm {
    safe,
    wasteful, ///< the keys can be used up short of the goal
    no        ///< a cut, or more than one kind of key, lies ahead
};

/// Decides states that have no cut and one kind of key ahead. There the order of spending does not matter, only the
/// set of doors, so each door is either opened now or never: branch and bound.
class CalmJudge {
public:
    CalmJudge(const Analysis& analysis, Budget& budget);

    /// The party must be able to win from the state.
    Calm examine(const State& state);
    /// What used up the keys, after a state was found wasteful.
    const std::vector<Deed>& deeds() const { return explorer_.deeds(); }

private:
    const Analysis& analysis_;
    Budget& budget_;
    Doors doors_;
    Explorer explorer_;
};

} // namespace lintel::prove
