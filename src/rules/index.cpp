#include "rules/index.hpp"

#include <algorithm>

namespace lintel::rules {

Index::Index(const Rules& rules, Triggers triggers) : rules_(rules), listeners_(rules.variables.size()) {
    find_bare_floor();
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

void Index::find_bare_floor() {
    Pool<Room, std::uint8_t> has_threshold;
    has_threshold.reserve(rules_.rooms.size());
    for (const Room& room : rules_.rooms) {
        has_threshold.add(room.has_threshold() ? 1 : 0);
    }
    for (const Grid<Cell>& cells : rules_.floors) {
        std::ranges::transform(cells.cells(), levels_.emplace_back(cells.width(), cells.height()).cells().begin(),
                               [&](const Cell& cell) {
                                   const bool is_bare = cell.is_bare() && !(cell.room && has_threshold[cell.room] != 0);
                                   return static_cast<std::uint8_t>(is_bare ? cell.height + 1 : 0);
                               });
    }
    const auto rule_out = [&](Place place) {
        if (rules_.cell(place).open) {
            levels_[place.floor - 1][place.square] = 0;
        }
    };
    std::ranges::for_each(rules_.goals, rule_out, &Goal::at);
    for (const auto& [place, sensor] : rules_.sensors) {
        rule_out(place);
    }
    for (const Trigger& trigger : rules_.triggers) {
        std::ranges::for_each(trigger.on_entering, rule_out);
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
