#pragma once

#include "base/grid.hpp"
#include "base/value.hpp"
#include "sheet/drawing.hpp"

#include <string>

namespace lintel::sheet {

/// A glyph for each square of a map, and 0 for each beyond the end of its row.
using Glyphs = Grid<char32_t>;

/// A map or its heights as they were typed, which can be given other glyphs.
class TypedRows {
public:
    /// The arguments are those of a `Drawing`. A null map is an empty one.
    TypedRows(Value map, const document::Lines& lines, bool ellipsis_is_glyph);
    TypedRows(const TypedRows&) = delete;
    TypedRows& operator=(const TypedRows&) = delete;

    const Glyphs& glyphs() const { return glyphs_; }

    /// The map with these glyphs, in which each old square has moved by `shift`. The rows keep their indents, their
    /// trailing spaces and the way that they spell each glyph that stays.
    Value redrawn(const Glyphs& glyphs, Square shift) const;

private:
    std::string_view line_of(int y) const;
    std::string redrawn_line(const Glyphs& glyphs, int y, Square shift) const;
    std::string spelled(std::u32string_view row, int old_y, int shift) const;

    Value map_;
    Diagnostics notes_;
    Drawing drawing_; ///< points into `map_`
    Glyphs glyphs_;
    std::string_view indent_; ///< the tabs that all rows share
};

} // namespace lintel::sheet
