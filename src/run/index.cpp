#include "run/index.hpp"

namespace lintel::run {

Index::Index(const rules::Rules& rules) {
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
    for (const rules::Goal& goal : rules.goals) {
        goals_.add(goal.at, &goal);
    }
    for (const rules::GateId gate : rules.gates.ids()) {
        if (const std::optional<rules::Countdown>& countdown = rules.gates[gate].countdown) {
            timed_gates_.add(countdown->lever, gate);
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

rules::GateId Index::gate_timed_by(const rules::Action& action) const {
    const std::span<const rules::GateId> gates = timed_gates_[action.at];
    return action.verb == rules::Verb::pull && !gates.empty() ? gates.front() : rules::GateId{};
}

} // namespace lintel::run
