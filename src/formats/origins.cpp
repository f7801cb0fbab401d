#include "formats/origins.hpp"

#include "document/text.hpp"

#include <fmt/format.h>

#include <array>

namespace lintel::formats {
namespace {

struct Rewording {
    std::string_view code_ending;
    std::string_view old_advice; ///< a part of it; empty for any
    std::string_view advice;     ///< with a gap for "an object of the class" or the like, and one for a place
};

constexpr auto rewordings = std::to_array<Rewording>({
    {"start.missing", "",
     R"(Place {0} start, or map the one that your game uses to "start". If the game sets it in code, write )"
     "start = {1} at the top of the mapping."},
    {"goal.missing", "",
     R"(Place {0} goal, or map the one that your game uses to "goal". If the game sets it in code, write )"
     "goal = {1} at the top of the mapping."},
    {"start.duplicate", "", R"(Keep one, or map the others to "ignore" by a property, such as "Spawn name=east".)"},
    {"thing.bad_ground", "Move it to a floor square",
     R"(Move it onto floor, or erase the wall or the collision under it. If it has no part in play, map it to "ignore".)"},
    {"thing.bad_ground", "Move it to a square of plain floor",
     R"(Move one of the two. If one has no part in play, map it to "ignore".)"},
    {"stairs.unpaired", "The nth >", "Give it a reference named leads_to, which points at the other end."},
    {"stairs.unpaired", "[[floor]]", R"(If they lead out of this map, map them to "goal", "start" or "ignore".)"},
    {"in_corridor", "[[floor.room]]", "Move it into a 2 x 2 block of floor, or draw {0} room round it."},
    {"", "with \"rects\"", "Draw {0} room over the squares that are meant to be one room."},
    {"", "[[floor.thing]]", R"(Remove its "side", or map it to another piece.)"},
    {"", "at the top of the sheet", "Write it as a table of its own in the mapping."},
    {"", "Declare it under [state]", "Declare it under [state] in the mapping, or give that id to a thing."},
    {"id.unknown", "Place a key",
     R"(Map what the player finds to a piece with that id, as in "Item type=Red" = {{ piece = "key", id = "Red" }}. )"
     "If the player brings it, add it to starts_with in the mapping."},
});

} // namespace

std::string describe(const Origin& origin) {
    std::string text;
    if (!origin.level.empty()) {
        text += fmt::format("level {}, ", document::quoted(origin.level));
    }
    if (!origin.layer.empty()) {
        text += fmt::format("layer {}, ", document::quoted(origin.layer));
    }
    if (!origin.object.empty()) {
        text += fmt::format("{} {}, ", origin.level.empty() ? "object" : "entity", origin.object);
    }
    return text + fmt::format("at ({}, {})", origin.square.x, origin.square.y);
}

std::optional<Origin> Origins::at(Place place, SourcePosition source) const {
    if (place.floor < 1 || place.floor > std::ssize(floors)) {
        return std::nullopt;
    }
    const Floor& floor = floors[place.floor - 1];
    const std::uint32_t layer = floor.top_layers.get(place.square);
    Origin origin = layer > 0 ? floor.layers[layer - 1] : Origin{};
    origin.square = place.square;
    for (auto [thing, end] = floor.things.equal_range(place.square); thing != end; ++thing) {
        origin = thing->second;
        if (source && origin.source.line == source.line && origin.source.column == source.column) {
            break;
        }
    }
    origin.square = {origin.square.x + floor.corner.x, origin.square.y + floor.corner.y};
    for (const auto& [name, extent] : floor.levels) {
        if (extent.contains(origin.square)) {
            origin.level = name;
            origin.square = {origin.square.x - extent.x, origin.square.y - extent.y};
            break;
        }
    }
    return origin;
}

std::optional<Origin> Origins::for_new_thing(Place place) const {
    std::optional<Origin> origin = at(place);
    if (!origin) {
        return origin;
    }
    std::map<std::string_view, int> counts;
    int most = 0;
    for (const auto& [square, thing] : floors[place.floor - 1].things) {
        if (++counts[thing.layer] > most) {
            ++most;
            origin->layer = thing.layer;
        }
    }
    return origin;
}

void Origins::adapt(Diagnostic& diagnostic) const {
    if (editor.empty()) {
        return;
    }
    if (diagnostic.place && !diagnostic.source && diagnostic.file.empty()) {
        diagnostic.source = at(*diagnostic.place).value_or(Origin{}).source;
    }
    constexpr std::string_view room_of_sheet = "[[floor.room]]";
    if (const std::size_t found = diagnostic.message.find(room_of_sheet); found != std::string::npos) {
        diagnostic.message.replace(found, room_of_sheet.size(), "room");
    }
    const bool is_tiled = editor == "Tiled";
    for (const Rewording& each : rewordings) {
        if (diagnostic.code.ends_with(each.code_ending) &&
            diagnostic.advice.find(each.old_advice) != std::string::npos) {
            diagnostic.advice =
                fmt::format(fmt::runtime(each.advice), is_tiled ? "an object of the class" : "an entity named",
                            is_tiled ? "[floor, x, y]" : R"(["level", x, y])");
            return;
        }
    }
}

} // namespace lintel::formats
