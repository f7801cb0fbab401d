#include "run/progress.hpp"

#include "base/words.hpp"
#include "run/movement.hpp"
#include "run/party.hpp"

#include <algorithm>

namespace lintel::run {

void change(World& world, const rules::Change& change) {
    if (!change.variable) {
        return;
    }
    int& value = world.state().values[change.variable];
    value = change.applied_to(value);
    for (const std::unique_ptr<Subsystem>& subsystem : world.subsystems()) {
        subsystem->on_change(change.variable);
    }
}

void change(World& world, const rules::Changes& changes) {
    for (const rules::Change& one : changes) {
        change(world, one);
    }
}

void set_variable(World& world, rules::VariableId variable, bool is_set) {
    if (variable && (world.state().values[variable] > 0) != is_set) {
        change(world, is_set ? rules::Change::set(variable) : rules::Change::unset(variable));
    }
}

void set_flag(World& world, const std::string& key, const Value& value) {
    world.state().flags[key] = value;
    world.emit("session.flag.set", {{"key", key}, {"value", value}});
    if (const rules::Adventure* adventure = world.adventure()) {
        change(world, adventure->setting(key, value));
    } else {
        change(world, {world.index().variable("flag:" + key), rules::Change::Kind::assign, value.boolean() ? 1 : 0});
    }
}

bool is_journey(const rules::Action& action) {
    return action.leads_to && (action.verb == rules::Verb::climb || action.verb == rules::Verb::drop);
}

bool is_done(const World& world, const rules::Action& action) {
    const rules::GateId timed = world.index().gate_timed_by(action);
    const rules::VariableId done = timed ? world.rules().gates[timed].countdown->thrown : action.once;
    return done && world.state().values[done] > 0;
}

bool can_do(const World& world, const rules::Action& action) {
    return !is_done(world, action) && action.needs.holds(world.state().values);
}

void do_action(World& world, rules::ActionId id) {
    const rules::Action& action = world.rules().actions[id];
    change(world, rules::Change::set(action.once));
    change(world, action.changes);
    if (action.leads_to) {
        carry_to(world, *action.leads_to, action.verb == rules::Verb::drop);
    }
}

void carry_to(World& world, Place to, bool is_fall) {
    relocate(world, to);
    for (const rules::Hazard& hazard : hazards_at(world.rules(), to)) {
        if (is_fall && !has_power(world, hazard.safe)) {
            kill_party(world, hazard.harm.type.empty() ? "falling" : hazard.harm.type);
        }
    }
}

Rejection refused_by(const rules::Adventure::Requirement& requirement, std::string code, Table params) {
    if (requirement.refusal.empty()) {
        return {std::move(code), "Something keeps the way shut.", std::move(params)};
    }
    params.append("refusal", requirement.refusal);
    return {std::move(code), requirement.refusal, std::move(params)};
}

void win(World& world) {
    if (std::exchange(world.state().mode, Mode::victory) != Mode::victory) {
        world.emit("session.game.won", {}, "You have won.");
    }
}

void check_victory(World& world) {
    if (world.adventure() != nullptr || !world.is_afoot() || !is_party_alive(world)) {
        return;
    }
    const rules::Values& values = world.state().values;
    const auto is_met = [&](const rules::Goal* goal) { return goal->needs.holds(values); };
    if (std::ranges::any_of(world.index().goals_at(world.state().at), is_met) ||
        world.rules().wins_when.holds(values)) {
        win(world);
    }
}

std::string as_narration(std::string_view instruction) {
    return instruction.empty() ? "It is done."
                               : "You " + lower_case(instruction.substr(0, 1)) + std::string(instruction.substr(1));
}

} // namespace lintel::run
