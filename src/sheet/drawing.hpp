#pragma once

#include "base/value.hpp"
#include "document/text.hpp"

#include <string_view>
#include <vector>

namespace lintel::sheet {

/// The rows of a map as they were typed or pasted, taken apart into one character for each square.
class Drawing {
public:
    struct Cell {
        char32_t glyph = 0;
        SourcePosition source;
    };

    /// `map` is text or a list of rows, and must outlive this. Unless the legend gives the ellipsis a meaning, it is
    /// the three dots that a phone made it from.
    Drawing(const Value& map, const document::Lines& lines, bool ellipsis_is_glyph, Diagnostics& diagnostics);

    int width() const { return width_; }
    int height() const { return static_cast<int>(rows_.size()); }
    SourcePosition start_of(int y) const { return rows_[y].start; }
    std::string_view text_of(int y) const { return rows_[y].text; }
    bool is_spreadsheet() const { return separator_ != 0; }
    /// May be fewer than the width.
    std::vector<Cell> cells(int y) const;

private:
    struct Row {
        std::string_view text;
        SourcePosition start;
    };

    void take_text(const Value& map, const document::Lines& lines);
    bool is_separated_by(char separator) const;
    void strip_tab_indent();

    std::vector<Row> rows_;
    bool ellipsis_is_glyph_;
    char separator_ = 0; ///< between the cells of a spreadsheet
    int width_ = 0;
};

} // namespace lintel::sheet
