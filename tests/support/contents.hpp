#pragma once

#include "document/toml.hpp"
#include "model/dungeon.hpp"
#include "sheet/tables.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace lintel::support {

inline Value with_sorted_keys(const Value& value) {
    if (value.is_list()) {
        List items;
        std::ranges::transform(value.list(), std::back_inserter(items), with_sorted_keys);
        return items;
    }
    std::vector<Entry> entries(value.table().begin(), value.table().end());
    std::ranges::sort(entries, {}, &Entry::key);
    Table table;
    for (const Entry& entry : entries) {
        table.append(entry.key, with_sorted_keys(entry.value));
    }
    return value.is_table() ? table : value;
}

/// All that a dungeon holds, as lines that are equal for equal dungeons: without glyphs, positions in a file, or the
/// order of things and keys.
inline std::string contents_of(const model::Dungeon& dungeon) {
    const auto line = [](const Table& table) { return document::print_toml_value(with_sorted_keys(table)) + "\n"; };
    std::string text = line(sheet::header_of(dungeon));
    for (const model::Thing& definition : dungeon.definitions) {
        text += line(sheet::table_of(definition, false));
    }
    for (const model::Floor& floor : dungeon.floors) {
        text += "floor " + floor.name + "\n" + (floor.has_heights ? sheet::drawn_heights(floor) : "");
        std::vector<std::string> things;
        for (const Square square : floor.tiles.squares()) {
            text += "#.,"[static_cast<int>(floor.tiles[square].shape)];
            text += square.x + 1 == floor.tiles.width() ? "\n" : "";
            if (const model::Thing* painted = floor.terrain_at(square)) {
                model::Thing terrain = *painted;
                terrain.at = square;
                things.push_back(line(sheet::table_of(terrain, true)));
            }
        }
        for (const model::Thing& thing : floor.things) {
            things.push_back(line(sheet::table_of(thing, true)));
        }
        std::ranges::sort(things);
        std::ranges::for_each(things, [&](const std::string& thing) { text += thing; });
        std::ranges::for_each(floor.rooms,
                              [&](const model::RoomContent& room) { text += line(sheet::table_of(room)); });
    }
    return text;
}

} // namespace lintel::support
