#pragma once

#include "base/diagnostic.hpp"
#include "document/text.hpp"
#include "sheet/drawing.hpp"

#include <string>

/// Names the common slips of a typed sheet, whose errors would otherwise show only their effects.
namespace lintel::sheet {

/// Notes what is read as the rules say, but was probably not meant: spaces for floor, and words beside a row.
void note_slips_in(const Drawing& drawing, Diagnostics& diagnostics);

std::string advice_on_glyph(char32_t glyph);

/// Where a key belongs that was found in the wrong table, or nothing.
std::string advice_on_stray_key(std::string_view key);

/// Points at a map that lies outside any quotes, where TOML takes its rows for comments.
void note_bare_map(const document::Lines& lines, Diagnostics& diagnostics);

} // namespace lintel::sheet
