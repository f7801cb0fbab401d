#include "document/toml_strings.hpp"

#include "document/text.hpp"
#include "document/toml.hpp"

#include <algorithm>

namespace lintel::document {
namespace {

/// A point between two characters of a string, in its written body and in its value.
struct Boundary {
    std::size_t written = 0;
    std::size_t value = 0;
};

std::vector<Boundary> boundaries_in(std::string_view body, bool has_escapes) {
    std::vector<Boundary> boundaries{{}};
    for (std::string_view rest = body; !rest.empty();) {
        std::size_t length = 1;
        if (!has_escapes || rest.front() != '\\') {
            length = encode_character(take_character(rest)).size();
        } else if (rest[1] == 'u' || rest[1] == 'U') {
            const std::size_t digits = rest[1] == 'u' ? 4 : 8;
            const auto character = static_cast<char32_t>(std::stoul(std::string(rest.substr(2, digits)), nullptr, 16));
            length = encode_character(character).size();
            rest.remove_prefix(2 + digits);
        } else if (rest[1] <= ' ') { // a backslash at a line's end swallows the blanks after it
            length = 0;
            rest.remove_prefix(std::min(rest.find_first_not_of(" \t\n", 1), rest.size()));
        } else {
            rest.remove_prefix(2);
        }
        boundaries.push_back({body.size() - rest.size(), boundaries.back().value + length});
    }
    return boundaries;
}

std::string with_escapes(std::string_view text, bool keeps_line_ends) {
    std::string escaped;
    for (const std::string_view line : split(text, '\n')) {
        const std::string printed = print_toml_value(line);
        escaped.append(line.data() == text.data() ? "" : keeps_line_ends ? "\n" : "\\n");
        escaped.append(printed, 1, printed.size() - 2);
    }
    return escaped;
}

bool string_holds(const std::string& written, std::string_view text) {
    try {
        return parse_toml("text = " + written)["text"].text() == text;
    } catch (const Refusal&) {
        return false;
    }
}

} // namespace

std::string rewrite_toml_string(std::string_view written, std::string_view before, std::string_view after) {
    const bool has_escapes = written.front() == '"';
    const bool was_long = written.starts_with(std::string(3, written.front()));
    const std::size_t quotes = was_long ? 3 : 1;
    const std::size_t opening = quotes + (written[quotes] == '\n' ? 1 : 0);
    const std::string_view body = written.substr(opening, written.size() - quotes - opening);

    const bool gains_lines = before.find('\n') == std::string_view::npos && after.find('\n') != std::string_view::npos;
    const bool is_long = was_long || gains_lines;
    const bool opens_alone = is_long && (!was_long || opening > quotes || after.starts_with('\n'));
    const auto enclosed = [&](char quote, std::string_view content) {
        const std::string marks(is_long ? 3 : 1, quote);
        return (marks + (opens_alone ? "\n" : "")).append(content) + marks;
    };

    const auto shared_start = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    const auto shared_end = std::min(
        static_cast<std::size_t>(std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first -
                                 before.rbegin()),
        std::min(before.size(), after.size()) - shared_start);
    const std::vector<Boundary> boundaries = boundaries_in(body, has_escapes);
    const auto first = std::prev(std::ranges::upper_bound(boundaries, shared_start, {}, &Boundary::value));
    const auto last =
        std::ranges::lower_bound(first, boundaries.end(), before.size() - shared_end, {}, &Boundary::value);
    const std::string_view middle =
        after.substr(first->value, after.size() - (before.size() - last->value) - first->value);

    for (const std::string& spelled : {std::string(middle), with_escapes(middle, is_long)}) {
        const std::string content =
            std::string(body.substr(0, first->written)).append(spelled).append(body.substr(last->written));
        if (std::string candidate = enclosed(written.front(), content); string_holds(candidate, after)) {
            return candidate;
        }
    }
    return enclosed('"', with_escapes(after, is_long));
}

} // namespace lintel::document
