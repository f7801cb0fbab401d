#include "run/world/index.hpp"

#include <algorithm>

namespace lintel::run {

Index::Index(const rules::Rules& rules) : rules::Index(rules, rules.script ? Triggers::ignore : Triggers::fire) {
    for (const rules::ActionId action : rules.actions.ids()) {
        actions_.add(rules.actions[action].at, action);
    }
    for (const rules::TrapId trap : rules.traps.ids()) {
        traps_.add(rules.traps[trap].at, trap);
    }
    for (const rules::LiftId lift : rules.lifts.ids()) {
        for (const rules::Lift::Stop& stop : rules.lifts[lift].stops) {
            lifts_.add(stop.at, lift);
        }
    }
    for (const rules::GateId gate : rules.gates.ids()) {
        if (const std::optional<rules::Countdown>& countdown = rules.gates[gate].countdown) {
            timed_gates_.add(countdown->lever, gate);
        }
    }
    const auto shifts = [](const rules::Hazard& hazard) { return !hazard.is_present.is_always(); };
    for (int floor = 1; floor <= std::ssize(rules.floors); ++floor) {
        const Grid<rules::Cell>& cells = rules.floors[floor - 1];
        for (const Square square : cells.squares()) {
            if (cells[square].crate) {
                crate_squares_.push_back({floor, square});
            } else if (cells[square].ground && std::ranges::any_of(rules.hazards_at({floor, square}), shifts)) {
                shifting_squares_.push_back({floor, square});
            }
        }
    }
    for (const rules::VariableId variable : rules.variables.ids()) {
        variables_.emplace(rules.variables[variable].name(), variable);
    }
}

rules::VariableId Index::variable(std::string_view name) const {
    const auto found = variables_.find(name);
    return found != variables_.end() ? found->second : rules::VariableId{};
}

rules::VariableId Index::variable(rules::Variable::Kind kind, std::string id) const {
    return variable(rules::Variable{kind, std::move(id)}.name());
}

rules::GateId Index::gate_timed_by(const rules::Action& action) const {
    for (const rules::GateId gate : timed_gates_[action.at]) {
        const rules::VariableId thrown = rules().gates[gate].countdown->thrown;
        if (std::ranges::find(action.changes, thrown, &rules::Change::variable) != action.changes.end()) {
            return gate;
        }
    }
    return {};
}

} // namespace lintel::run
