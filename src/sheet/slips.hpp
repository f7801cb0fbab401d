#pragma once

#include "base/diagnostic.hpp"
#include "document/text.hpp"
#include "sheet/drawing.hpp"

#include <string>
#include <vector>

/// Names the common slips of a typed sheet, whose errors would otherwise show only their effects.
namespace lintel::sheet {

/// Notes what is read as the rules say, but was probably not meant: spaces for floor, and words beside a row.
void note_slips_in(const Drawing& drawing, Diagnostics& diagnostics);

/// The first square of each glyph that looks like the map's walls, whatever it stands for: one that goes all round
/// the map, and any small letter that stands three times in a row.
std::vector<Drawing::Cell> likely_walls_in(const Drawing& drawing);
std::string advice_on_wall(char32_t glyph);

std::string advice_on_glyph(char32_t glyph);

/// Where a key belongs that was found in the wrong table, or nothing.
std::string advice_on_stray_key(std::string_view key);

/// Points at a map that lies outside any quotes, where TOML takes its rows for comments.
void note_bare_map(const document::Lines& lines, Diagnostics& diagnostics);

} // namespace lintel::sheet
