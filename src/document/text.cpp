#include "document/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::document {
namespace {

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// How many bytes of printable ASCII and line ends the text starts with.
std::size_t plain_length(std::string_view text) {
    // A game's answers all come through here. A block with no branch in it compiles to vector instructions.
    constexpr std::size_t block = 32;
    const auto is_plain = [](unsigned char byte) { return (byte >= ' ' && byte <= '~') || byte == '\n'; };
    std::size_t length = 0;
    for (; length + block <= text.size(); length += block) {
        unsigned char plain = 0;
        for (std::size_t index = 0; index < block; ++index) {
            plain += is_plain(text[length + index]) ? 1 : 0;
        }
        if (plain < block) {
            break;
        }
    }
    return static_cast<std::size_t>(std::ranges::find_if_not(text.substr(length), is_plain) - text.begin());
}

} // namespace

bool is_control(char32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0) ||
           (character >= 0x202A && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
}

std::string with_controls_escaped(std::string_view text) {
    std::string escaped;
    escaped.reserve(text.size());
    while (!text.empty()) {
        if (const std::size_t plain = plain_length(text); plain > 0) {
            escaped += text.substr(0, plain);
            text.remove_prefix(plain);
            continue;
        }
        const std::string_view before = text;
        const char32_t character = take_character(text);
        if (is_control(character) && character != '\n' && character != '\t') {
            escaped += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character));
        } else {
            escaped += before.substr(0, before.size() - text.size());
        }
    }
    return escaped;
}

std::string describe_character(char32_t character) {
    const auto number = static_cast<std::uint32_t>(character);
    switch (character) {
    case U'\t':
        return "a tab";
    case U' ':
        return "a space";
    case U'"':
        return "a quotation mark";
    case U'\u00A0':
    case U'\u202F':
        return "a no-break space";
    case U'…':
        return "an ellipsis (…)";
    case U'–':
    case U'—':
    case U'−':
        return fmt::format("a long dash ({})", encode_character(character));
    case U'‘':
    case U'’':
    case U'“':
    case U'”':
    case U'„':
    case U'«':
    case U'»':
        return fmt::format("a curly quote ({})", encode_character(character));
    default:
        break;
    }
    const bool invisible = is_control(character) || character == 0xAD || character == 0xFEFF ||
                           (character >= 0xFE00 && character < 0xFE10) || (character >= 0x2000 && character < 0x2010) ||
                           (character >= 0x2028 && character < 0x202F) || (character >= 0x2060 && character < 0x2070);
    return invisible ? fmt::format("an invisible character (U+{:04X})", number)
                     : fmt::format("\"{}\"", encode_character(character));
}

std::string quoted(std::string_view text) {
    constexpr int longest = 60;
    std::string shown = "\"";
    for (int count = 0; count < longest && !text.empty(); ++count) {
        const char32_t character = take_character(text);
        shown += encode_character(is_control(character) ? U' ' : character);
    }
    return shown + (text.empty() ? "\"" : "...\"");
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blank = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blank), text.size()));
    return text.substr(0, text.find_last_not_of(blank) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(text);
    return pieces;
}

SourcePosition position_of(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    return {static_cast<int>(std::ranges::count(before, '\n')) + 1,
            static_cast<int>(std::ssize(line) - std::ranges::count_if(line, continues_character)) + 1};
}

Lines::Lines(std::string_view text) : text_(text), starts_{0} {
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1)) {
        starts_.push_back(static_cast<std::uint32_t>(end + 1));
    }
    starts_.push_back(static_cast<std::uint32_t>(text.size() + 1));
}

std::string_view Lines::operator[](int number) const {
    if (number < 1 || number > count()) {
        return {};
    }
    return text_.substr(starts_[number - 1], starts_[number] - starts_[number - 1] - 1);
}

} // namespace lintel::document
