#include "formats/json/json.hpp"

#include "document/text.hpp"
#include "formats/exchange.hpp"
#include "formats/json/meaning.hpp"
#include "formats/printing.hpp"
#include "sheet/tables.hpp"

namespace lintel::formats::json {
namespace {

void append_content(Table& table, const model::Thing& thing) {
    if (!thing.glyph.empty()) {
        table.append("glyph", thing.glyph);
    }
    table.append("fields", thing.fields);
    table.append("props", thing.props);
}

List tile_rows(const model::Floor& floor) {
    List rows;
    for (int y = 0; y < floor.tiles.height(); ++y) {
        std::string row;
        for (int x = 0; x < floor.tiles.width(); ++x) {
            row += std::string_view("#.,")[static_cast<std::size_t>(floor.tiles[{x, y}].shape)];
        }
        rows.emplace_back(std::move(row));
    }
    return rows;
}

List terrains_of(const model::Floor& floor) {
    const std::vector<std::vector<Rect>> rects = rects_by_terrain(floor);
    List terrains;
    for (std::size_t index = 0; index < floor.terrains.size(); ++index) {
        if (!rects[index + 1].empty()) {
            Table terrain{{"piece", floor.terrains[index].piece}};
            append_content(terrain, floor.terrains[index]);
            terrain.append("rects", sheet::list_of(rects[index + 1]));
            terrains.emplace_back(std::move(terrain));
        }
    }
    return terrains;
}

Table floor_table(const model::Floor& floor, int number, const Meaning& meaning) {
    Table table{
        {"number", number}, {"name", floor.name}, {"width", floor.tiles.width()}, {"height", floor.tiles.height()}};
    table.append("tiles", tile_rows(floor));
    if (floor.has_heights) {
        const std::string heights = sheet::drawn_heights(floor);
        const std::vector<std::string_view> rows = document::split(document::trimmed(heights), '\n');
        table.append("heights", List(rows.begin(), rows.end()));
    }
    table.append("terrains", terrains_of(floor));
    List things;
    for (const model::Thing& thing : floor.things) {
        Table own{{"ref", ref_of({number, static_cast<int>(things.size())})},
                  {"piece", thing.piece},
                  {"x", thing.at.x},
                  {"y", thing.at.y}};
        if (thing.side) {
            own.append("side", name_of(*thing.side));
        }
        own.append("area", meaning.ref_at({number, thing.at}));
        append_content(own, thing);
        things.emplace_back(std::move(own));
    }
    table.append("things", std::move(things));
    List contents;
    for (const model::RoomContent& room : floor.rooms) {
        contents.emplace_back(sheet::table_of(room));
    }
    table.append("room_contents", std::move(contents));
    return table;
}

} // namespace

std::string write(const model::Dungeon& dungeon, const compile::Catalog& catalog, const rules::Rules& rules,
                  const prove::Proof& proof, Diagnostics& losses) {
    warn_of_values_beyond_json(dungeon, losses);
    // Engines get every key, defaults and all.
    PrintedTable root;
    root.add("lintel", "dungeon");
    root.add("format", format);
    root.add("id", dungeon.id);
    root.add("name", dungeon.name);
    root.add("description", dungeon.description);
    root.add("starts_with", List(dungeon.starts_with.begin(), dungeon.starts_with.end()));
    root.add("settings", sheet::table_of(dungeon.settings));
    root.add("state", dungeon.state);
    root.add("generated", dungeon.generated);
    root.add("props", dungeon.props);
    List definitions;
    for (const model::Thing& definition : dungeon.definitions) {
        Table table{{"piece", definition.piece}};
        append_content(table, definition);
        definitions.emplace_back(std::move(table));
    }
    root.add("definitions", std::move(definitions));
    const Meaning meaning(dungeon, rules);
    PrintedList floors;
    for (int number = 1; number <= dungeon.floor_count(); ++number) {
        floors.add(floor_table(dungeon.floor(number), number, meaning));
    }
    root.add("floors", std::move(floors));
    root.add("verdict", prove::name_of(proof.verdict));
    meaning.describe(root, catalog, proof);
    return std::move(root).finish(losses);
}

} // namespace lintel::formats::json
