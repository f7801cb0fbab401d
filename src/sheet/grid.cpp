#include "sheet/reader.hpp"
#include "sheet/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lintel::sheet {
namespace {

using document::Lines;
using document::trimmed;

bool is_letter(char each) {
    return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
}

bool is_digit(char each) {
    return each >= '0' && each <= '9';
}

bool is_key_character(char each) {
    return is_letter(each) || is_digit(each) || each == '_' || each == '-' || each == '.';
}

bool is_toml_header(std::string_view line) {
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

std::string_view without_heading_marks(std::string_view line) {
    line = trimmed(line);
    const std::size_t marks = line.find_first_not_of('#');
    return marks <= 6 && line[marks] == ' ' && !line.ends_with('#') ? trimmed(line.substr(marks)) : line;
}

/// Letters are keys and doors, so words differ from a row of the map only in being mostly letters, and unwalled.
bool is_prose(std::string_view line) {
    line = without_heading_marks(line);
    if (line.substr(std::min<std::size_t>(line.size(), 1)).starts_with(" = ")) { // a line of a legend
        line.remove_prefix(4);
    }
    if (line.empty() || line.front() == '#' || line.back() == '#' || line.find('@') != std::string_view::npos) {
        return false;
    }
    int letters = 0;
    int others = 0;
    while (!line.empty()) {
        const char32_t character = document::take_character(line);
        const auto ascii = static_cast<char>(character);
        const bool is_script = character >= 0xC0 && (character < 0x2000 || character >= 0x3040);
        if (character < 0x80 ? is_letter(ascii) || is_digit(ascii) : is_script) {
            ++letters;
        } else if (character != ' ' && character != '\t') {
            ++others;
        }
    }
    return letters >= 2 && letters > others;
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

bool is_walled(std::string_view line) {
    return line.find('#') != std::string_view::npos && line.find_first_not_of("# \t") == std::string_view::npos;
}

Extent extent_of(const Lines& lines) {
    const auto is_blank = [&](int number) { return trimmed(lines[number]).empty(); };
    Extent extent;
    for (int number = 1; number <= lines.count(); ++number) {
        // One word just above a row with no walls is more likely a row itself.
        const std::string_view next = lines[number + 1];
        const bool stands_apart = trimmed(lines[number]).find(' ') != std::string_view::npos || is_blank(number + 1) ||
                                  next.find('#') != std::string_view::npos || is_underline(next) || is_prose(next);
        if (is_prose(lines[number]) && stands_apart) {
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

} // namespace

bool looks_like_toml(std::string_view text) {
    const Lines lines(text);
    for (int number = 1; number <= lines.count(); ++number) {
        const std::string_view line = trimmed(lines[number]);
        if (is_toml_header(line) || is_toml_entry(line)) {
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
    std::int64_t plain = 0;
    std::int64_t all = 0;
    for (int number = extent.first; number <= extent.last; ++number) {
        for (std::string_view rest = lines[number]; !rest.empty();) {
            const char32_t glyph = document::take_character(rest);
            plain += std::u32string_view(U"#.@!+~…").find(glyph) != std::u32string_view::npos ? 1 : 0;
            all += std::u32string_view(U" \t,;").find(glyph) == std::u32string_view::npos ? 1 : 0;
        }
    }
    return plain > 0 && plain * 5 >= all;
}

model::Dungeon read_grid(std::string_view text, const compile::Catalog& catalog, Diagnostics& diagnostics) {
    const Lines lines(text);
    const Extent extent = extent_of(lines);
    model::Dungeon dungeon;
    if (extent.title > 0) {
        dungeon.name = without_heading_marks(lines[extent.title]);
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
    Value map = List{};
    if (extent.last >= extent.first) {
        map = std::string(std::to_address(lines[extent.first].begin()), std::to_address(lines[extent.last].end()));
    }
    map.source = {extent.first, 1};
    dungeon.floors.push_back(Reader(catalog, text, diagnostics).map(map, {}));
    return dungeon;
}

} // namespace lintel::sheet
