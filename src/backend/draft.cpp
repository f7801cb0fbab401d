#include "backend/draft.hpp"

#include "document/toml.hpp"
#include "sheet/reader.hpp"
#include "sheet/tables.hpp"

#include <algorithm>

namespace lintel::backend {
namespace {

constexpr std::string_view seal = "$toml";
constexpr std::string_view shape_glyphs = "#.,";
constexpr int highest = 9;

bool survives_javascript(const Value& value) {
    constexpr std::int64_t safe = std::int64_t{1} << 53U;
    return value.kind() != Value::Kind::decimal && value.kind() != Value::Kind::timestamp && value.integer() < safe &&
           value.integer() > -safe && !value.table().contains(seal);
}

template <typename Change>
Value with_children_changed(const Value& value, const Change& change) {
    if (value.is_list()) {
        List list;
        for (const Value& item : value.list()) {
            list.push_back(change(item));
        }
        return list;
    }
    if (value.is_table()) {
        Table table;
        for (const Entry& entry : value.table()) {
            table.append(entry.key, change(entry.value));
        }
        return table;
    }
    return value;
}

List drafts_of(const std::vector<model::Thing>& things) {
    List drafts;
    for (const model::Thing& thing : things) {
        Table draft{{"piece", thing.piece}, {"x", thing.at.x}, {"y", thing.at.y}, {"glyph", thing.glyph}};
        if (thing.side) {
            draft.append("side", name_of(*thing.side));
        }
        draft.append("fields", sealed(thing.fields));
        draft.append("props", sealed(thing.props));
        drafts.emplace_back(std::move(draft));
    }
    return drafts;
}

std::vector<model::Thing> things_from(const Value& drafts) {
    std::vector<model::Thing> things;
    for (const Value& draft : drafts.list()) {
        things.push_back({.piece = draft["piece"].text(),
                          .at = {draft["x"].small_integer(), draft["y"].small_integer()},
                          .side = direction_named(draft["side"].text()),
                          .fields = unsealed(draft["fields"]).table(),
                          .props = unsealed(draft["props"]).table(),
                          .glyph = draft["glyph"].text()});
    }
    return things;
}

Value draft_of_floor(const model::Floor& floor) {
    std::string shapes;
    std::string heights;
    List terrain;
    for (const model::Tile& tile : floor.tiles.cells()) {
        shapes += shape_glyphs[static_cast<std::size_t>(tile.shape)];
        heights += static_cast<char>('0' + tile.height);
        terrain.emplace_back(tile.terrain);
    }
    List rooms;
    for (const model::RoomContent& room : floor.rooms) {
        rooms.push_back(sealed(sheet::table_of(room)));
    }
    Table draft{{"name", floor.name}, {"width", floor.tiles.width()}, {"height", floor.tiles.height()}};
    draft.append("shapes", std::move(shapes));
    draft.append("heights", floor.has_heights ? std::move(heights) : "");
    draft.append("terrain", std::move(terrain));
    draft.append("terrains", drafts_of(floor.terrains));
    draft.append("things", drafts_of(floor.things));
    draft.append("rooms", std::move(rooms));
    return draft;
}

model::Floor floor_from(const Value& draft, Diagnostics& faults) {
    model::require_floor_within_limits(draft["width"].integer(), draft["height"].integer());
    const std::string& shapes = draft["shapes"].text();
    const std::string& heights = draft["heights"].text();
    const List& terrain = draft["terrain"].list();
    const std::vector<model::Thing> terrains = things_from(draft["terrains"]);
    model::Floor floor{
        .name = draft["name"].text(),
        .tiles = {std::max(0, draft["width"].small_integer()), std::max(0, draft["height"].small_integer())},
        .has_heights = !heights.empty(),
        .things = things_from(draft["things"])};
    const std::size_t count = floor.tiles.cells().size();
    if (shapes.size() != count || terrain.size() != count || (floor.has_heights && heights.size() != count) ||
        shapes.find_first_not_of(shape_glyphs) != std::string::npos) {
        throw Refusal("call.invalid", "The squares of a draft's floor do not match its size.");
    }
    std::size_t index = 0;
    for (const Square square : floor.tiles.squares()) {
        model::Tile& tile = floor.tiles[square];
        tile.shape = static_cast<model::Shape>(shape_glyphs.find(shapes[index]));
        tile.height = static_cast<std::uint8_t>(floor.has_heights ? std::clamp(heights[index] - '0', 0, highest) : 0);
        const auto number = static_cast<std::size_t>(terrain[index++].small_integer());
        if (tile.is_open() && number > 0 && number <= terrains.size()) {
            floor.paint(square, terrains[number - 1]);
        }
    }
    for (const Value& table : draft["rooms"].list()) {
        if (std::optional<model::RoomContent> room = sheet::read_room(unsealed(table), faults)) {
            floor.rooms.push_back(std::move(*room));
        }
    }
    return floor;
}

} // namespace

Value parse_toml_value(const std::string& text) {
    const Value root = document::parse_toml("value = " + text);
    if (root.table().size() != 1) {
        throw Refusal("call.invalid", "Give one value.");
    }
    return root["value"];
}

Value sealed(const Value& value) {
    return survives_javascript(value) ? with_children_changed(value, sealed)
                                      : Table{{std::string(seal), document::print_toml_value(value)}};
}

Value unsealed(const Value& value) {
    return value.table().contains(seal) ? parse_toml_value(value[seal].text()) : with_children_changed(value, unsealed);
}

Value draft_of(const model::Dungeon& dungeon) {
    List floors;
    for (const model::Floor& floor : dungeon.floors) {
        floors.push_back(draft_of_floor(floor));
    }
    Table draft{{"header", sealed(sheet::header_of(dungeon))}, {"definitions", drafts_of(dungeon.definitions)}};
    draft.append("floors", std::move(floors));
    return draft;
}

model::Dungeon dungeon_from(const Value& draft) {
    Diagnostics faults;
    const Value header = unsealed(draft["header"]);
    document::Fields fields(header, "the dungeon", faults);
    model::Dungeon dungeon = sheet::read_header(fields, faults);
    fields.finish();
    dungeon.definitions = things_from(draft["definitions"]);
    for (const Value& floor : draft["floors"].list()) {
        dungeon.floors.push_back(floor_from(floor, faults));
    }
    if (has_errors(faults)) {
        throw Refusal(std::move(faults));
    }
    model::require_within_limits(dungeon);
    return dungeon;
}

} // namespace lintel::backend
