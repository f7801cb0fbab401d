#include "repair/relaxation.hpp"

#include "rules/barriers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::repair {

std::vector<Lock> locks_of(const prove::Model& model) {
    const rules::Rules& rules = model.rules;
    std::vector<Lock> locks;
    for (const rules::GateId id : rules.gates.ids()) {
        if (const rules::Gate& gate = rules.gates[id]; !rules::is_plain(gate)) {
            const bool is_free = std::ranges::all_of(
                all_directions, [&](Direction side) { return rules::passing(gate, side).is_always(); });
            locks.push_back({.name = fmt::format("{} {}", describe(gate.at), gate.side ? name_of(*gate.side) : ""),
                             .gate = id,
                             .is_only_secret = gate.secret && is_free});
        }
    }
    prove::Flags<rules::Variable> is_tested(rules.variables.size());
    prove::Flags<rules::Variable> is_changed(rules.variables.size());
    const auto note = [&](const rules::Condition& needs, const rules::Changes& changes) {
        needs.for_each_test([&](rules::Test test) { is_tested[test.variable] = 1; });
        std::ranges::for_each(changes, [&](const rules::Change& change) { is_changed[change.variable] = 1; });
    };
    std::ranges::for_each(model.sources, [&](const rules::Move& move) { note(move.needs, move.changes); });
    std::ranges::for_each(rules.triggers, [&](const rules::Trigger& each) { note(each.needs, each.changes); });
    std::ranges::for_each(rules.goals, [&](const rules::Goal& goal) { note(goal.needs, {}); });
    for (const rules::VariableId id : rules.variables.ids()) {
        // Each cliff waits for flight, but that is no lock in a level that never grants it.
        const rules::Variable::Kind kind = rules.variables[id].kind;
        const bool is_meant = kind != rules::Variable::Kind::power || is_changed[id] != 0;
        if (is_tested[id] != 0 && is_meant && kind != rules::Variable::Kind::position) {
            locks.push_back({.name = rules.variables[id].name(), .variable = id});
        }
    }
    return locks;
}

Relaxation::Relaxation(const prove::Model& model, Premises premises)
    : model_(model), premises_(premises), lowest_(model.network.start.values), highest_(lowest_),
      stages_(model.network.nodes.size(), -1) {
    for (const rules::VariableId id : model.rules.variables.ids()) {
        if (premises.has_everything && (premises.without == nullptr || premises.without->variable != id)) {
            lowest_[id] = 0;
            highest_[id] = model.rules.variables[id].domain.most;
        }
    }
    reach(model.network.start.at);
    for (bool has_grown = true; has_grown; ++stage_) {
        // What the moves of one stage change counts from the next, so that each lock starts a stage.
        std::vector<prove::MoveId> made;
        std::vector<prove::MoveId> blocked;
        while (!moves_.empty()) {
            const prove::MoveId id = moves_.back();
            moves_.pop_back();
            (try_move(id) ? made : blocked).push_back(id);
        }
        moves_ = std::move(blocked);
        for (const prove::MoveId id : made) {
            widen(model.network.moves[id].changes, model.network.moves[id].once);
        }
        has_grown = !made.empty();
        for (const rules::TriggerId id : std::exchange(triggers_, {})) {
            has_grown = try_trigger(id) || has_grown;
        }
    }
}

bool Relaxation::can_win() const {
    const prove::Network& network = model_.network;
    for (const rules::Prize& prize : model_.rules.prizes) {
        const prove::NodeId node = model_.regions.at(model_.rules.actions[prize.action].at);
        const bool is_out_of_reach = premises_.has_everything ? !node || stages_[node] < 0 : highest_[prize.had] == 0;
        if (prize.is_required && is_out_of_reach) {
            return false;
        }
    }
    for (const prove::NodeId node : network.nodes.ids()) {
        if (stages_[node] >= 0 && may_hold(network.nodes[node].wins)) {
            return true;
        }
    }
    return may_hold(network.wins_when);
}

int Relaxation::count_places() const {
    const auto count = [&](Place place) {
        const prove::NodeId node = model_.regions.at(place);
        return node && stages_[node] >= 0 ? 1 : 0;
    };
    int sum = 0;
    for (const rules::AreaId area : model_.rules.areas.ids()) {
        sum += count(rules::place_of(area));
    }
    for (int floor = 1; floor <= std::ssize(model_.rules.floors); ++floor) {
        for (const Square square : model_.rules.floors[floor - 1].squares()) {
            sum += count({floor, square});
        }
    }
    return sum;
}

bool Relaxation::may_hold(rules::Test test) const {
    return highest_[test.variable] >= test.least && lowest_[test.variable] <= test.most;
}

bool Relaxation::may_hold(const rules::Condition& condition) const {
    return condition.holds_if([&](rules::Test test) { return may_hold(test); });
}

bool Relaxation::is_barred(const rules::Move& move) const {
    const bool is_step = move.kind == rules::Move::Kind::walk && !move.timer;
    const rules::GateId on_edge = is_step ? model_.rules.gate_on_edge(move.from, move.toward) : move.timer;
    return !move.is_careful || std::ranges::any_of(std::array{move.gate, on_edge}, [&](rules::GateId gate) {
        return gate && ((premises_.without != nullptr && premises_.without->gate == gate) ||
                        (premises_.shuns_secrets && model_.rules.gates[gate].secret));
    });
}

bool Relaxation::try_move(prove::MoveId id) {
    const prove::Network& network = model_.network;
    const prove::Move& move = network.moves[id];
    if (!may_hold(move.needs) || (move.falls && !may_hold(network.nodes[move.to].is_safe))) {
        return false;
    }
    triggers_.insert(triggers_.end(), move.fires.begin(), move.fires.end());
    const auto carries_off = [&](rules::TriggerId each) {
        const rules::Trigger& trigger = network.triggers[each];
        return !trigger.leads_to.empty() && trigger.needs.is_always() && !trigger.once;
    };
    if (std::ranges::none_of(move.fires, carries_off)) {
        reach(move.to);
    }
    return true;
}

bool Relaxation::try_trigger(rules::TriggerId id) {
    const rules::Trigger& trigger = model_.network.triggers[id];
    if (!may_hold(trigger.needs)) {
        triggers_.push_back(id);
        return false;
    }
    widen(trigger.changes, trigger.once);
    for (const Place landing : trigger.leads_to) {
        reach(prove::node_of(landing));
    }
    return true;
}

void Relaxation::widen(const rules::Changes& changes, rules::VariableId once) {
    const auto admit = [&](rules::VariableId variable, int value) {
        if (premises_.without != nullptr && premises_.without->variable == variable) {
            return;
        }
        if (value > highest_[variable]) {
            const std::vector<rules::TriggerId>& listeners = model_.network.listeners[variable];
            triggers_.insert(triggers_.end(), listeners.begin(), listeners.end());
        }
        lowest_[variable] = std::min(lowest_[variable], value);
        highest_[variable] = std::max(highest_[variable], value);
    };
    if (once) {
        admit(once, 1);
    }
    for (const rules::Change& change : changes) {
        const bool assigns = change.kind == rules::Change::Kind::assign;
        admit(change.variable, assigns ? change.amount : change.amount > 0 ? change.most : 0);
        if (change.kind == rules::Change::Kind::cycle) {
            admit(change.variable, 0);
        }
    }
}

void Relaxation::reach(prove::NodeId node) {
    if (stages_[node] >= 0) {
        return;
    }
    stages_[node] = stage_;
    for (const prove::MoveId id : model_.network.nodes[node].moves) {
        if (!is_barred(model_.sources[id])) {
            moves_.push_back(id);
        }
    }
}

} // namespace lintel::repair
