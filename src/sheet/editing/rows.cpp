#include "sheet/editing/rows.hpp"

#include <algorithm>

namespace lintel::sheet {
namespace {

std::u32string row_of(const Glyphs& glyphs, int y) {
    std::u32string row;
    for (Square square{0, y}; glyphs.get(square) != 0; ++square.x) {
        row += glyphs[square];
    }
    return row;
}

std::size_t offset_in(std::string_view whole, std::string_view part) {
    return static_cast<std::size_t>(part.data() - whole.data());
}

} // namespace

TypedRows::TypedRows(Value map, const document::Lines& lines, bool ellipsis_is_glyph)
    : map_(std::move(map)), drawing_(map_, lines, ellipsis_is_glyph, notes_),
      glyphs_(drawing_.width(), drawing_.height()) {
    for (int y = 0; y < drawing_.height(); ++y) {
        Square square{0, y};
        for (const Drawing::Cell& cell : drawing_.cells(y)) {
            glyphs_[square] = cell.glyph;
            ++square.x;
        }
        if (square.x > 0) {
            indent_ = line_of(y).substr(0, offset_in(line_of(y), drawing_.text_of(y)));
        }
    }
}

/// A row with its indent and its trailing spaces.
std::string_view TypedRows::line_of(int y) const {
    if (map_.is_list()) {
        return map_.list()[y].text();
    }
    const std::string_view text = map_.text();
    const std::size_t start = text.substr(0, offset_in(text, drawing_.text_of(y))).rfind('\n') + 1;
    return text.substr(start, text.find('\n', start) - start);
}

std::string TypedRows::spelled(std::u32string_view row, int old_y, int shift) const {
    std::string text;
    if (drawing_.is_spreadsheet()) {
        for (const char32_t glyph : row) {
            text.append(glyph == ' ' ? "" : document::encode_character(glyph)) += '\t';
        }
        return text.substr(0, text.find_last_not_of('\t') + 1);
    }
    // An ellipsis stands for three dots and a no-break space for a space. Each stays for as long as its squares do.
    std::size_t done = 0;
    const auto spell_up_to = [&](std::size_t end) {
        for (; done < end; ++done) {
            text += document::encode_character(row[done]);
        }
    };
    std::string_view rest = glyphs_.contains({0, old_y}) ? drawing_.text_of(old_y) : "";
    for (int old_x = 0; !rest.empty();) {
        const char32_t typed = document::take_character(rest);
        const char32_t read = glyphs_[{old_x, old_y}];
        const std::u32string squares(typed != read && read == '.' ? 3 : 1, read);
        const int x = old_x + shift;
        if (typed != read && x >= 0 && x < std::ssize(row) && row.substr(x).starts_with(squares)) {
            spell_up_to(x);
            text += document::encode_character(typed);
            done += squares.size();
        }
        old_x += static_cast<int>(squares.size());
    }
    spell_up_to(row.size());
    return text;
}

std::string TypedRows::redrawn_line(const Glyphs& glyphs, int y, Square shift) const {
    const std::u32string row = row_of(glyphs, y);
    const int old_y = y - shift.y;
    const bool is_old = old_y >= 0 && old_y < drawing_.height();
    if (is_old && row == row_of(glyphs_, old_y)) {
        return std::string(line_of(old_y));
    }
    std::string line = std::string(indent_) + spelled(row, old_y, shift.x);
    if (is_old && !drawing_.text_of(old_y).empty()) {
        line += line_of(old_y).substr(indent_.size() + drawing_.text_of(old_y).size());
    }
    return line;
}

Value TypedRows::redrawn(const Glyphs& glyphs, Square shift) const {
    if (glyphs == glyphs_ && !map_.is_null()) {
        return map_;
    }
    if (map_.is_list()) {
        List rows;
        for (int y = 0; y < glyphs.height(); ++y) {
            Value& row = rows.emplace_back(redrawn_line(glyphs, y, shift));
            const int old_y = y - shift.y;
            row.source = old_y >= 0 && old_y < drawing_.height() ? map_.list()[old_y].source : SourcePosition{};
        }
        return rows;
    }
    const std::string_view old = map_.text();
    std::string text;
    std::string_view below = "\n";
    if (drawing_.height() > 0) {
        const std::string_view last = line_of(drawing_.height() - 1);
        text = old.substr(0, offset_in(old, line_of(0)));
        const bool gains_lines = old.find('\n') == std::string_view::npos && glyphs.height() > 1;
        below = gains_lines ? below : old.substr(offset_in(old, last) + last.size());
    }
    for (int y = 0; y < glyphs.height(); ++y) {
        text.append(y > 0 ? "\n" : "").append(redrawn_line(glyphs, y, shift));
    }
    return text.append(below);
}

} // namespace lintel::sheet
