#pragma once

#include "base/lookup.hpp"
#include "rules/interpreter.hpp"
#include "rules/rules.hpp"

#include <span>
#include <vector>

namespace lintel::rules {

/// The rules, with the look-ups that a step needs. It refers to the rules, which must outlive it.
class Index {
public:
    enum class Triggers { fire, ignore };

    explicit Index(const Rules& rules, Triggers triggers = Triggers::fire);

    const Rules& rules() const { return rules_; }
    const Listeners& listeners() const { return listeners_; }

    /// Whether the place has a goal, even one that does not win yet.
    bool has_goal(Place place) const { return !goals_[place].empty(); }
    /// When being there wins. `Rules::wins_when` is not part of this.
    Condition wins_at(Place place) const;
    bool is_won(Place place, const Values& values) const;

    /// The triggers whose `on_entering` holds the place, in order.
    std::span<const TriggerId> triggers_at(Place place) const { return triggers_[place]; }
    /// Those of them that wake when the party comes from another place.
    std::vector<TriggerId> woken(Place from, Place to, bool is_landing = false) const;

private:
    const Rules& rules_;
    Listeners listeners_;
    Lookup<Place, const Goal*> goals_;
    Lookup<Place, TriggerId> triggers_;
};

} // namespace lintel::rules
