#include "rules/index.hpp"

#include <algorithm>

namespace lintel::rules {

Index::Index(const Rules& rules, Triggers triggers) : rules_(rules), listeners_(rules.variables.size()) {
    for (const Goal& goal : rules.goals) {
        goals_.add(goal.at, &goal);
    }
    if (triggers == Triggers::ignore) {
        return;
    }
    for (const TriggerId id : rules.triggers.ids()) {
        const Trigger& trigger = rules.triggers[id];
        for (const Place place : trigger.on_entering) {
            triggers_.add(place, id);
        }
        if (trigger.on_setting) {
            listeners_[trigger.on_setting].push_back(id);
        }
    }
}

Condition Index::wins_at(Place place) const {
    Condition any = Condition::never();
    for (const Goal* goal : goals_[place]) {
        any |= goal->needs;
    }
    return any;
}

bool Index::is_won(Place place, const Values& values) const {
    return rules_.wins_when.holds(values) ||
           std::ranges::any_of(goals_[place], [&](const Goal* goal) { return goal->needs.holds(values); });
}

std::vector<TriggerId> Index::woken(Place from, Place to, bool is_landing) const {
    std::vector<TriggerId> triggers;
    std::ranges::set_difference(triggers_[to], triggers_[from], std::back_inserter(triggers));
    std::erase_if(triggers, [&](TriggerId id) { return is_landing && rules_.triggers[id].ignores_landings; });
    return triggers;
}

} // namespace lintel::rules
