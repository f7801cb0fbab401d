#pragma once

#include "model/dungeon.hpp"

#include <span>
#include <string>

/// The parts of a dungeon as a sheet spells them, with defaults left out. Other formats spell them the same way.
namespace lintel::sheet {

/// All but the floors and the definitions.
Table header_of(const model::Dungeon& dungeon);

/// `piece`, then `at` if the thing is placed by its square, `side`, the piece's own fields and `props`.
Table table_of(const model::Thing& thing, bool with_square);

Table table_of(const model::CardPlacement& card);
Table table_of(const model::RoomContent& room);
Table table_of(const model::Settings& settings);
List tables_of(const std::vector<model::RoomContent>& rooms);

/// `[[x, y, width, height], ...]`
List list_of(std::span<const Rect> rects);

/// A line for each row, with a digit for each square and `#` for rock at height 0.
std::string drawn_heights(const model::Floor& floor);

} // namespace lintel::sheet
