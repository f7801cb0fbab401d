#include "sheet/prose.hpp"
#include "sheet/reader.hpp"
#include "sheet/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::sheet {
namespace {

using document::Lines;
using document::trimmed;

/// The first line below this one that is not blank.
std::string_view next_filled(const Lines& lines, int number) {
    while (number < lines.count() && trimmed(lines[number + 1]).empty()) {
        ++number;
    }
    return lines[number + 1];
}

bool is_key_character(char each) {
    return is_letter(each) || is_digit(each) || each == '_' || each == '-' || each == '.';
}

/// `[Crypt]` just above a map is its title.
bool is_toml_header(std::string_view line, std::string_view next) {
    if (is_walled(next) && line.find("floor]") == std::string_view::npos) {
        return false;
    }
    const std::size_t name = line.find_first_not_of("[ ");
    const std::size_t end = line.find(']');
    return line.starts_with('[') && end != std::string_view::npos && name < end &&
           std::ranges::all_of(trimmed(line.substr(name, end - name)), is_key_character);
}

/// On a map `=` is a door, but never with a quote, a bracket or a digit after it.
bool is_toml_entry(std::string_view line) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos || !is_letter(line.front())) {
        return false;
    }
    const std::string_view value = trimmed(line.substr(equals + 1));
    return std::ranges::all_of(trimmed(line.substr(0, equals)), is_key_character) && !value.empty() &&
           (value.find_first_of("\"'[{0123456789") == 0 || value.starts_with("“") || value.starts_with("‘"));
}

/// The line that Markdown puts under a heading.
bool is_underline(std::string_view line) {
    line = trimmed(line);
    return line.size() >= 3 && (line.find_first_not_of('=') == std::string_view::npos ||
                                line.find_first_not_of('-') == std::string_view::npos);
}

/// The lines that hold the map, between any words above it and below it.
struct Extent {
    int title = 0;
    int first = 1;
    int last = 0;
    int caption = 0;
};

/// "xxxxxxx" is a wall that was drawn with the wrong glyph, and no word.
bool repeats_one_glyph(std::string_view line) {
    return line.size() >= 3 && line.find_first_not_of(line.front()) == std::string_view::npos;
}

bool is_title(const Lines& lines, int number) {
    const std::string_view line = trimmed(lines[number]);
    if (repeats_one_glyph(line)) {
        return false;
    }
    const std::string_view next = trimmed(lines[number + 1]);
    const bool has_space = line.find(' ') != std::string_view::npos;
    if (is_prose(line)) {
        // One word just above a row with no walls is more likely a row itself.
        return has_space || next.empty() || next.find('#') != std::string_view::npos || is_underline(next) ||
               is_prose(next);
    }
    // Ornament is made of glyphs too, so it takes a wall below to show that this is no part of the map.
    const std::string_view words = without_ornament(line);
    return words.size() > 2 && is_prose(words) && (has_space || !line.ends_with('#')) &&
           is_walled(next_filled(lines, number));
}

Extent extent_of(const Lines& lines) {
    const auto is_blank = [&](int number) { return trimmed(lines[number]).empty(); };
    Extent extent;
    for (int number = 1; number <= lines.count(); ++number) {
        if (is_title(lines, number)) {
            extent.title = extent.title > 0 ? extent.title : number;
        } else if (!is_blank(number) && !(extent.title > 0 && is_underline(lines[number]))) {
            break;
        }
        extent.first = number + 1;
    }
    extent.last = extent.first - 1;
    for (int number = extent.first; number <= lines.count(); ++number) {
        if (number > extent.first && (is_blank(number - 1) || is_walled(lines[number - 1])) &&
            is_prose(lines[number])) {
            extent.caption = number;
            break;
        }
        extent.last = is_blank(number) ? extent.last : number;
    }
    return extent;
}

/// A spreadsheet saved as CSV would otherwise read as a map twice as wide, striped with corridors. So would one typed
/// with a space after each square, striped with rock.
std::optional<char> separator_of(const Lines& lines, Extent extent) {
    for (const char separator : {',', ';', ' '}) {
        bool fits = extent.last > extent.first;
        int most_cells = 0;
        for (int number = extent.first; fits && number <= extent.last; ++number) {
            const std::string_view row = trimmed(lines[number]);
            const auto touching = [&](char left, char right) { return left != separator && right != separator; };
            fits = std::ranges::adjacent_find(row, touching) == row.end();
            most_cells = std::max(most_cells, static_cast<int>(std::ssize(row) - std::ranges::count(row, separator)));
        }
        if (fits && most_cells >= 3) {
            return separator;
        }
    }
    return std::nullopt;
}

/// Chat and mail programs put a blank line after each line that is pasted. Read as rock, they would part every row.
bool is_double_spaced(const Lines& lines, Extent extent) {
    for (int number = extent.first; number <= extent.last; ++number) {
        if (trimmed(lines[number]).empty() != ((number - extent.first) % 2 == 1)) {
            return false;
        }
    }
    return extent.last - extent.first >= 4;
}

Value map_of(const Lines& lines, Extent extent, Diagnostics& diagnostics) {
    if (extent.last < extent.first) {
        return List{};
    }
    if (!is_double_spaced(lines, extent)) {
        return std::string(std::to_address(lines[extent.first].begin()), std::to_address(lines[extent.last].end()));
    }
    diagnostics.push_back({.code = "grid.double_spaced",
                           .severity = Severity::note,
                           .message = "The blank line after each row is not read as a row of rock.",
                           .source = {extent.first + 1, 1}});
    List rows;
    for (int number = extent.first; number <= extent.last; number += 2) {
        // A listed row starts one column after its opening quote.
        rows.emplace_back(std::string(lines[number])).source = {number, 0};
    }
    return rows;
}

} // namespace

bool looks_like_toml(std::string_view text) {
    const Lines lines(text);
    for (int number = 1; number <= lines.count(); ++number) {
        const std::string_view line = trimmed(lines[number]);
        if (!line.empty() && (is_toml_header(line, next_filled(lines, number)) || is_toml_entry(line))) {
            return true;
        }
    }
    return false;
}

bool looks_like_grid(std::string_view text) {
    if (looks_like_toml(text)) {
        return false;
    }
    const Lines lines(text);
    const Extent extent = extent_of(lines);
    const std::string_view top = trimmed(lines[extent.first]);
    const char32_t wall = repeats_one_glyph(top) && top.front() != '#' ? top.front() : ' ';
    std::int64_t plain = 0;
    std::int64_t all = 0;
    for (int number = extent.first; number <= extent.last; ++number) {
        for (std::string_view rest = lines[number]; !rest.empty();) {
            const char32_t glyph = document::take_character(rest);
            plain += std::u32string_view(U"#.@!+~…█▓■·").find(glyph) != std::u32string_view::npos ? 1 : 0;
            all += std::u32string_view(U" \t,;").find(glyph) == std::u32string_view::npos && glyph != wall ? 1 : 0;
        }
    }
    return plain > 0 && plain * 5 >= all;
}

model::Dungeon read_grid(std::string_view text, const compile::Catalog& catalog, Diagnostics& diagnostics) {
    const Lines lines(text);
    const Extent extent = extent_of(lines);
    model::Dungeon dungeon;
    if (extent.title > 0) {
        const std::string_view title = lines[extent.title];
        dungeon.name = is_prose(title) ? without_heading_marks(title) : without_ornament(title);
        for (int number = extent.title + 1; number < extent.first; ++number) {
            if (is_prose(lines[number])) {
                dungeon.description.append(dungeon.description.empty() ? "" : "\n").append(trimmed(lines[number]));
            }
        }
        diagnostics.push_back({.code = "grid.title",
                               .severity = Severity::note,
                               .message = fmt::format("{} is read as the title, not as a row of the map.",
                                                      document::quoted(dungeon.name)),
                               .source = {extent.title, 1}});
    }
    if (extent.caption > 0) {
        diagnostics.push_back(
            {.code = "grid.caption",
             .message = "This line looks like words below the map, and on a map letters are keys and doors.",
             .advice = "Delete it. For a legend or a second floor, write a sheet.",
             .source = {extent.caption, 1}});
    }
    if (const std::optional<char> separator = separator_of(lines, extent)) {
        throw Refusal(
            {{.code = "grid.separated",
              .message = fmt::format("The grid has {} between its squares.", *separator == ' ' ? "spaces"
                                                                             : *separator == ','
                                                                                 ? "commas, as in a CSV file,"
                                                                                 : "semicolons, as in a CSV file,"),
              .advice = "Take them out, or paste the cells from the spreadsheet, which puts tabs between them.",
              .source = {extent.first, 2}}});
    }
    Value map = map_of(lines, extent, diagnostics);
    map.source = {extent.first, 1};
    dungeon.floors.push_back(Reader(catalog, text, diagnostics).map(map, {}));
    return dungeon;
}

} // namespace lintel::sheet
