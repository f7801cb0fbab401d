#include "run/world/progress.hpp"

#include "base/words.hpp"
#include "rules/wording.hpp"
#include "run/mechanisms/doors.hpp"
#include "run/world/locations.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"

#include <algorithm>

namespace lintel::run {
namespace {

using Arrival = rules::Move::Arrival;

/// Follows a move as the rules make it, and adds what they leave out: events, doors, bodies and chance.
class Follower final : public rules::Host {
public:
    Follower(World& world, const Telling& telling) : world_(world), state_(world.state()), telling_(telling) {}

    /// Only once the whole move is made, so that a door does not move for a change that the same move undoes.
    void tell_changes() {
        for (const auto& [variable, before] : changed_) {
            const rules::Variable& declared = world_.rules().variables[variable];
            const int value = state_.values[variable];
            if (declared.kind == rules::Variable::Kind::state && value != before) {
                world_.emit("exploration.state.changed",
                            {{"name", declared.id}, {"value", rules::value_of(declared, value)}},
                            capitalized(rules::words_for_change(declared, value)) + ".");
            }
            for (const std::unique_ptr<Subsystem>& subsystem : world_.subsystems()) {
                subsystem->on_change(variable);
            }
        }
    }

    void on_change(rules::VariableId variable, int before) override {
        if (std::ranges::find(changed_, variable, &Changed::first) == changed_.end()) {
            changed_.emplace_back(variable, before);
        }
    }

    void on_firing(rules::TriggerId id) override {
        const rules::Trigger& trigger = world_.rules().triggers[id];
        world_.emit(trigger.leads_to.empty() ? "exploration.trigger.fired" : "exploration.party.teleported",
                    about(world_, state_.at, trigger.id), as_narration(trigger.text));
    }

    void on_arrival(Place from, Arrival arrival) override {
        if (telling_.way == Telling::Way::step && arrival == Arrival::walked) {
            tell_step(from);
        } else {
            tell_journey(from);
        }
        remember_place();
        for (const std::unique_ptr<Subsystem>& subsystem : world_.subsystems()) {
            subsystem->on_enter(from);
        }
    }

    bool survives_landing(const rules::Rules& rules, const rules::State& state) override {
        for (const rules::Hazard& hazard : rules.hazards_at(state.at)) {
            if (!has_power(world_, hazard.safe)) {
                kill_party(world_, hazard.harm.type.empty() ? "falling" : hazard.harm.type);
            }
        }
        return is_party_alive(world_);
    }

    int choose(int outcomes) override { return world_.random("chance").between(0, outcomes - 1); }

private:
    using Changed = std::pair<rules::VariableId, int>; ///< with its value before the move

    void tell_step(Place from) {
        const Square square = state_.at.square;
        world_.emit("exploration.party.moved", {{"x", square.x}, {"y", square.y}, {"facing", name_of(state_.facing)}});
        announce_area(world_, from);
        world_.doors().swing_shut(from.floor);
    }

    void tell_journey(Place from) {
        const Scenario& scenario = world_.scenario();
        const Place to = state_.at;
        const bool was_in_town = scenario.town() == from;
        state_.position = centre_of(world_.rules().pace, to.square);
        if (was_in_town != world_.is_in_town() && state_.mode != Mode::victory) {
            state_.mode = was_in_town ? Mode::exploring : Mode::town;
        }
        const bool is_placed = telling_.way == Telling::Way::placement;
        const bool has_left_floor = !is_placed && from.floor != to.floor;
        if (world_.is_in_town()) {
            if (has_left_floor) {
                world_.doors().swing_shut(from.floor);
            }
            announce_town(world_);
        } else if (is_placed) {
            announce_level(world_, true);
        } else {
            if (has_left_floor) {
                const bool is_new_dungeon =
                    was_in_town || scenario.level_of(from.floor).dungeon_id != scenario.level_of(to.floor).dungeon_id;
                announce_level(world_, is_new_dungeon, telling_.narrative);
                world_.doors().swing_shut(from.floor);
            }
            announce_area(world_, from);
        }
    }

    void remember_place() {
        const rules::Rules& rules = world_.rules();
        state_.visited.insert(state_.at);
        if (is_safe_to_revive_on(world_, state_.at)) {
            state_.last_safe = state_.at;
        }
        for (const rules::ActionId action : world_.index().actions_at(state_.at)) {
            if (rules.actions[action].verb.manner == rules::Verb::Manner::rest) {
                state_.last_rest = state_.at;
            }
        }
    }

    World& world_;
    State& state_;
    const Telling& telling_;
    std::vector<Changed> changed_;
};

} // namespace

void perform(World& world, const rules::Move& move, const Telling& telling) {
    Follower follower(world, telling);
    rules::perform(world.index(), move, world.state(), follower);
    follower.tell_changes();
}

void change(World& world, const rules::Change& change) {
    if (change.variable) {
        perform(world, {.changes = {change}});
    }
}

void change(World& world, const rules::Changes& changes) {
    perform(world, {.changes = changes});
}

void set_variable(World& world, rules::VariableId variable, bool is_set) {
    if (variable && (world.state().values[variable] > 0) != is_set) {
        change(world, is_set ? rules::Change::set(variable) : rules::Change::unset(variable));
    }
}

void set_flag(World& world, const std::string& key, const Value& value) {
    world.state().flags[key] = value;
    world.emit("session.flag.set", {{"key", key}, {"value", value}});
    change(world, world.scenario().setting(key, value));
}

void relocate(World& world, Place to, const Telling& telling) {
    perform(world, {.arrival = Arrival::placed, .to = to}, telling);
}

bool is_journey(const rules::Action& action) {
    return action.leads_to.has_value();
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
    perform(world, rules::move_for(world.rules(), id));
}

bool is_safe_to_revive_on(const World& world, Place place) {
    const rules::Rules& rules = world.rules();
    return !rules.cell(place).gate && !rules.cell(place).crate &&
           std::ranges::all_of(rules.hazards_at(place), &rules::Hazard::is_steady) &&
           rules::safety_of(rules, place).holds(world.state().values);
}

bool has_held_breath(const World& world) {
    const auto is_smoke = [&](Place place) { return world.rules().cell(place).is_within_breath; };
    return world.rules().holds_breath && std::ranges::any_of(world.state().visited, is_smoke);
}

void win(World& world) {
    if (std::exchange(world.state().mode, Mode::victory) != Mode::victory) {
        world.emit("session.game.won", {}, "You have won.");
    }
}

void check_victory(World& world) {
    const State& state = world.state();
    if (!world.rules().script && world.is_afoot() && world.index().is_won(state.at, state.values) &&
        is_party_alive(world)) {
        win(world);
    }
}

std::string what_is_lacking(const World& world, const rules::Condition& needs) {
    rules::Condition unmet;
    for (const rules::Condition& conjunct : needs.conjuncts()) {
        unmet &= conjunct.holds(world.state().values) ? rules::Condition{} : conjunct;
    }
    return rules::words_for(world.rules().variables, unmet);
}

std::string as_narration(std::string_view instruction) {
    return instruction.empty() ? "It is done."
                               : "You " + lower_case(instruction.substr(0, 1)) + std::string(instruction.substr(1));
}

} // namespace lintel::run
