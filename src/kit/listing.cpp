#include "kit/listing.hpp"

#include "base/words.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace lintel::kit {
namespace {

/// Finding a column costs the length of its line, and a line of JSON can be the whole file.
constexpr int most_quoted = 200;
/// How many characters of a line are shown on each side of the caret.
constexpr int reach = 72;

/// Columns on a terminal. `wcwidth` knows more, but asks the locale, and a report is the same everywhere.
int columns_of(char32_t code) {
    struct Range {
        char32_t first;
        char32_t last;
        int columns;
    };
    constexpr std::array<Range, 9> ranges{{{0x0300, 0x036F, 0},
                                           {0x200B, 0x200F, 0},
                                           {0x2E80, 0xA4CF, 2},
                                           {0xAC00, 0xD7A3, 2},
                                           {0xF900, 0xFAFF, 2},
                                           {0xFE00, 0xFE0F, 0},
                                           {0xFF01, 0xFF60, 2},
                                           {0x1F300, 0x1FAFF, 2},
                                           {0x20000, 0x3FFFD, 2}}};
    const auto* const range =
        std::ranges::find_if(ranges, [&](Range each) { return code >= each.first && code <= each.last; });
    return range == ranges.end() ? 1 : range->columns;
}

struct Quote {
    std::string text;
    int caret = 0; ///< in terminal columns, from 0
};

Quote quote_around(std::string_view line, int column) {
    Quote quote;
    if (column - 1 > reach) {
        quote = {"...", 3};
    }
    for (int at = 1; !line.empty(); ++at) {
        if (at - column > reach) {
            quote.text += "...";
            break;
        }
        const char32_t code = document::take_character(line);
        if (column - at <= reach) {
            quote.text += document::is_control(code) ? " " : document::encode_character(code);
            quote.caret += at < column ? columns_of(code) : 0;
        }
    }
    return quote;
}

} // namespace

std::string Ink::operator()(Colour colour, std::string_view text) const {
    constexpr std::array<std::string_view, 6> codes{"1", "1;31", "1;32", "1;33", "1;36", "2"};
    return coloured_ ? fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(colour)), text)
                     : std::string(text);
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        if (const char32_t code = document::take_character(text); document::is_control(code)) {
            const auto number = static_cast<unsigned>(code);
            shown += number <= 0xFF ? fmt::format("\\x{:02x}", number) : fmt::format("\\u{:04x}", number);
        } else {
            shown += document::encode_character(code);
        }
    }
    return shown;
}

std::string origin_of(std::string_view file, SourcePosition source) {
    std::string origin = printable(file);
    for (const int number : {source.line, source.column}) {
        if (source && number > 0) {
            origin += fmt::format("{}{}", origin.empty() ? "" : ":", number);
        }
    }
    return origin;
}

std::string summary_of(const Diagnostics& diagnostics) {
    const auto first = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
    if (first == diagnostics.end()) {
        return "Refused.";
    }
    const std::string origin = origin_of(first->file, first->source);
    const auto others = std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity) - 1;
    return fmt::format("{}{}{}{}", origin.empty() ? "" : origin + ": ", first->message,
                       first->advice.empty() ? "" : " " + first->advice,
                       others > 0 ? fmt::format(" ({})", counted(others, "more error")) : "");
}

Listing::Listing(std::string name, std::string_view text) : name_(std::move(name)), lines_(text) {}

std::string Listing::describe(const Diagnostic& diagnostic, Ink ink, const formats::Origins& origins) {
    constexpr std::array colours{Ink::Colour::red, Ink::Colour::yellow, Ink::Colour::cyan};
    const Ink::Colour colour = colours.at(static_cast<std::size_t>(diagnostic.severity));
    const SourcePosition source = diagnostic.source;

    const std::string origin = origin_of(diagnostic.file.empty() ? name_ : diagnostic.file, source);
    std::string text = fmt::format("{} {} {} {}\n", ink(Ink::Colour::bold, origin + ":"),
                                   ink(colour, fmt::format("{}:", name_of(diagnostic.severity))),
                                   printable(diagnostic.message), ink(Ink::Colour::faint, "[" + diagnostic.code + "]"));

    const bool is_here = diagnostic.file.empty() || diagnostic.file == name_;
    if (const auto drawn = diagnostic.place ? origins.at(*diagnostic.place, source) : std::nullopt) {
        const bool needs_floor = drawn->level.empty() && origins.floors.size() > 1;
        text += fmt::format("      = In {}: {}{}.\n", origins.editor,
                            needs_floor ? fmt::format("floor {}, ", diagnostic.place->floor) : "",
                            printable(formats::describe(*drawn)));
    } else if (is_here && source && !lines_[source.line].empty() && quoted_++ < most_quoted) {
        text += excerpt(diagnostic, ink, colour);
    } else if (diagnostic.place) {
        text += fmt::format("      = At {}.\n", lintel::describe(*diagnostic.place));
    }
    if (!diagnostic.advice.empty()) {
        text += fmt::format("      = {}\n", printable(diagnostic.advice));
    }
    return text;
}

std::string Listing::excerpt(const Diagnostic& diagnostic, Ink ink, Ink::Colour colour) const {
    const Quote quote = quote_around(lines_[diagnostic.source.line], std::max(diagnostic.source.column, 1));
    const std::string gutter = fmt::format("{:>5} |", diagnostic.source.line);
    const std::string label = diagnostic.place ? " " + lintel::describe(*diagnostic.place) : "";
    return fmt::format("{} {}\n{} {:{}}{}\n", ink(Ink::Colour::faint, gutter), quote.text,
                       ink(Ink::Colour::faint, std::string(gutter.size() - 1, ' ') + "|"), "", quote.caret,
                       ink(colour, "^" + label));
}

} // namespace lintel::kit
