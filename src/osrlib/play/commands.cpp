#include "osrlib/play/commands.hpp"

#include "osrlib/play/scenario.hpp"
#include "run/commands/door_commands.hpp"
#include "run/commands/travel.hpp"
#include "run/world/locations.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <algorithm>

namespace lintel::osrlib {
namespace {

using namespace run;

constexpr Milliseconds picking_time = 3000;
constexpr int chance_in_six = 2; // of forcing a door or picking a lock

/// Null for a sheet's door.
const Adventure::Door* fittings_of(const World& world, rules::GateId gate) {
    const Adventure* adventure = adventure_of(world);
    return adventure != nullptr ? &adventure->doors.at(gate) : nullptr;
}

Outcome check_requirement(const World& world, const Adventure::Requirement& requirement, std::string code,
                          Table params) {
    if (requirement.holds.holds(world.state().values)) {
        return {};
    }
    if (requirement.refusal.empty()) {
        return Rejection{std::move(code), "Something keeps the way shut.", std::move(params)};
    }
    params.append("refusal", requirement.refusal);
    return Rejection{std::move(code), requirement.refusal, std::move(params)};
}

/// The rejections of `open_door`, or of `force_door`, in osrlib's order.
Outcome check_door(const World& world, Doorside door, bool is_forcing) {
    if (Outcome rejection = check_shut(world, door)) {
        return rejection;
    }
    const Adventure::Door* fittings = fittings_of(world, door.gate);
    if (Outcome rejection = fittings == nullptr ? check_lock(world, door) : Outcome()) {
        return rejection;
    }
    if (fittings != nullptr && fittings->locked && !world.doors().is_unlocked(door.gate)) {
        return Rejection{"exploration.door.locked", "The door is locked."};
    }
    if (fittings == nullptr || fittings->stuck != is_forcing) {
        return is_forcing ? Rejection{"exploration.door.not_stuck", "The door is not stuck."}
                          : Rejection{"exploration.door.stuck", "The door is stuck, and has to be forced."};
    }
    return check_requirement(world, fittings->requirement, "exploration.door.gate_refused",
                             {{"direction", name_of(door.direction)}});
}

void open_by_hand(World& world, Doorside door, std::string_view code, Table fields) {
    const Adventure::Requirement& requirement = fittings_of(world, door.gate)->requirement;
    consume_item(world, requirement.consumes);
    fields.append("narrative", text_or_null(requirement.success));
    world.doors().announce(code, door, requirement.success.empty() ? "You open the door." : requirement.success,
                           fields);
    world.doors().open(door.gate, true);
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
    const Doorside door = world.doors().meant(direction_of(command["direction"]));
    if (Outcome rejection = check_member(world, command["character_id"].text())) {
        return rejection;
    }
    if (Outcome rejection = check_door(world, door, true)) {
        return rejection;
    }
    const Table who{{"character_id", command["character_id"]}};
    if (try_luck(world, command, "open_doors")) {
        open_by_hand(world, door, "exploration.door.forced", who);
    } else {
        world.doors().announce("exploration.door.stuck", door, "The door does not give.", who);
    }
    world.pass_time(door_time);
    return {};
}

Outcome pick_lock(World& world, const Table& command) {
    Doors& doors = world.doors();
    const Doorside door = doors.meant(direction_of(command["direction"]));
    if (Outcome rejection = check_member(world, command["character_id"].text())) {
        return rejection;
    }
    if (!door.gate) {
        return no_door(door);
    }
    const Adventure::Door* fittings = fittings_of(world, door.gate);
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

Outcome enter_dungeon(World& world, const Table& command) {
    const std::string& id = command["dungeon_id"].text();
    const Adventure* adventure = adventure_of(world);
    for (int floor = 1; adventure != nullptr && floor <= std::ssize(adventure->levels); ++floor) {
        if (const Adventure::Level& level = adventure->levels[floor - 1]; level.dungeon_id == id && level.entrance) {
            world.pass_time(level.travel_turns * turn_time);
            world.state().facing = Direction::north;
            relocate(world, {floor, *level.entrance});
            return {};
        }
    }
    return unknown_location(id);
}

Outcome travel_to_town(World& world, const Table& /*command*/) {
    const Adventure* adventure = adventure_of(world);
    const Place at = world.state().at;
    if (adventure == nullptr) {
        return Rejection{"exploration.travel.not_at_entrance", "This dungeon has no town."};
    }
    const Adventure::Level& level = adventure->levels[at.floor - 1];
    if (level.entrance != at.square) {
        return Rejection{"exploration.travel.not_at_entrance", "The way to town starts at the entrance."};
    }
    if (spend_on_journey(world, level.travel_turns * turn_time)) {
        relocate(world, adventure->town);
    }
    return {};
}

Outcome take_treasure(World& world, const Table& command) {
    constexpr Milliseconds looting_time = 2000;
    const std::string& id = command["feature_id"].text();
    const Adventure* adventure = adventure_of(world);
    const Place at = world.state().at;
    const auto is_here = [&](const Adventure::Feature& feature) {
        return feature.id == id && feature.floor == at.floor &&
               (feature.at ? feature.at == at.square
                           : feature.area == adventure->levels[at.floor - 1].areas.get(at.square, -1));
    };
    const std::span features =
        adventure != nullptr ? std::span(adventure->features) : std::span<const Adventure::Feature>();
    const auto feature = std::ranges::find_if(features, is_here);
    if (feature == features.end()) {
        return Rejection{"exploration.feature.unknown", "There is no such treasure here.", {{"feature", id}}};
    }
    if (world.state().values[feature->emptied] > 0) {
        return Rejection{"exploration.feature.emptied", "It has been emptied already.", {{"feature", id}}};
    }
    const std::string taker = command.contains("recipient_id") ? command["recipient_id"].text() : leader(world).id;
    if (Outcome rejection = check_member(world, taker)) {
        return rejection;
    }
    set_variable(world, feature->emptied, true);
    give_items(world, *find_member(world, taker), feature->item_ids, feature->coins_gp_value);
    world.pass_time(looting_time);
    return {};
}

} // namespace

run::Outcome open_door(run::World& world, const Table& command) {
    const Doorside door = world.doors().meant(direction_of(command["direction"]));
    if (Outcome rejection = check_door(world, door, false)) {
        return rejection;
    }
    open_by_hand(world, door, "exploration.door.opened", {});
    world.pass_time(door_time);
    return {};
}

run::Outcome take_transition(run::World& world, const Adventure::Transition& transition) {
    const Adventure::Requirement& requirement = transition.requirement;
    if (Outcome rejection = check_requirement(world, requirement, "exploration.transition.gate_refused", {})) {
        return rejection;
    }
    if (spend_on_journey(world, stairs_time)) {
        consume_item(world, requirement.consumes);
        world.state().facing = transition.facing;
        relocate(world, transition.to, {.narrative = requirement.success});
    }
    return {};
}

std::vector<run::CommandType> commands() {
    const std::vector<run::Field> attempt{run::Field::direction(), run::Field::text("character_id")};
    return {{"force_door", "Tries to force a stuck door.", force_door, attempt},
            {"pick_lock", "Tries to pick an osrlib lock.", pick_lock, attempt},
            {"enter_dungeon",
             "Goes from town to an entrance.",
             enter_dungeon,
             {run::Field::text("dungeon_id")},
             {Mode::town}},
            {"travel_to_town", "Goes from an entrance to town.", travel_to_town, {}, {Mode::exploring}},
            {"take_treasure",
             "Empties one of an adventure's treasure caches.",
             take_treasure,
             {run::Field::text("feature_id"), run::Field::text("recipient_id").optional()}}};
}

std::vector<run::EventType> command_events() {
    using run::Field;
    const Field character = Field::text("character_id");
    return {
        {"exploration.door.forced", "A stuck door has been forced open.", door_fields()},
        {"exploration.door.stuck", "A try at forcing a door has failed.", door_fields()},
        {"exploration.door.unlocked", "A lock has been picked.", door_fields()},
        {"exploration.lock.resisted", "A try at picking a lock has failed.", {character}},
        {"exploration.detection.rolled",
         "A die has been rolled to force a door or pick a lock.",
         {character, Field::text("kind"), Field::integer("chance"), Field::integer("roll"), Field::boolean("passed")},
         Visibility::referee,
         "detection_rolled"}};
}

} // namespace lintel::osrlib
