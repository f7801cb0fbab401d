#include "sheet/slips.hpp"

#include "base/words.hpp"
#include "document/toml.hpp"
#include "sheet/prose.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::sheet {
namespace {

void note_spaces_for_floor(const Drawing& drawing, Diagnostics& diagnostics) {
    SourcePosition first;
    for (int y = 0; y < drawing.height(); ++y) {
        const std::string_view row = drawing.text_of(y);
        if (row.find_first_of(".,") != std::string_view::npos) {
            return;
        }
        if (!first && document::trimmed(row).find(' ') != std::string_view::npos) {
            first = drawing.start_of(y);
        }
    }
    if (first) {
        diagnostics.push_back({.code = "map.spaces",
                               .severity = Severity::note,
                               .message = "The map has spaces and no dots, and a space is rock.",
                               .advice = "Type a dot for each square of floor.",
                               .source = first});
    }
}

void note_words_beside(const Drawing& drawing, Diagnostics& diagnostics) {
    for (int y = 0; y < drawing.height(); ++y) {
        const std::string_view row = drawing.text_of(y);
        const std::size_t wall = row.ends_with('#') ? std::string_view::npos : row.rfind("# ");
        const std::string_view words = wall == std::string_view::npos ? "" : without_ornament(row.substr(wall));
        if (words.size() > 2 && is_prose(words)) {
            SourcePosition source = drawing.start_of(y);
            source.column += document::position_of(row, words.data() - row.data()).column - 1;
            diagnostics.push_back({.code = "map.remark",
                                   .severity = Severity::note,
                                   .message = fmt::format("{} is part of the map, so its letters are keys and doors.",
                                                          document::quoted(words)),
                                   .advice = "If it is a remark, delete it: a map holds no comments.",
                                   .source = source});
            return;
        }
    }
}

/// The built-in glyph that people draw this way, or 0.
char look_alike_of(char32_t glyph) {
    constexpr char32_t wide_offset = U'＃' - U'#';
    const auto among = [&](std::u32string_view glyphs) { return glyphs.find(glyph) != std::u32string_view::npos; };
    if (glyph >= U'！' && glyph <= U'～') {
        return static_cast<char>(glyph - wide_offset);
    }
    if (among(U"-|■⬛") || (glyph >= U'─' && glyph <= U'▓' && glyph != U'░')) {
        return '#';
    }
    return among(U"_·•∙。□░⬜") ? '.' : '\0';
}

/// The first square, if its glyph fills the top and bottom rows, and begins and ends all the others.
std::optional<Drawing::Cell> border_of(const Drawing& drawing) {
    std::optional<Drawing::Cell> first;
    const auto is_border = [&](const Drawing::Cell& cell) { return cell.glyph == first->glyph; };
    for (int y = 0; y < drawing.height(); ++y) {
        std::vector<Drawing::Cell> row = drawing.cells(y);
        std::erase_if(row, [](const Drawing::Cell& cell) { return cell.glyph == ' '; });
        if (row.size() < 2 || row.front().glyph == '#') {
            return std::nullopt;
        }
        first = first.value_or(row.front());
        const bool is_outer = y == 0 || y == drawing.height() - 1;
        if (is_outer ? !std::ranges::all_of(row, is_border) : !is_border(row.front()) || !is_border(row.back())) {
            return std::nullopt;
        }
    }
    return drawing.height() >= 3 && drawing.width() >= 3 ? first : std::nullopt;
}

} // namespace

std::vector<Drawing::Cell> likely_walls_in(const Drawing& drawing) {
    std::vector<Drawing::Cell> walls;
    if (const std::optional<Drawing::Cell> border = border_of(drawing)) {
        walls.push_back(*border);
    }
    for (int y = 0; y < drawing.height(); ++y) {
        const std::string_view row = drawing.text_of(y);
        for (std::size_t x = 2; x < row.size(); ++x) {
            const auto glyph = static_cast<char32_t>(row[x]);
            if (glyph >= 'a' && glyph <= 'z' && row[x - 1] == row[x] && row[x - 2] == row[x] &&
                std::ranges::find(walls, glyph, &Drawing::Cell::glyph) == walls.end()) {
                SourcePosition source = drawing.start_of(y);
                source.column += document::position_of(row, x - 2).column - 1;
                walls.push_back({glyph, source});
            }
        }
    }
    return walls;
}

std::string advice_on_wall(char32_t glyph) {
    return fmt::format(R"({} Type that for a wall, or in a sheet put {} = "rock" under [floor.legend].)",
                       suggestion_of("#"), document::print_toml_key(document::encode_character(glyph)));
}

void note_slips_in(const Drawing& drawing, Diagnostics& diagnostics) {
    note_spaces_for_floor(drawing, diagnostics);
    note_words_beside(drawing, diagnostics);
}

std::string advice_on_glyph(char32_t glyph) {
    if (glyph == '\t') {
        return "Type one character for each square: a tab has no fixed width.";
    }
    if (!document::describe_character(glyph).starts_with('"')) {
        return "Delete it, or type the plain characters in its place.";
    }
    if (const char meant = look_alike_of(glyph); meant != 0) {
        return suggestion_of({&meant, 1});
    }
    return fmt::format("Change it, or give it a line under [floor.legend]: {} = {{ piece = \"...\" }}.",
                       document::print_toml_key(document::encode_character(glyph)));
}

std::string advice_on_stray_key(std::string_view key) {
    const auto among = [&](std::initializer_list<std::string_view> keys) {
        return std::ranges::find(keys, key) != keys.end();
    };
    if (among({"format", "id", "name", "description", "starts_with"})) {
        return "Move it to the top of the file: each line belongs to the last [table] above it.";
    }
    if (among({"map", "heights", "legend", "thing", "room"})) {
        return "It belongs to a floor: write [[floor]], then the map and any heights, and then [floor.legend], "
               "[[floor.thing]] and [[floor.room]].";
    }
    if (among({"piece", "at"})) {
        return "A thing that is placed by its square goes under [[floor.thing]].";
    }
    return key.size() == 1 ? "A glyph's line goes under [floor.legend]." : "";
}

void note_bare_map(const document::Lines& lines, Diagnostics& diagnostics) {
    for (int number = 1; number <= lines.count(); ++number) {
        if (is_walled(lines[number]) && document::trimmed(lines[number + 1]).ends_with('#')) {
            diagnostics.push_back({.code = "map.unquoted",
                                   .severity = Severity::note,
                                   .message = "These rows are no floor's map. Outside quotes, # starts a comment.",
                                   .advice = "Write [[floor]] and map = ''' above them, and ''' below.",
                                   .source = {number, 1}});
            return;
        }
    }
}

} // namespace lintel::sheet
