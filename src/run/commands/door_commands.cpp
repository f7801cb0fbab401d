#include "run/commands/door_commands.hpp"

#include "base/words.hpp"
#include "document/text.hpp"
#include "run/built_in.hpp"
#include "run/world/locations.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::run {
namespace {

Rejection sealed(const World& world, rules::GateId id) {
    const rules::Gate& gate = world.rules().gates[id];
    const std::size_t done = world.doors()[id].lit.size();
    const std::size_t total = std::max<std::size_t>(gate.lamps.size(), 1);
    return {"exploration.door.sealed",
            gate.lamps.empty() ? "The door is sealed: a mechanism works it."
                               : fmt::format("The door is sealed: {} of its {} lit.", done, counted(total, "lamp")),
            {{"done", done}, {"total", total}}};
}

void work_latch(World& world, Doorside door, const rules::Latch* latch) {
    const bool has_text = latch != nullptr && !latch->text.empty();
    world.doors().announce("exploration.door.opened", door,
                           has_text ? as_narration(latch->text) : "You open the door.");
    world.doors().open(door.gate, true);
    if (latch != nullptr) {
        change(world, latch->changes);
    }
}

Outcome open_door(World& world, const Table& command) {
    const Doors& doors = world.doors();
    const Doorside door = doors.meant(direction_of(command["direction"]));
    if (Outcome rejection = check_shut(world, door)) {
        return rejection;
    }
    if (Outcome rejection = check_lock(world, door)) {
        return rejection;
    }
    work_latch(world, door, doors.is_unlocked(door.gate) ? nullptr : doors.usable_latch(door.gate, door.direction));
    world.pass_time(door_time);
    return {};
}

Outcome close_door(World& world, const Table& command) {
    Doors& doors = world.doors();
    const Doorside door = world.doors().meant(direction_of(command["direction"]));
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

Outcome wedge_door(World& world, const Table& command) {
    const Doorside door = world.doors().meant(direction_of(command["direction"]));
    if (!door.gate) {
        return no_door(door);
    }
    if (world.doors()[door.gate].wedged) {
        return Rejection{"exploration.door.wedged", "The door is wedged already."};
    }
    if (world.rules().gates[door.gate].is_shut_by_state) {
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
                    work_latch(world, {gate, at.square, direction}, &*latch);
                }
            }
        }
    }
    world.pass_time(door_time);
    return {};
}

std::vector<EventType> door_events() {
    return {
        {"exploration.door.opened", "A door has started to open.", door_fields()},
        {"exploration.door.closed", "A door has shut.", door_fields()},
        {"exploration.door.swung_shut", "A door has shut behind the party.", door_fields()},
        {"exploration.door.wedged", "A door has been wedged.", door_fields()},
        {"exploration.door.ticked", "A timed door is about to shut.", door_fields({Field::integer("seconds_left")})},
        {"exploration.door.held", "A body or a wedge keeps a door from shutting.", door_fields()},
        {"exploration.door.lamp_lit", "One of the parts that a door waits for is done.",
         door_fields({Field::integer("done"), Field::integer("total")})},
        {"exploration.lever.reset", "A timed door's lever has sprung back.", about_fields()},
        {"exploration.word.spoken", "The party has spoken.", {Field::text("word")}}};
}

} // namespace

Outcome check_shut(const World& world, Doorside door) {
    if (!door.gate) {
        return no_door(door);
    }
    if (world.doors()[door.gate].open) {
        return Rejection{"exploration.door.already_open", "The door is open already."};
    }
    return {};
}

Outcome check_lock(const World& world, Doorside door) {
    const rules::Latch* latch = world.doors().usable_latch(door.gate, door.direction);
    if (latch != nullptr && !latch->changes.empty() && !world.rules().adjoins(world.state().at, door.direction)) {
        // The proof spends nothing on a door that leads nowhere.
        return Rejection{"exploration.door.locked", "There is only rock behind it, so it will not open."};
    }
    if (world.doors().is_unlocked(door.gate) || (latch != nullptr && latch->password.empty())) {
        return {};
    }
    const rules::Gate& gate = world.rules().gates[door.gate];
    if (gate.has_mechanism) {
        return sealed(world, door.gate);
    }
    return Rejection{"exploration.door.locked", latch != nullptr ? "The door waits for a word to be spoken."
                                                                 : fmt::format("It is locked: it is {}.", gate.label)};
}

std::vector<Field> door_fields(std::vector<Field> more) {
    more.insert(more.begin(), {Field::direction(), Field::integer("door"), Field::text("character_id").optional(),
                               Field::text("narrative").optional()});
    return about_fields(std::move(more));
}

Rejection no_door(Doorside door) {
    return {"exploration.door.no_door", "There is no door there.", {{"direction", name_of(door.direction)}}};
}

Rejection doorway_occupied() {
    return {"exploration.door.occupied", "Somebody stands in the doorway."};
}

Extension doors_extension() {
    const Field direction = Field::direction();
    return {"doors",
            {{"open_door", "Opens a door, with any key that it needs.", open_door, {direction}},
             {"close_door", "Shuts a door.", close_door, {direction}},
             {"wedge_door", "Uses up an iron spike to keep a door from shutting.", wedge_door, {direction}},
             {"speak", "Speaks a word to the doors beside the party.", speak, {Field::text("word")}}},
            door_events(),
            make_subsystem<Doors>};
}

} // namespace lintel::run
