#include "document/text.hpp"

#include "base/limits.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lintel::document {
namespace {

using namespace std::string_view_literals;

[[noreturn]] void refuse_file(std::string code, std::string message, std::string advice, SourcePosition source = {}) {
    throw Refusal(
        {{.code = std::move(code), .message = std::move(message), .advice = std::move(advice), .source = source}});
}

/// Files that people hand over by mistake.
void refuse_if_not_text(std::string_view bytes) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> signatures{{
        {"\x89PNG", "a PNG picture"},
        {"\xFF\xD8\xFF", "a JPEG picture"},
        {"GIF89a", "a GIF picture"},
        {"%PDF-", "a PDF document"},
        {"PK\x03\x04", "a ZIP archive, or a document from a word processor or spreadsheet"},
        {"\xD0\xCF\x11\xE0", "a document from a word processor or spreadsheet"},
        {"\x1F\x8B", "a gzip archive"},
        {"{\\rtf", "rich text (RTF)"},
    }};
    for (const auto& [signature, kind] : signatures) {
        if (bytes.starts_with(signature)) {
            refuse_file("file.not_text", fmt::format("This looks like {}, not plain text.", kind),
                        "Give a plain text file.");
        }
    }
}

struct WideEncoding {
    std::size_t unit_bytes = 0;
    bool big_endian = false;
};

/// Without a byte-order mark, UTF-16 shows in the zero halves of its first ASCII characters.
std::optional<WideEncoding> wide_encoding_of(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        return WideEncoding{4, bytes[0] == 0};
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return WideEncoding{2, bytes[0] == '\xFE'};
    }
    const auto zero = [&](std::size_t index) { return bytes[index] == 0; };
    if (bytes.size() >= 4 && zero(0) != zero(1) && zero(0) == zero(2) && zero(1) == zero(3)) {
        return WideEncoding{2, zero(0)};
    }
    return std::nullopt;
}

std::string narrowed(std::string_view bytes, WideEncoding encoding) {
    std::string text;
    const auto refuse = [&] {
        refuse_file("file.encoding",
                    fmt::format("This is UTF-{} text that is damaged or cut short.", encoding.unit_bytes * 8),
                    "Save the file again, as UTF-8.", position_of(text, text.size()));
    };
    const auto take_unit = [&] {
        if (bytes.size() < encoding.unit_bytes) {
            refuse();
        }
        char32_t unit = 0;
        for (std::size_t index = 0; index < encoding.unit_bytes; ++index) {
            const char byte = bytes[encoding.big_endian ? index : encoding.unit_bytes - 1 - index];
            unit = unit << 8U | static_cast<unsigned char>(byte);
        }
        bytes.remove_prefix(encoding.unit_bytes);
        return unit;
    };
    while (!bytes.empty()) {
        char32_t character = take_unit();
        if (character >= 0xD800 && character < 0xDC00) {
            const char32_t low = take_unit();
            if (low >= 0xDC00 && low < 0xE000) {
                character = 0x10000 + ((character - 0xD800) << 10U) + (low - 0xDC00);
            }
        }
        if (character > 0x10FFFF || (character >= 0xD800 && character < 0xE000)) {
            refuse();
        }
        text += encode_character(character);
    }
    return text;
}

std::string with_plain_line_ends(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t end = text.find('\r'); end != std::string_view::npos; end = text.find('\r')) {
        plain.append(text.substr(0, end));
        text.remove_prefix(end + 1);
        // A file that was converted twice ends its lines with \r\r\n.
        if (!text.starts_with('\n') && !text.starts_with("\r\n")) {
            plain += '\n';
        }
    }
    return plain.append(text);
}

/// Notes programs and mainframes end lines with these. In a file that has other line ends, or in JSON or XML that is
/// all on one line, they are somebody's text.
std::string without_unicode_line_ends(std::string text) {
    const std::string_view content = trimmed(text);
    if (content.find('\n') != std::string_view::npos || content.starts_with('{') || content.starts_with('<')) {
        return text;
    }
    std::string plain;
    for (std::string_view rest = text; !rest.empty();) {
        const char32_t character = take_character(rest);
        plain += encode_character(character == 0x85 || character == 0x2028 || character == 0x2029 ? U'\n' : character);
    }
    return plain;
}

void require_utf8(std::string_view text) {
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
        refuse_file("file.not_text", "This is not plain text: it holds a zero byte.", "Give a plain text file.",
                    position_of(text, zero));
    }
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t offset = text.size() - rest.size();
        if (take_character(rest) == replacement_character && text.size() - rest.size() == offset + 1) {
            refuse_file("file.encoding",
                        fmt::format("The encoding is not UTF-8: the byte 0x{:02X} may be a letter in Windows-1252 or "
                                    "another older encoding.",
                                    static_cast<unsigned char>(text[offset])),
                        "Save the file as UTF-8.", position_of(text, offset));
        }
    }
}

/// The line that opens a Markdown code block, or 0. Prose may come before it, but nothing that could be data: a
/// sheet's description may hold a code block of its own.
int opening_fence(const Lines& lines, bool tildes_are_a_fence) {
    for (int number = 1; number <= lines.count(); ++number) {
        const std::string_view line = trimmed(lines[number]);
        if (line.starts_with("```") || (tildes_are_a_fence && line.starts_with("~~~"))) {
            return number;
        }
        if (line.find_first_of("={<") != std::string_view::npos) {
            break;
        }
    }
    return 0;
}

/// Blanks all that lies outside the fence, and keeps its line ends.
std::string unfenced(std::string text) {
    // In a plain grid, ~~~ is water.
    const bool tildes = text.find("~~~") != std::string::npos &&
                        (text.find("[floor]") != std::string::npos || text.starts_with("~~~text"));
    if (!tildes && text.find("```") == std::string::npos) {
        return text;
    }
    const Lines lines(text);
    const int opening = opening_fence(lines, tildes);
    if (opening == 0) {
        return text;
    }
    const std::string_view mark = trimmed(lines[opening]).substr(0, 3);
    int closing = lines.count();
    while (closing > opening && !(trimmed(lines[closing]).starts_with(mark) &&
                                  trimmed(lines[closing]).find_first_not_of(mark) == std::string_view::npos)) {
        --closing;
    }
    // In chat, the marks may share their lines with the first row and the last.
    const std::string_view after_mark = trimmed(lines[opening]).substr(mark.size());
    std::string inside(opening - 1, '\n');
    inside.append(after_mark.find_first_of("#.@[") == 0 ? after_mark : "") += '\n';
    for (int number = opening + 1; number <= (closing > opening ? closing - 1 : lines.count()); ++number) {
        inside.append(lines[number]) += '\n';
    }
    if (closing == opening && trimmed(inside).ends_with("```")) {
        inside.resize(inside.rfind("```"));
    }
    return inside;
}

} // namespace

std::string decode_text(std::string_view bytes) {
    if (bytes.size() > limits::file_bytes) {
        throw Refusal("limit.file_size",
                      fmt::format("The file is over the limit of {} MiB.", limits::file_bytes >> 20U));
    }
    refuse_if_not_text(bytes);
    std::string narrow;
    if (const auto encoding = wide_encoding_of(bytes)) {
        narrow = narrowed(bytes, *encoding);
        bytes = narrow;
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    while (bytes.starts_with(byte_order_mark)) {
        bytes.remove_prefix(byte_order_mark.size());
    }
    if (bytes.ends_with('\x1A')) { // the end-of-file mark of DOS
        bytes.remove_suffix(1);
    }
    std::string text = with_plain_line_ends(bytes);
    require_utf8(text);
    return unfenced(without_unicode_line_ends(std::move(text)));
}

} // namespace lintel::document
