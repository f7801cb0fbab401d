#include "sheet/prose.hpp"

#include "document/text.hpp"

#include <algorithm>

namespace lintel::sheet {

using document::trimmed;

bool is_letter(char each) {
    return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
}

bool is_digit(char each) {
    return each >= '0' && each <= '9';
}

std::string_view without_heading_marks(std::string_view line) {
    line = trimmed(line);
    const std::size_t marks = line.find_first_not_of('#');
    return marks <= 6 && line[marks] == ' ' && !line.ends_with('#') ? trimmed(line.substr(marks)) : line;
}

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

bool is_walled(std::string_view line) {
    return line.find('#') != std::string_view::npos && line.find_first_not_of("# \t") == std::string_view::npos;
}

std::string_view without_ornament(std::string_view line) {
    constexpr std::string_view ornament = " \t#=-*_~/<>[]";
    line.remove_prefix(std::min(line.find_first_not_of(ornament), line.size()));
    return line.substr(0, line.find_last_not_of(ornament) + 1);
}

} // namespace lintel::sheet
