#include "run/world/locations.hpp"

#include "document/text.hpp"

#include <fmt/format.h>

namespace lintel::run {
namespace {

constexpr std::string_view location_entered = "exploration.location.entered";

} // namespace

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
    const Scenario::Level level = world.scenario().level_of(state.at.floor);
    return {{"kind", "dungeon"},
            {"dungeon_id", level.dungeon_id},
            {"level_number", level.number},
            {"position", List{state.at.square.x, state.at.square.y}},
            {"facing", name_of(state.facing)}};
}

Table where(const World& world, Place place) {
    return {
        {"level_number", world.scenario().level_of(place.floor).number}, {"x", place.square.x}, {"y", place.square.y}};
}

std::vector<Field> where_fields(std::vector<Field> more) {
    more.insert(more.begin(), {Field::integer("level_number"), Field::integer("x"), Field::integer("y")});
    return more;
}

Table about(const World& world, Place place, const std::string& id) {
    Table fields = where(world, place);
    fields.append("id", text_or_null(id));
    return fields;
}

std::vector<Field> about_fields(std::vector<Field> more) {
    more.push_back(Field::text("id").optional());
    return where_fields(std::move(more));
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
    const auto [dungeon_id, number] = world.scenario().level_of(world.state().at.floor);
    world.emit(location_entered,
               {{"location_kind", is_new_dungeon ? "dungeon" : "level"},
                {"location_id", dungeon_id},
                {"level_number", number},
                {"narrative", text_or_null(narrative)}},
               narrative.empty() ? fmt::format("You are on level {}.", number) : narrative);
}

void announce_area(World& world, Place from) {
    const Place at = world.state().at;
    if (const std::optional<Scenario::Area> area = world.scenario().area_entered(from, at)) {
        const Scenario::Level level = world.scenario().level_of(at.floor);
        world.emit(location_entered,
                   {{"location_kind", "area"},
                    {"location_id", area->id},
                    {"level_number", level.number},
                    {"dungeon_id", level.dungeon_id}},
                   fmt::format("You enter {}.", area->name.empty() ? area->id : area->name));
    }
}

} // namespace lintel::run
