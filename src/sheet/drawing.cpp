#include "sheet/drawing.hpp"

#include "base/limits.hpp"
#include "model/dungeon.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::sheet {
namespace {

std::string_view without_trailing_blanks(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

void require_few_enough_rows(std::int64_t rows, SourcePosition source) {
    if (rows > limits::floor_side) {
        throw Refusal(
            "limit.floor_size",
            fmt::format("A floor of {0} rows is over the limit of {1} x {1} squares.", rows, limits::floor_side),
            source);
    }
}

} // namespace

Drawing::Drawing(const Value& map, const document::Lines& lines, bool ellipsis_is_glyph, Diagnostics& diagnostics)
    : ellipsis_is_glyph_(ellipsis_is_glyph) {
    require_few_enough_rows(std::ssize(map.list()), map.source);
    for (const Value& row : map.list()) {
        rows_.push_back({without_trailing_blanks(row.text()), {row.source.line, row.source.column + 1}});
    }
    if (map.is_text()) {
        take_text(map, lines);
    }
    const auto note = [&](std::string code, std::string message, SourcePosition source) {
        diagnostics.push_back(
            {.code = std::move(code), .severity = Severity::note, .message = std::move(message), .source = source});
    };
    if (is_separated_by('\t')) {
        separator_ = '\t';
        note("map.tabs", "The map is read as the cells of a spreadsheet, with tabs between them.", start_of(0));
    } else {
        strip_tab_indent();
    }
    for (int y = 0; y < height(); ++y) {
        width_ = std::max(width_, static_cast<int>(cells(y).size()));
        model::require_floor_within_limits(width_, height(), start_of(y));
    }
    const auto dotted =
        std::ranges::find_if(rows_, [](const Row& row) { return row.text.find("…") != std::string_view::npos; });
    if (dotted != rows_.end() && !ellipsis_is_glyph) {
        note("map.ellipsis", "Each ellipsis (…) in the map is read as three dots.", dotted->start);
    }
}

void Drawing::take_text(const Value& map, const document::Lines& lines) {
    std::string_view text = without_trailing_blanks(map.text());
    if (text.empty()) {
        return;
    }
    // TOML drops a line end just after the opening quotes. Spaces that nobody can see before it must not add a row.
    const std::string_view opening = lines[map.source.line];
    const std::string_view first = text.substr(0, text.find('\n'));
    const std::string_view before_blanks = without_trailing_blanks(opening);
    const bool opens_alone = before_blanks.ends_with("'''") || before_blanks.ends_with(R"(""")");
    if (opens_alone && before_blanks != opening && first == opening.substr(before_blanks.size())) {
        text.remove_prefix(first.size() + 1);
    }
    require_few_enough_rows(std::ranges::count(text, '\n') + 1, map.source);

    int line = map.source.line + (opens_alone ? 1 : 0);
    // Escapes can put rows anywhere. Those that are not on lines of their own are taken to follow `\n` on this one.
    const auto opens_with = [&](std::string quotes) {
        return opening.find(quotes.append(first)) != std::string_view::npos;
    };
    int column = map.source.column + (opens_with("'''") || opens_with(R"(""")") ? 3 : 1);
    for (const std::string_view row : document::split(text, '\n')) {
        const bool has_own_line = map.source && lines[line].starts_with(row);
        rows_.push_back({without_trailing_blanks(row),
                         has_own_line ? SourcePosition{line, 1} : SourcePosition{map.source.line, column}});
        column += document::position_of(row, row.size()).column + 1;
        ++line;
    }
}

bool Drawing::is_separated_by(char separator) const {
    bool separates_two = false;
    for (const Row& row : rows_) {
        int filled = 0;
        bool in_cell = false;
        for (std::string_view rest = row.text; !rest.empty();) {
            const bool is_glyph = document::take_character(rest) != static_cast<char32_t>(separator);
            if (is_glyph && in_cell) {
                return false;
            }
            in_cell = is_glyph;
            filled += is_glyph ? 1 : 0;
        }
        separates_two = separates_two || filled > 1;
    }
    return separates_two;
}

/// Only an indent that all rows share: any other tab has a width that depends on the editor.
void Drawing::strip_tab_indent() {
    std::size_t shared = std::string_view::npos;
    for (const Row& row : rows_) {
        shared = std::min(shared, row.text.find_first_not_of('\t'));
    }
    for (Row& row : rows_) {
        if (!row.text.empty()) {
            row.text.remove_prefix(shared);
            row.start.column += static_cast<int>(shared);
        }
    }
}

std::vector<Drawing::Cell> Drawing::cells(int y) const {
    std::vector<Cell> cells;
    cells.reserve(width_);
    SourcePosition source = rows_[y].start;
    bool after_separator = true;
    for (std::string_view rest = rows_[y].text; !rest.empty(); ++source.column) {
        const char32_t glyph = document::take_character(rest);
        const bool is_separator = separator_ != 0 && glyph == static_cast<char32_t>(separator_);
        if (glyph == U'…' && !ellipsis_is_glyph_) {
            cells.insert(cells.end(), 3, {U'.', source});
        } else if (glyph == U'\u00A0' || (is_separator && after_separator)) {
            cells.push_back({U' ', source});
        } else if (!is_separator) {
            cells.push_back({glyph, source});
        }
        after_separator = is_separator;
    }
    return cells;
}

} // namespace lintel::sheet
