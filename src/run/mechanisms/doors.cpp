#include "run/mechanisms/doors.hpp"

#include "base/words.hpp"
#include "run/saves/archive.hpp"
#include "run/world/locations.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::run {
namespace {

using rules::GateId;

enum DoorAlarm { out_of_the_way, tick, time_up };

constexpr Milliseconds tick_interval = 1000;
constexpr Milliseconds warning_time = 4 * tick_interval;
constexpr Milliseconds retry_interval = 500;
constexpr Milliseconds blink_interval = 250;

bool touches(const rules::Gate& gate, Place place) {
    if (gate.side) {
        return place == gate.at || place == step(gate.at, *gate.side);
    }
    return place.floor == gate.at.floor && steps_between(place.square, gate.at.square) <= 1;
}

} // namespace

Doors::Doors(World& host) : Subsystem(host), doors_(host.rules().gates.size()) {
    const rules::Values& values = world.state().values;
    for (const GateId id : world.rules().gates.ids()) {
        const rules::Gate& gate = world.rules().gates[id];
        Door& door = doors_[id];
        for (const rules::VariableId part : gate.lamps) {
            lamps_.add(part, id);
            if (values[part] > 0) {
                door.lit.insert(part);
            }
        }
        if (gate.has_mechanism) {
            gate.stands_open.for_each_test([&](rules::Test test) { watchers_.add(test.variable, id); });
            door.driven = mechanism_says_open(id);
        }
        door.open = gate.stands_open.holds(values);
        door.discovered = gate.secret && is_unlocked(id);
    }
    // A game may start from a progress with the party in a doorway.
    if (const GateId id = world.rules().cell(world.state().at).gate; id && !world.rules().script) {
        Door& door = touch(id);
        const bool has_mechanism = world.rules().gates[id].has_mechanism;
        door.held = has_mechanism && !door.open;
        door.shuts_at = door.held ? std::optional(world.now()) : std::nullopt;
        door.opened_by_party = !has_mechanism;
        door.open = door.discovered = true;
        keep_in_step(id);
    }
}

bool Doors::is_hidden(GateId gate) const {
    return world.rules().gates[gate].secret && !doors_[gate].discovered;
}

bool Doors::is_unlocked(GateId gate) const {
    const rules::VariableId unlocked = world.rules().gates[gate].unlocked;
    return doors_[gate].unlocked || (unlocked && !world.rules().script && world.state().values[unlocked] > 0);
}

bool Doors::is_passable(GateId gate) const {
    if (!gate) {
        return true;
    }
    const Door& door = doors_[gate];
    // The proof has a door that shuts for good shut at once, so a monster that holds one leaves no room to get by.
    const bool is_jammed = door.held && !door.wedged && !world.rules().gates[gate].countdown;
    return door.open && !door.opening && !is_jammed && !is_hidden(gate);
}

Milliseconds Doors::clear_at(GateId gate) const {
    return due({out_of_the_way, gate.index}).value_or(world.now());
}

bool Doors::is_occupied(GateId id) const {
    const rules::Gate& gate = world.rules().gates[id];
    const auto occupies = [&](const auto& subsystem) { return subsystem->occupies(gate.at); };
    return !gate.side && (world.state().at == gate.at || std::ranges::any_of(world.subsystems(), occupies));
}

bool Doors::will_shut(GateId gate) const {
    const Door& door = doors_[gate];
    return door.open && !door.wedged && (door.shuts_at || swings(gate));
}

bool Doors::swings(GateId id) const {
    const rules::Gate& gate = world.rules().gates[id];
    return gate.swings_shut && doors_[id].opened_by_party && !gate.has_mechanism;
}

bool Doors::mechanism_says_open(GateId id) const {
    const rules::Gate& gate = world.rules().gates[id];
    return gate.lamps.empty() ? gate.stands_open.holds(world.state().values)
                              : doors_[id].lit.size() == gate.lamps.size();
}

std::array<GateId, 2> Doors::toward(Place from, Direction direction) const {
    const rules::Rules& rules = world.rules();
    return {rules.gate_on_edge(from, direction),
            rules.adjoins(from, direction) ? rules.cell(step(from, direction)).gate : GateId{}};
}

Doorside Doors::meant(Direction direction) const {
    const Place at = world.state().at;
    const auto [edge, beyond] = toward(at, direction);
    const bool is_beyond_seen = beyond && !is_hidden(beyond);
    GateId gate = edge && (!is_passable(edge) || !is_beyond_seen) ? edge : beyond;
    if (!gate && world.rules().adjoins(at, direction)) {
        gate = world.rules().cell(at).gate;
    }
    return {gate && !is_hidden(gate) ? gate : GateId{}, at.square, direction};
}

const rules::Latch* Doors::usable_latch(GateId gate, Direction toward) const {
    const rules::Latch* best = nullptr;
    const auto cost = [](const rules::Latch& latch) {
        return std::pair(!latch.changes.empty(), !latch.password.empty());
    };
    for (const rules::Latch& latch : world.rules().gates[gate].latches) {
        const bool is_usable = latch.works_from(opposite(toward)) && latch.needs.holds(world.state().values);
        if (is_usable && (best == nullptr || cost(latch) < cost(*best))) {
            best = &latch;
        }
    }
    return best;
}

Doorside Doors::name(GateId id) const {
    const rules::Gate& gate = world.rules().gates[id];
    if (gate.side == Direction::south || gate.side == Direction::east) {
        return {id, step(gate.at.square, *gate.side), opposite(*gate.side)};
    }
    for (const Direction side : {Direction::north, Direction::west, Direction::south, Direction::east}) {
        if (gate.side ? side == gate.side : world.rules().adjoins(gate.at, side)) {
            return {id, gate.at.square, side};
        }
    }
    return {id, gate.at.square, Direction::north};
}

Door& Doors::touch(GateId gate) {
    Door& door = doors_[gate];
    door.touched = door.touched > 0 ? door.touched : ++touches_;
    return door;
}

void Doors::keep_in_step(GateId gate) {
    const Door& door = doors_[gate];
    swinging_.erase({door.touched, gate});
    held_.erase(gate);
    if (door.open && !door.wedged && swings(gate)) {
        swinging_.insert({door.touched, gate});
    }
    if (door.held && !door.wedged) {
        held_.insert(gate);
    }
    world.scenario().on_door_change(gate);
}

void Doors::open(GateId gate, bool by_party) {
    Door& door = touch(gate);
    const std::optional<rules::Countdown>& countdown = world.rules().gates[gate].countdown;
    if (!std::exchange(door.open, true) && countdown) {
        door.shuts_at = world.now() + countdown->duration;
        set_alarm({time_up, gate.index}, *door.shuts_at);
        set_next_tick(gate, world.now());
    }
    door.opened_by_party = door.opened_by_party || by_party;
    keep_in_step(gate);
}

void Doors::shut(GateId gate) {
    Door& door = touch(gate);
    door.open = door.opening = door.held = false;
    door.shuts_at.reset();
    for (const DoorAlarm kind : {out_of_the_way, tick, time_up}) {
        cancel_alarm({kind, gate.index});
    }
    keep_in_step(gate);

    const std::optional<rules::Countdown>& countdown = world.rules().gates[gate].countdown;
    if (countdown && world.state().values[countdown->thrown] > 0) {
        world.emit("exploration.lever.reset",
                   about(world, countdown->lever, world.rules().variables[countdown->pulled].id),
                   "A lever springs back.");
        change(world, rules::Change::unset(countdown->thrown));
    }
}

void Doors::set_open(GateId gate, bool is_open) {
    if (is_open) {
        open(gate, false);
    } else {
        shut(gate);
    }
}

void Doors::set_wedged(GateId gate, bool wedged) {
    touch(gate).wedged = wedged;
    keep_in_step(gate);
}

void Doors::set_discovered(GateId id, bool discovered) {
    const rules::Gate& gate = world.rules().gates[id];
    if (is_hidden(id) && discovered) {
        std::map<Place, Searched>& searched = world.state().searched;
        const auto start_afresh = [&](Place place) {
            if (const auto found = searched.find(place); found != searched.end() && touches(gate, place)) {
                found->second.room_traps = 0;
            }
        };
        start_afresh(gate.at);
        for (const Direction side : all_directions) {
            start_afresh(step(gate.at, side));
        }
    }
    touch(id).discovered = discovered;
}

void Doors::set_unlocked(GateId gate, bool unlocked) {
    touch(gate).unlocked = unlocked;
    set_variable(world, world.rules().gates[gate].unlocked, unlocked);
}

void Doors::announce(std::string_view code, Doorside door, std::string text, const Table& more, Visibility visibility) {
    Table fields;
    fields.reserve(6 + more.size());
    fields.append("x", door.from.x);
    fields.append("y", door.from.y);
    fields.append("direction", name_of(door.direction));
    fields.append("level_number", world.scenario().level_of(world.rules().gates[door.gate].at.floor).number);
    fields.append("door", door.gate.index);
    fields.append("id", text_or_null(world.rules().gates[door.gate].id));
    for (const Entry& entry : more) {
        fields.append(entry.key, entry.value);
    }
    world.emit(code, std::move(fields), std::move(text), visibility);
}

void Doors::swing_shut(int floor) {
    std::vector<GateId> left_behind;
    for (const auto& [order, id] : swinging_) {
        const rules::Gate& gate = world.rules().gates[id];
        if (gate.at.floor == floor && !touches(gate, world.state().at) && !is_occupied(id)) {
            left_behind.push_back(id);
        }
    }
    for (const GateId gate : left_behind) {
        announce("exploration.door.swung_shut", name(gate), "A door swings shut.");
        shut(gate);
    }
}

void Doors::on_change(rules::VariableId variable) {
    for (const GateId gate : lamps_[variable]) {
        light_lamp(gate, variable);
    }
    for (const GateId gate : watchers_[variable]) {
        drive(gate);
    }
}

void Doors::light_lamp(GateId gate, rules::VariableId part) {
    Door& door = doors_[gate];
    if (world.state().values[part] == 0 || !door.lit.insert(part).second) {
        return;
    }
    const std::size_t done = door.lit.size();
    const std::size_t total = world.rules().gates[gate].lamps.size();
    announce("exploration.door.lamp_lit", name(gate),
             fmt::format(fmt::runtime(done < total ? "A lamp over a door turns amber: {} of {}."
                                                   : "The lamps over a door all turn green: {} of {}."),
                         done, total),
             {{"done", done}, {"total", total}});
}

void Doors::drive(GateId gate) {
    Door& door = doors_[gate];
    const bool says_open = mechanism_says_open(gate);
    if (std::exchange(door.driven, says_open) == says_open) {
        return;
    }
    const bool is_timed = world.rules().gates[gate].countdown.has_value();
    if (says_open && !door.open) {
        announce("exploration.door.opened", name(gate), "A door grinds open.");
        open(gate, false);
        door.opening = true;
        set_alarm({out_of_the_way, gate.index}, world.now() + door_time);
    } else if (says_open && !is_timed) {
        door.held = false;
        door.shuts_at.reset();
        cancel_alarm({time_up, gate.index});
        keep_in_step(gate);
    } else if (door.open && !is_timed) {
        door.shuts_at = world.now();
        try_to_shut(gate);
    }
}

void Doors::set_next_tick(GateId gate, Milliseconds earliest) {
    const Milliseconds shuts_at = doors_[gate].shuts_at.value_or(0);
    const Milliseconds left = std::min(warning_time, (shuts_at - earliest) / tick_interval * tick_interval);
    if (left > 0) {
        set_alarm({tick, gate.index}, shuts_at - left);
    }
}

void Doors::try_to_shut(GateId gate) {
    Door& door = doors_[gate];
    if (!door.wedged && !is_occupied(gate)) {
        announce("exploration.door.closed", name(gate), "A door slams shut.");
        shut(gate);
    } else if (!std::exchange(door.held, true)) {
        announce("exploration.door.held", name(gate), "A door strains to shut, but something holds it.");
        keep_in_step(gate);
    }
}

void Doors::ring(Alarm alarm) {
    const GateId gate{alarm.subject};
    if (alarm.kind == out_of_the_way) {
        doors_[gate].opening = false;
    } else if (alarm.kind == tick) {
        const Milliseconds seconds = (doors_[gate].shuts_at.value_or(0) - world.now()) / tick_interval;
        announce("exploration.door.ticked", name(gate),
                 fmt::format("A door ticks: {} left.", counted(seconds, "second")), {{"seconds_left", seconds}});
        set_next_tick(gate, world.now() + 1);
    } else {
        try_to_shut(gate);
    }
}

bool Doors::expects(Alarm alarm) const {
    return alarm.kind <= time_up && alarm.subject < doors_.size();
}

/// A held door tries again twice a second, but only the first try that can succeed needs an alarm.
void Doors::settle() {
    for (const GateId gate : held_) {
        if (!is_occupied(gate) && !due({time_up, gate.index})) {
            const Milliseconds first_try = doors_[gate].shuts_at.value_or(0);
            const Milliseconds tries = (world.first_open_moment() - first_try + retry_interval - 1) / retry_interval;
            set_alarm({time_up, gate.index}, first_try + std::max<Milliseconds>(tries, 1) * retry_interval);
        }
    }
}

void Doors::amend(rules::Rules& rules, rules::Values& values) const {
    for (const GateId id : doors_.ids()) {
        rules::Gate& gate = rules.gates[id];
        const Door& door = doors_[id];
        gate.secret = is_hidden(id);
        if (gate.countdown && gate.countdown->wedged && door.open) {
            values[gate.countdown->wedged] = 1;
        }
        const bool obeys_mechanism = door.driven && !door.wedged;
        if ((door.open && !will_shut(id) && !obeys_mechanism) || (!rules.script && is_unlocked(id))) {
            gate.stands_open = {};
            gate.latches.clear();
            gate.countdown.reset();
        } else if (door.wedged && gate.countdown) {
            gate.countdown.reset(); // once open, it will stay so
        } else if (door.driven && !door.open) {
            gate.stands_open = rules::Condition::never();
        }
    }
}

void Doors::archive(Archive& archive) {
    archive.integer("touches", touches_, 0, doors_.size());
    archive.pool("doors", doors_, [&](Archive& one, Door& door) {
        one.boolean("open", door.open);
        one.boolean("opening", door.opening);
        one.boolean("wedged", door.wedged);
        one.boolean("discovered", door.discovered);
        one.boolean("unlocked", door.unlocked);
        one.boolean("opened_by_party", door.opened_by_party);
        one.boolean("driven", door.driven);
        one.boolean("held", door.held);
        one.optional("shuts_at_ms", door.shuts_at, &Archive::time);
        one.integer("touched", door.touched, 0, touches_);
        one.set("lit", door.lit,
                [&](Archive& lamp, rules::VariableId& part) { lamp.variable("part", part, world.index()); });
    });
    if (archive.is_reading()) {
        swinging_.clear();
        for (const GateId gate : doors_.ids()) {
            keep_in_step(gate);
        }
    }
}

List Doors::describe_lamps(GateId id) const {
    const rules::Gate& gate = world.rules().gates[id];
    const Door& door = doors_[id];
    List lamps;
    for (const rules::VariableId part : gate.lamps) {
        lamps.emplace_back(!door.lit.contains(part) ? "off" : door.lit.size() < gate.lamps.size() ? "amber" : "green");
    }
    if (gate.countdown) {
        const Milliseconds warned_for = door.shuts_at ? world.now() - (*door.shuts_at - warning_time) : -1;
        const bool is_blink = warned_for >= warning_time || warned_for / blink_interval % 2 == 0;
        lamps.emplace_back(!door.open ? "off" : warned_for < 0 ? "green" : is_blink ? "amber" : "off");
    }
    return lamps;
}

Table Doors::describe_door(GateId id) const {
    const rules::Gate& gate = world.rules().gates[id];
    const Door& door = doors_[id];
    Table described = thing_at(gate.at, gate.origin);
    described.append("id", text_or_null(gate.id));
    described.append("door", id.index);
    described.append("side", gate.side ? Value(name_of(*gate.side)) : Value());
    described.append("open", door.open);
    described.append("passable", is_passable(id));
    described.append("wedged", door.wedged);
    described.append("secret", gate.secret);
    described.append("discovered", door.discovered);
    described.append("unlocked", is_unlocked(id));
    described.append("opened_by_party", door.opened_by_party);
    described.append("held", door.held);
    described.append("shuts_at_ms", door.shuts_at && !door.held ? Value(*door.shuts_at) : Value());
    described.append("lamps", describe_lamps(id));
    return described;
}

void Doors::describe(Table& state, Scope scope) const {
    List doors;
    for (const GateId gate : doors_.ids()) {
        if (scope.covers(world.rules().gates[gate].at.floor)) {
            doors.emplace_back(describe_door(gate));
        }
    }
    state.append("doors", std::move(doors));
}

} // namespace lintel::run
