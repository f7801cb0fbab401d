#pragma once

#include "compile/piece.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "model/dungeon.hpp"
#include "sheet/budget.hpp"

#include <optional>
#include <string_view>

namespace lintel::sheet {

/// Reads the parts of a sheet, for every file that has them: a card's map is a floor too.
class Reader {
public:
    /// `text` is what the values were parsed from, and gives each glyph its line and column. It may be empty.
    Reader(const compile::Catalog& catalog, std::string_view text, Diagnostics& diagnostics);

    /// A whole sheet, but for `format`. The caller finishes the fields, so it may first take more of its own.
    model::Dungeon dungeon(document::Fields& fields);

    /// Takes `map`, `legend`, `heights`, `thing` and `room`. `number` is only for the places of diagnostics.
    model::Floor floor(document::Fields& fields, int number = 1);

    /// Whether a map is searched for the slips that people make in a dungeon's, such as walls of `x`.
    enum class Slips { reported, ignored };

    /// A map, which is text or a list of rows, and its legend, which may be null.
    model::Floor map(const Value& map, const Value& legend, int number = 1, Slips slips = Slips::reported);

    /// A thing on no square yet: a piece's name, or a table of `piece`, `side`, `props` and the piece's own fields.
    std::optional<model::Thing> thing(const Value& value);

    /// Gives a floor the heights that are drawn in a second map.
    void read_heights(const Value& heights, model::Floor& floor, int number);

    /// Takes the lists of pieces that stand on no square, such as `[[item]]`.
    std::vector<model::Thing> definitions(document::Fields& fields);

    Budget& budget() { return budget_; }

private:
    std::optional<model::Thing> thing(document::Fields& fields);

    const compile::Catalog& catalog_;
    document::Lines lines_;
    Diagnostics& diagnostics_;
    Budget budget_;
};

/// All of a dungeon but its floors and its definitions.
model::Dungeon read_header(document::Fields& fields, Diagnostics& diagnostics);
std::optional<model::RoomContent> read_room(const Value& table, Diagnostics& diagnostics);
/// Takes the field `rects`.
std::vector<Rect> read_rects(document::Fields& fields);

/// Puts a thing on a floor at its `at`. Terrain is painted, unless it lies on rock or on other terrain: there it stays
/// a thing, for the compiler to report.
void place(model::Floor& floor, model::Thing thing, const compile::Catalog& catalog);

/// "rock", "floor" and "corridor" may stand for a piece's name in a legend.
std::optional<model::Shape> shape_named(std::string_view name);

/// True of a key with no id whose glyph is a small letter.
bool takes_id_from(char32_t glyph, const model::Thing& thing, const compile::Catalog& catalog);

/// For a thing that the compiler will never see.
Diagnostic unknown_piece(const model::Thing& thing, const compile::Catalog& catalog);

} // namespace lintel::sheet
