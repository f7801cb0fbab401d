#include "run/locations.hpp"

#include "document/text.hpp"

#include <fmt/core.h>

namespace lintel::run {
namespace {

constexpr std::string_view location_entered = "exploration.location.entered";

void announce_named_area(World& world, std::string_view id, std::string_view name) {
    const int floor = world.state().at.floor;
    world.emit(location_entered,
               {{"location_kind", "area"},
                {"location_id", id},
                {"level_number", level_number_of(world, floor)},
                {"dungeon_id", dungeon_id_of(world, floor)}},
               fmt::format("You enter {}.", name.empty() ? id : name));
}

} // namespace

const std::string& dungeon_id_of(const World& world, int floor) {
    return world.adventure() != nullptr ? world.adventure()->levels[floor - 1].dungeon_id : world.rules().id;
}

int level_number_of(const World& world, int floor) {
    return world.adventure() != nullptr ? world.adventure()->levels[floor - 1].number : floor;
}

int floor_named(const World& world, std::string_view dungeon_id, std::int64_t level_number) {
    if (level_number < 1 || level_number > std::numeric_limits<int>::max()) {
        return 0;
    }
    const auto number = static_cast<int>(level_number);
    if (world.adventure() != nullptr) {
        return world.adventure()->floor_of(dungeon_id, number);
    }
    return dungeon_id == world.rules().id && number <= std::ssize(world.rules().floors) ? number : 0;
}

Rejection unknown_location(const std::string& dungeon_id) {
    return {"session.command.unknown_location",
            fmt::format("There is no such place in a dungeon called {}.", document::quoted(dungeon_id)),
            {{"dungeon", dungeon_id}}};
}

Table location_of(const World& world) {
    if (world.is_in_town()) {
        return {{"kind", "town"}};
    }
    const State& state = world.state();
    return {{"kind", "dungeon"},
            {"dungeon_id", dungeon_id_of(world, state.at.floor)},
            {"level_number", level_number_of(world, state.at.floor)},
            {"position", List{state.at.square.x, state.at.square.y}},
            {"facing", name_of(state.facing)}};
}

Table where(const World& world, Place place) {
    return {{"level_number", level_number_of(world, place.floor)}, {"x", place.square.x}, {"y", place.square.y}};
}

std::vector<Field> where_fields(std::vector<Field> more) {
    more.insert(more.begin(), {Field::integer("level_number"), Field::integer("x"), Field::integer("y")});
    return more;
}

Table thing_at(Place place, rules::Origin origin) {
    constexpr std::size_t usual_fields = 16;
    Table table;
    table.reserve(usual_fields);
    table.append("floor", place.floor);
    table.append("x", place.square.x);
    table.append("y", place.square.y);
    table.append("thing", origin.floor == place.floor && origin.thing >= 0 ? Value(origin.thing) : Value());
    return table;
}

void announce_town(World& world) {
    world.emit(location_entered, {{"location_kind", "town"}, {"location_id", "town"}}, "You are in town.");
}

void announce_level(World& world, bool is_new_dungeon, const std::string& narrative) {
    const int floor = world.state().at.floor;
    const int number = level_number_of(world, floor);
    world.emit(location_entered,
               {{"location_kind", is_new_dungeon ? "dungeon" : "level"},
                {"location_id", dungeon_id_of(world, floor)},
                {"level_number", number},
                {"narrative", text_or_null(narrative)}},
               narrative.empty() ? fmt::format("You are on level {}.", number) : narrative);
}

void announce_area(World& world, Place from) {
    const Place at = world.state().at;
    if (const rules::Adventure* adventure = world.adventure()) {
        const std::string_view area = adventure->area_at(at);
        if (!area.empty() && (from.floor != at.floor || adventure->area_at(from) != area)) {
            announce_named_area(world, area, {});
        }
    } else if (const rules::RoomId id = world.rules().cell(at).room; id && id != world.rules().cell(from).room) {
        const rules::Room& room = world.rules().rooms[id];
        if (!room.id.empty() || !room.name.empty()) {
            announce_named_area(world, room.id.empty() ? fmt::format("room-{}", room.number) : room.id, room.name);
        }
    }
}

} // namespace lintel::run
