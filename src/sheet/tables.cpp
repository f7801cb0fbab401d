#include "sheet/tables.hpp"

#include <fmt/format.h>

namespace lintel::sheet {
namespace {

void add_unless_empty(Table& table, std::string key, Value value) {
    if (!value.text().empty() || !value.list().empty() || !value.table().empty()) {
        table.append(std::move(key), std::move(value));
    }
}

} // namespace

Table header_of(const model::Dungeon& dungeon) {
    Table header;
    if (dungeon.id != model::Dungeon{}.id) {
        header.append("id", dungeon.id);
    }
    add_unless_empty(header, "name", dungeon.name);
    add_unless_empty(header, "description", dungeon.description);
    add_unless_empty(header, "starts_with", List(dungeon.starts_with.begin(), dungeon.starts_with.end()));
    if (dungeon.settings != model::Settings{}) {
        header.append("settings", table_of(dungeon.settings));
    }
    add_unless_empty(header, "state", dungeon.state);
    add_unless_empty(header, "generated", dungeon.generated);
    add_unless_empty(header, "props", dungeon.props);
    return header;
}

Table table_of(const model::Thing& thing, bool with_square) {
    Table table{{"piece", thing.piece}};
    if (with_square) {
        table.append("at", List{thing.at.x, thing.at.y});
    }
    if (thing.side) {
        table.append("side", name_of(*thing.side));
    }
    for (const Entry& entry : thing.fields) {
        table.append(entry.key, entry.value);
    }
    if (!thing.props.empty()) {
        table.append("props", thing.props);
    }
    return table;
}

Table table_of(const model::Settings& settings) {
    Table table{{"square_mm", settings.square_mm},
                {"walk_mm_per_s", settings.walk_mm_per_s},
                {"run_mm_per_s", settings.run_mm_per_s}};
    if (settings.respawn != model::Respawn::never) {
        table.append("respawn", model::respawn_names.at(static_cast<std::size_t>(settings.respawn)));
    }
    return table;
}

List tables_of(const std::vector<model::RoomContent>& rooms) {
    List tables;
    for (const model::RoomContent& room : rooms) {
        tables.emplace_back(table_of(room));
    }
    return tables;
}

List list_of(std::span<const Rect> rects) {
    List list;
    list.reserve(rects.size());
    for (const Rect& rect : rects) {
        list.emplace_back(List{rect.x, rect.y, rect.width, rect.height});
    }
    return list;
}

Table table_of(const model::CardPlacement& card) {
    return {{"id", card.id},
            {"map", card.map},
            {"origin", List{card.origin.x, card.origin.y}},
            {"rotation", 90 * card.quarter_turns},
            {"mirrored", card.mirrored}};
}

Table table_of(const model::RoomContent& room) {
    Table table;
    if (room.at && room.rects.empty()) {
        table.append("at", List{room.at->x, room.at->y});
    } else {
        table.append("rects", list_of(room.rects));
    }
    add_unless_empty(table, "id", room.id);
    if (room.number) {
        table.append("number", *room.number);
    }
    add_unless_empty(table, "name", room.name);
    add_unless_empty(table, "description", room.description);
    if (room.light) {
        table.append("light", *room.light);
    }
    if (room.pinned) {
        table.append("pinned", true);
    }
    if (room.resets) {
        table.append("resets", true);
    }
    add_unless_empty(table, "seals_until", room.seals_until);
    if (room.card) {
        table.append("card", table_of(*room.card));
    }
    add_unless_empty(table, "props", room.props);
    return table;
}

std::string drawn_heights(const model::Floor& floor) {
    std::string rows;
    for (const Square square : floor.tiles.squares()) {
        const model::Tile tile = floor.tiles[square];
        if (tile.height > 9) {
            throw Refusal("field.invalid", fmt::format("The height at ({}, {}) is {}, and a sheet holds 0 to 9.",
                                                       square.x, square.y, tile.height));
        }
        rows += tile.is_open() || tile.height > 0 ? static_cast<char>('0' + tile.height) : '#';
        if (square.x == floor.tiles.width() - 1) {
            rows += '\n';
        }
    }
    return rows;
}

} // namespace lintel::sheet
