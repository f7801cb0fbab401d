#include "pictures/lettering.hpp"

#include "document/text.hpp"

#include <algorithm>
#include <array>

namespace lintel::pictures {
namespace {

struct Character {
    char32_t code = 0;
    std::size_t bytes = 0;
};

Character first_character(std::string_view text) {
    std::string_view rest = text;
    const char32_t code = document::take_character(rest);
    return {code, text.size() - rest.size()};
}

bool is_white_space(char32_t code) {
    return code == ' ' || (code >= '\t' && code <= '\r') || code == 0x2028 || code == 0x2029;
}

bool is_unprintable(char32_t code) {
    return document::is_control(code) || (code >= document::replacement_character && code <= 0xFFFF);
}

/// In hundredths of the size.
int advance_of(char32_t code, Face face) {
    const auto among = [code](std::u32string_view set) { return set.find(code) != std::u32string_view::npos; };
    int advance = 57;
    if ((code >= 0x300 && code < 0x370) || (code >= 0x200B && code <= 0x200F) || (code >= 0xFE00 && code <= 0xFE0F)) {
        advance = 0;
    } else if (code >= 0x1F000) {
        advance = 125;
    } else if (code >= 0x2020 || among(U"mwMW@%\u2014")) {
        advance = 100;
    } else if (among(U" iIjl.,:;'!|()")) {
        advance = 31;
    } else if (among(U"frst-")) {
        advance = 41;
    } else if ((code >= 'A' && code <= 'Z') || code >= 0x370 || code == '&') {
        advance = 73;
    }
    return face == Face::bold || face == Face::tag ? advance * 108 / 100 : advance;
}

/// How many bytes of the text fit, which is at least one character.
std::size_t fitting(std::string_view text, int width, int size, Face face) {
    std::size_t end = 0;
    for (std::int64_t used = 0; end < text.size();) {
        const Character next = first_character(text.substr(end));
        used += std::int64_t{advance_of(next.code, face)} * size;
        // Combining marks take no room, so the bytes are bounded too.
        if (end > 0 && (used > std::int64_t{width} * 100 || end > 1000)) {
            break;
        }
        end += next.bytes;
    }
    return end;
}

} // namespace

std::string printable(std::string_view text) {
    std::string clean;
    while (!text.empty()) {
        const Character next = first_character(text);
        if (is_white_space(next.code)) {
            clean += clean.empty() || clean.back() == ' ' ? "" : " ";
        } else {
            clean += is_unprintable(next.code) ? "\uFFFD" : text.substr(0, next.bytes);
        }
        text.remove_prefix(next.bytes);
    }
    if (clean.ends_with(' ')) {
        clean.pop_back();
    }
    return clean;
}

std::string_view families_of(Face face) {
    return face == Face::tag ? "Helvetica,Arial,Nimbus Sans,sans-serif"
                             : "Palatino,Palatino Linotype,P052,Georgia,serif";
}

int width_of(std::string_view text, int size, Face face) {
    std::int64_t hundredths = 0;
    while (!text.empty()) {
        const Character next = first_character(text);
        hundredths += advance_of(next.code, face);
        text.remove_prefix(next.bytes);
    }
    return static_cast<int>(hundredths * size / 100);
}

std::vector<std::string> wrapped(std::string_view text, int width, int size, Face face, int most) {
    const std::string clean = printable(text);
    std::vector<std::string> lines;
    for (std::string_view rest = clean; !rest.empty();) {
        std::size_t end = fitting(rest, width, size, face);
        if (end < rest.size() && static_cast<int>(lines.size()) + 1 >= most) {
            lines.push_back(std::string(rest.substr(0, fitting(rest, width - size, size, face))) + "\u2026");
            break;
        }
        if (const std::size_t space = rest.rfind(' ', end); end < rest.size() && space != std::string_view::npos) {
            end = space;
        }
        lines.emplace_back(rest.substr(0, end));
        rest.remove_prefix(end < rest.size() && rest[end] == ' ' ? end + 1 : end);
    }
    return lines;
}

} // namespace lintel::pictures
