#pragma once

#include "base/diagnostic.hpp"
#include "compile/piece.hpp"
#include "model/dungeon.hpp"

#include <optional>
#include <string>
#include <string_view>

/// The sheet: one TOML file that holds a whole dungeon.
///
/// The readers take text from `document::decode_text`. They add the faults of the file's own structure to
/// `diagnostics` and read on; the fields and the placement of pieces are left to the compiler. They throw a `Refusal`
/// for bad syntax, a newer format and anything past a limit.
namespace lintel::sheet {

inline constexpr int format = 1;

model::Dungeon read_sheet(std::string_view text, const compile::Catalog& catalog, Diagnostics& diagnostics);

/// A map with no TOML round it: a sheet of one floor.
model::Dungeon read_grid(std::string_view text, const compile::Catalog& catalog, Diagnostics& diagnostics);

/// These go by the look of a text, so a broken file still gets the reader that can say what is wrong with it.
bool looks_like_toml(std::string_view text);
bool looks_like_grid(std::string_view text);

/// Reading the result gives the same dungeon, with the things that are drawn on the map first, in reading order.
/// Writing that again gives the same bytes.
std::string write_sheet(const model::Dungeon& dungeon, const compile::Catalog& catalog);

/// A sheet's file, changed as little as it takes to hold `dungeon`. All that the change does not touch stays byte for
/// byte, and no comment is ever deleted. A legend line goes with the last use of its glyph, unless it has a comment.
///
/// Unlike the readers, this takes the file's own bytes. Throws a `Refusal` if they are not a sheet that reads with no
/// error. The result is read back, and refused too if it does not hold the dungeon.
std::string edit_sheet(std::string_view bytes, const model::Dungeon& dungeon, const compile::Catalog& catalog);

/// The same for a plain grid, square for square. Nothing if the dungeon takes a sheet to say, as a legend would.
std::optional<std::string> edit_grid(std::string_view bytes, const model::Dungeon& dungeon,
                                     const compile::Catalog& catalog);

} // namespace lintel::sheet
