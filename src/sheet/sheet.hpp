#pragma once

#include "base/diagnostic.hpp"
#include "compile/piece.hpp"
#include "model/dungeon.hpp"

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

} // namespace lintel::sheet
