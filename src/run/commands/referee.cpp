#include "document/text.hpp"
#include "run/built_in.hpp"
#include "run/commands/door_commands.hpp"
#include "run/world/locations.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

namespace lintel::run {
namespace {

/// 0 if there is no such level.
int floor_named(const World& world, const Table& fields) {
    const std::int64_t number = fields["level_number"].integer();
    return number >= 1 && number <= std::numeric_limits<int>::max()
               ? world.scenario().floor_of({fields["dungeon_id"].text(), static_cast<int>(number)})
               : 0;
}

/// The door on that edge, else in that square, else in the one beyond.
rules::GateId gate_named(const World& world, Place at, Direction direction) {
    if (!world.rules().floors[at.floor - 1].contains(at.square)) {
        return {};
    }
    const auto [edge, beyond] = world.doors().toward(at, direction);
    const rules::GateId own = world.rules().adjoins(at, direction) ? world.rules().cell(at).gate : rules::GateId{};
    return edge ? edge : own ? own : beyond;
}

Outcome set_door_state(World& world, const Table& command) {
    const int floor = floor_named(world, command);
    if (floor == 0) {
        return unknown_location(command["dungeon_id"].text());
    }
    const Square square{command["x"].small_integer(), command["y"].small_integer()};
    const Direction direction = direction_of(command["direction"]);
    const Doorside door{gate_named(world, {floor, square}, direction), square, direction};
    if (!door.gate) {
        return Rejection{
            "session.command.no_door", "There is no door there.", {{"x", command["x"]}, {"y", command["y"]}}};
    }
    Doors& doors = world.doors();
    const bool was_open = doors[door.gate].open;
    const bool is_open = command["open"].boolean(was_open);
    if (was_open && !is_open && doors.is_occupied(door.gate)) {
        return doorway_occupied();
    }
    if (const Value* wedged = command.find("wedged")) {
        doors.set_wedged(door.gate, wedged->boolean());
    }
    if (const Value* discovered = command.find("discovered")) {
        doors.set_discovered(door.gate, discovered->boolean());
    }
    if (const Value* unlocked = command.find("unlocked")) {
        doors.set_unlocked(door.gate, unlocked->boolean());
    }
    if (is_open != was_open) {
        doors.announce(is_open ? "exploration.door.opened" : "exploration.door.closed", door,
                       is_open ? "A door opens." : "A door shuts.", {}, Visibility::referee);
    }
    if (command.contains("open")) {
        doors.set_open(door.gate, is_open);
    }
    return {};
}

Outcome set_story_flag(World& world, const Table& command) {
    set_flag(world, command["key"].text(), command["value"]);
    return {};
}

Outcome place_party(World& world, const Table& command) {
    State& state = world.state();
    if (state.mode == Mode::encounter || state.mode == Mode::battle) {
        return Rejection{"session.command.encounter_in_progress", "The party cannot be moved during an encounter."};
    }
    const Value& location = command["location"];
    if (location["kind"].text() == "town") {
        const std::optional<Place> town = world.scenario().town();
        if (!town) {
            return Rejection{"session.command.unknown_location", "This dungeon has no town.", {{"dungeon", "town"}}};
        }
        state.mode = Mode::town;
        relocate(world, *town, {.way = Telling::Way::placement});
        return {};
    }
    const int floor = floor_named(world, location.table());
    if (floor == 0) {
        return unknown_location(location["dungeon_id"].text());
    }
    const List& position = location["position"].list();
    const Place to{floor, {position[0].small_integer(), position[1].small_integer()}};
    if (!world.scenario().can_hold_party(to)) {
        return Rejection{"session.command.out_of_bounds", "That square is rock, or off the map."};
    }
    state.mode = Mode::exploring;
    state.facing = direction_of(location["facing"]);
    relocate(world, to, {.way = Telling::Way::placement});
    return {};
}

/// What taking a sheet's key or tool would do, or small keys of that kind. Empty if the id names neither.
rules::Changes gains_from(const World& world, const std::string& id, int quantity) {
    if (const rules::VariableId keys = world.index().variable(rules::Variable::Kind::keys, id)) {
        return {rules::Change::add(keys, quantity)};
    }
    const rules::VariableId part = world.index().variable(rules::Variable::Kind::part, id);
    for (const rules::Action& action : world.rules().actions) {
        if (part && action.once == part) {
            return action.verb.manner == rules::Verb::Manner::take ? action.changes : rules::Changes{};
        }
    }
    return part ? rules::Changes{rules::Change::set(part)} : rules::Changes{};
}

Outcome grant_item(World& world, const Table& command) {
    Member* member = find_member(world, command["character_id"].text());
    if (member == nullptr) {
        return unknown_member(command["character_id"].text());
    }
    const std::string& id = command["item_id"].text();
    const int quantity = command["quantity"].small_integer();
    const auto copies = [&] { return std::vector<std::string>(quantity, id); };
    if (item_name(world, id)) {
        give_items(world, *member, copies());
    } else if (const rules::Changes gains = gains_from(world, id, quantity); !gains.empty()) {
        announce_acquired(
            world, *member, copies(), 0,
            fmt::format("{} gets {}.", member->name, world.rules().variables[gains.front().variable].label));
        change(world, gains);
    } else {
        return Rejection{
            "session.command.unknown_item", fmt::format("There is no item {}.", document::quoted(id)), {{"item", id}}};
    }
    return {};
}

Outcome grant_coins(World& world, const Table& command) {
    Member* member = find_member(world, command["character_id"].text());
    if (member == nullptr) {
        return unknown_member(command["character_id"].text());
    }
    std::int64_t copper = 0;
    for (const auto& [coin, worth] : coin_kinds) {
        copper += command["coins"][coin].integer() * worth;
    }
    give_items(world, *member, {}, static_cast<int>(copper / 100));
    return {};
}

} // namespace

Extension referee_extension() {
    constexpr auto referee = CommandType::Role::referee;
    constexpr int most_granted = 10'000;
    const Field key{"key", Field::Type::label};
    const Field value{"value", Field::Type::scalar};
    const Field character = Field::text("character_id");
    return {"referee",
            {{"set_door_state",
              "Changes a door on any floor, whatever holds it. Fields that are left out or null stay as they are.",
              set_door_state,
              {Field::text("dungeon_id"), Field::integer("level_number", 1), Field::integer("x"), Field::integer("y"),
               Field::direction(), Field::boolean("open").optional(), Field::boolean("wedged").optional(),
               Field::boolean("discovered").optional(), Field::boolean("unlocked").optional()},
              any_mode,
              referee},
             complete_command(),
             {"set_flag", "Sets a story flag.", set_story_flag, {key, value}, any_mode, referee},
             {"place_party",
              "Puts the party anywhere, and sets the mode to match.",
              place_party,
              {{"location", Field::Type::location}},
              {Mode::town, Mode::exploring, Mode::encounter, Mode::battle, Mode::game_over},
              referee},
             {"grant_item",
              "Gives a member an item. A sheet's keys and tools go by their ids, and its small keys by their kinds.",
              grant_item,
              {character, Field::text("item_id"), Field::integer("quantity", 1, most_granted).optional(1)},
              any_mode,
              referee},
             {"grant_coins",
              "Adds coins (pp, gp, ep, sp and cp) to the party's purse, at their worth in gold.",
              grant_coins,
              {character, {"coins", Field::Type::coins}},
              any_mode,
              referee}},
            {{"session.flag.set",
              "A flag has been set, even to the value that it had.",
              {key, value},
              Visibility::referee,
              "flag_set"}}};
}

} // namespace lintel::run
