#include "run/door_commands.hpp"

#include "base/words.hpp"
#include "document/text.hpp"
#include "run/built_in.hpp"
#include "run/locations.hpp"
#include "run/party.hpp"
#include "run/progress.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lintel::run {
namespace {

constexpr Milliseconds picking_time = 3000;
constexpr int chance_in_six = 2; // of forcing a door or picking a lock

/// The door that the player means: the first that is in the way, else the one beyond, else the one that it stands in.
Doorside door_toward(const World& world, const Table& command) {
    const Doors& doors = world.doors();
    const Place at = world.state().at;
    const Direction direction = direction_of(command["direction"]);
    const auto [edge, beyond] = doors.toward(at, direction);
    const bool is_beyond_seen = beyond && !doors.is_hidden(beyond);
    rules::GateId gate = edge && (!doors.is_passable(edge) || !is_beyond_seen) ? edge : beyond;
    if (!gate && world.rules().adjoins(at, direction)) {
        gate = world.rules().cell(at).gate;
    }
    return {gate && !doors.is_hidden(gate) ? gate : rules::GateId{}, at.square, direction};
}

Rejection no_door(Doorside door) {
    return {"exploration.door.no_door", "There is no door there.", {{"direction", name_of(door.direction)}}};
}

Rejection already_open() {
    return {"exploration.door.already_open", "The door is open already."};
}

Rejection sealed(const World& world, rules::GateId id) {
    const rules::Gate& gate = world.rules().gates[id];
    const std::size_t done = world.doors()[id].lit.size();
    const std::size_t total = std::max<std::size_t>(gate.lamps.size(), 1);
    return {"exploration.door.sealed",
            gate.lamps.empty() ? "The door is sealed: a mechanism works it."
                               : fmt::format("The door is sealed: {} of its {} lit.", done, counted(total, "lamp")),
            {{"done", done}, {"total", total}}};
}

/// The rejections that opening and forcing share, as far as `locked`.
Outcome check_lock(const World& world, Doorside door) {
    const Doors& doors = world.doors();
    if (!door.gate) {
        return no_door(door);
    }
    if (doors[door.gate].open) {
        return already_open();
    }
    if (doors.is_unlocked(door.gate)) {
        return {};
    }
    if (const rules::Adventure::Door* fittings = doors.fittings(door.gate)) {
        return fittings->locked ? Outcome({"exploration.door.locked", "The door is locked."}) : Outcome();
    }
    const rules::Latch* latch = usable_latch(world, door.gate, door.direction);
    if (latch != nullptr && latch->password.empty()) {
        return {};
    }
    const rules::Gate& gate = world.rules().gates[door.gate];
    if (gate.has_mechanism) {
        return sealed(world, door.gate);
    }
    return Rejection{"exploration.door.locked", latch != nullptr ? "The door waits for a word to be spoken."
                                                                 : fmt::format("It is locked: it is {}.", gate.label)};
}

bool is_stuck(const World& world, rules::GateId gate) {
    const rules::Adventure::Door* fittings = world.doors().fittings(gate);
    return fittings != nullptr && fittings->stuck;
}

Outcome check_requirement(const World& world, Doorside door) {
    const rules::Adventure::Door* fittings = world.doors().fittings(door.gate);
    if (fittings != nullptr && !fittings->requirement.holds.holds(world.state().values)) {
        return refused_by(fittings->requirement, "exploration.door.gate_refused",
                          {{"direction", name_of(door.direction)}});
    }
    return {};
}

void open_by_hand(World& world, Doorside door, std::string_view code, Table fields, const rules::Latch* latch) {
    std::string text = latch != nullptr && !latch->text.empty() ? as_narration(latch->text) : "You open the door.";
    if (const rules::Adventure::Door* fittings = world.doors().fittings(door.gate)) {
        consume_item(world, fittings->requirement.consumes);
        fields.append("narrative", text_or_null(fittings->requirement.success));
        text = fittings->requirement.success.empty() ? text : fittings->requirement.success;
    }
    world.doors().announce(code, door, std::move(text), fields);
    world.doors().open(door.gate, true);
    if (latch != nullptr) {
        change(world, latch->changes);
    }
}

Outcome open_door(World& world, const Table& command) {
    const Doorside door = door_toward(world, command);
    if (Outcome rejection = check_lock(world, door)) {
        return rejection;
    }
    if (is_stuck(world, door.gate)) {
        return Rejection{"exploration.door.stuck", "The door is stuck, and has to be forced."};
    }
    if (Outcome rejection = check_requirement(world, door)) {
        return rejection;
    }
    const bool is_free = world.doors().is_unlocked(door.gate) || world.doors().fittings(door.gate) != nullptr;
    open_by_hand(world, door, "exploration.door.opened", {},
                 is_free ? nullptr : usable_latch(world, door.gate, door.direction));
    world.pass_time(door_time);
    return {};
}

Outcome close_door(World& world, const Table& command) {
    Doors& doors = world.doors();
    const Doorside door = door_toward(world, command);
    if (!door.gate) {
        return no_door(door);
    }
    if (!doors[door.gate].open) {
        return Rejection{"exploration.door.already_closed", "The door is shut already."};
    }
    if (doors[door.gate].wedged) {
        return Rejection{"exploration.door.wedged", "The door is wedged."};
    }
    if (world.rules().gates[door.gate].has_mechanism) {
        return Rejection{"exploration.door.mechanism", "A mechanism works this door, and holds it open."};
    }
    if (doors.is_occupied(door.gate)) {
        return doorway_occupied();
    }
    doors.announce("exploration.door.closed", door, "You shut the door.");
    doors.shut(door.gate);
    world.pass_time(door_time);
    return {};
}

/// Whether a mechanism shuts it for good. The proof allows for a wedge in a timed door, but not in such a one.
bool shuts_for_good(const rules::Gate& gate) {
    return gate.has_mechanism && !gate.stands_open.is_monotone();
}

Outcome wedge_door(World& world, const Table& command) {
    const Doorside door = door_toward(world, command);
    if (!door.gate) {
        return no_door(door);
    }
    if (world.doors()[door.gate].wedged) {
        return Rejection{"exploration.door.wedged", "The door is wedged already."};
    }
    if (shuts_for_good(world.rules().gates[door.gate])) {
        return Rejection{"exploration.door.mechanism", "No spike would hold this door."};
    }
    if (!consume_item(world, iron_spikes)) {
        return Rejection{"exploration.door.no_spike", "Nobody has an iron spike."};
    }
    world.doors().announce("exploration.door.wedged", door, "You wedge the door.");
    world.doors().set_wedged(door.gate, true);
    world.pass_time(door_time);
    return {};
}

bool try_luck(World& world, const Table& command, std::string_view kind) {
    const int roll = world.random("exploration").between(1, 6);
    world.emit("exploration.detection.rolled", {{"character_id", command["character_id"]},
                                                {"kind", kind},
                                                {"chance", chance_in_six},
                                                {"roll", roll},
                                                {"passed", roll <= chance_in_six}});
    return roll <= chance_in_six;
}

Outcome force_door(World& world, const Table& command) {
    const Doorside door = door_toward(world, command);
    if (Outcome rejection = check_member(world, command["character_id"].text())) {
        return rejection;
    }
    if (Outcome rejection = check_lock(world, door)) {
        return rejection;
    }
    if (!is_stuck(world, door.gate)) {
        return Rejection{"exploration.door.not_stuck", "The door is not stuck."};
    }
    if (Outcome rejection = check_requirement(world, door)) {
        return rejection;
    }
    const Table who{{"character_id", command["character_id"]}};
    if (try_luck(world, command, "open_doors")) {
        open_by_hand(world, door, "exploration.door.forced", who, nullptr);
    } else {
        world.doors().announce("exploration.door.stuck", door, "The door does not give.", who);
    }
    world.pass_time(door_time);
    return {};
}

Outcome pick_lock(World& world, const Table& command) {
    Doors& doors = world.doors();
    const Doorside door = door_toward(world, command);
    if (Outcome rejection = check_member(world, command["character_id"].text())) {
        return rejection;
    }
    if (!door.gate) {
        return no_door(door);
    }
    const rules::Adventure::Door* fittings = doors.fittings(door.gate);
    if (fittings == nullptr && !doors[door.gate].open && check_lock(world, door)) {
        return Rejection{"exploration.lock.unpickable", "No pick will open this door."};
    }
    if (fittings == nullptr || !fittings->locked || doors.is_unlocked(door.gate)) {
        return Rejection{"exploration.lock.not_locked", "The door is not locked."};
    }
    const Table who{{"character_id", command["character_id"]}};
    if (try_luck(world, command, "open_locks")) {
        doors.announce("exploration.door.unlocked", door, "The lock clicks open.", who);
        doors.set_unlocked(door.gate, true);
    } else {
        world.emit("exploration.lock.resisted", who, "The lock holds.");
    }
    world.pass_time(picking_time);
    return {};
}

std::string as_spoken(std::string_view word) {
    return lower_case(document::trimmed(word));
}

Outcome speak(World& world, const Table& command) {
    const Place at = world.state().at;
    const std::string word = as_spoken(command["word"].text());
    world.emit("exploration.word.spoken", {{"word", command["word"]}},
               fmt::format("You say {}.", document::quoted(command["word"].text())));
    const auto answers = [&](const rules::Latch& latch) {
        return !latch.password.empty() && as_spoken(latch.password) == word && latch.needs.holds(world.state().values);
    };
    for (const Direction direction : all_directions) {
        for (const rules::GateId gate : world.doors().toward(at, direction)) {
            if (gate && !world.doors()[gate].open && !world.doors().is_hidden(gate)) {
                const std::vector<rules::Latch>& latches = world.rules().gates[gate].latches;
                if (const auto latch = std::ranges::find_if(latches, answers); latch != latches.end()) {
                    open_by_hand(world, {gate, at.square, direction}, "exploration.door.opened", {}, &*latch);
                }
            }
        }
    }
    world.pass_time(door_time);
    return {};
}

std::vector<EventType> door_events() {
    const auto door = [](std::vector<Field> more = {}) {
        more.insert(more.begin(), {Field::direction(), Field::integer("door"), Field::text("character_id").optional(),
                                   Field::text("narrative").optional()});
        return where_fields(std::move(more));
    };
    const Field character = Field::text("character_id");
    return {
        {"exploration.door.opened", "A door has started to open.", door()},
        {"exploration.door.closed", "A door has shut.", door()},
        {"exploration.door.swung_shut", "A door has shut behind the party.", door()},
        {"exploration.door.forced", "A stuck door has been forced open.", door()},
        {"exploration.door.stuck", "A try at forcing a door has failed.", door()},
        {"exploration.door.wedged", "A door has been wedged.", door()},
        {"exploration.door.unlocked", "A lock has been picked.", door()},
        {"exploration.door.ticked", "A timed door is about to shut.", door({Field::integer("seconds_left")})},
        {"exploration.door.held", "A body or a wedge keeps a door from shutting.", door()},
        {"exploration.door.lamp_lit", "One of the parts that a door waits for is done.",
         door({Field::integer("done"), Field::integer("total")})},
        {"exploration.lever.reset", "A timed door's lever has sprung back.", where_fields()},
        {"exploration.lock.resisted", "A try at picking a lock has failed.", {character}},
        {"exploration.word.spoken", "The party has spoken.", {Field::text("word")}},
        {"exploration.detection.rolled",
         "A die has been rolled to force a door or pick a lock.",
         {character, Field::text("kind"), Field::integer("chance"), Field::integer("roll"), Field::boolean("passed")},
         Visibility::referee,
         "detection_rolled"}};
}

} // namespace

const rules::Latch* usable_latch(const World& world, rules::GateId gate, Direction toward) {
    const rules::Latch* best = nullptr;
    const auto cost = [](const rules::Latch& latch) {
        return std::pair(!latch.changes.empty(), !latch.password.empty());
    };
    for (const rules::Latch& latch : world.rules().gates[gate].latches) {
        const bool is_usable =
            latch.from.value_or(opposite(toward)) == opposite(toward) && latch.needs.holds(world.state().values);
        if (is_usable && (best == nullptr || cost(latch) < cost(*best))) {
            best = &latch;
        }
    }
    return best;
}

Rejection doorway_occupied() {
    return {"exploration.door.occupied", "Somebody stands in the doorway."};
}

Extension doors_extension() {
    const Field direction = Field::direction();
    const Field character = Field::text("character_id");
    return {"doors",
            {{"open_door", "Opens a door, with any key that it needs.", open_door, {direction}},
             {"close_door", "Shuts a door.", close_door, {direction}},
             {"wedge_door", "Uses up an iron spike to keep a door from shutting.", wedge_door, {direction}},
             {"force_door", "Tries to force a stuck door.", force_door, {direction, character}},
             {"pick_lock", "Tries to pick an osrlib lock.", pick_lock, {direction, character}},
             {"speak", "Speaks a word to the doors beside the party.", speak, {Field::text("word")}}},
            door_events(),
            make_subsystem<Doors>};
}

} // namespace lintel::run
