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

    /// Whether both places are bare floor with no cliff between them, as most neighbours are. A step from one to the
    /// other then meets no barrier and sets nothing off. It is a shortcut for `is_joined`, which no replay takes.
    bool is_bare_step(Place from, Square to) const {
        if (from.floor < 1 || from.floor > std::ssize(levels_)) {
            return false;
        }
        const int here = levels_[from.floor - 1].get(from.square);
        const int there = levels_[from.floor - 1].get(to);
        return here != 0 && there != 0 && !is_cliff(there - here);
    }

private:
    void find_bare_floor();

    const Rules& rules_;
    Listeners listeners_;
    Lookup<Place, const Goal*> goals_;
    Lookup<Place, TriggerId> triggers_;
    std::vector<Grid<std::uint8_t>> levels_; ///< 1 more than the height of a bare square, and 0 for any other
};

} // namespace lintel::rules
