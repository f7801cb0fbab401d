#include "document/splice.hpp"

#include "document/text.hpp"

#include <algorithm>
#include <optional>

namespace lintel::document {
namespace {

/// Where one line starts in the decoded text and in the file.
struct SavedLine {
    std::size_t in_text = 0;
    std::size_t in_file = 0;
    std::string_view line_end;
};

/// Decoding keeps each line's number, and takes off only what lies round its text. Nothing if it did more than that.
std::optional<std::vector<SavedLine>> saved_lines(std::string_view bytes, std::string_view text) {
    std::vector<SavedLine> lines;
    std::size_t start = 0;
    std::string_view line_end = "\n";
    for (const std::string_view line : split(text, '\n')) {
        const std::size_t end = std::min(bytes.find_first_of("\r\n", start), bytes.size());
        const std::size_t offset = bytes.substr(start, end - start).find(line);
        if (offset == std::string_view::npos) {
            return std::nullopt;
        }
        if (end < bytes.size()) {
            line_end = bytes.substr(end, bytes.substr(end).starts_with("\r\n") ? 2 : 1);
        }
        lines.push_back({static_cast<std::size_t>(line.data() - text.data()), start + offset, line_end});
        start = std::min(end + line_end.size(), bytes.size());
    }
    return lines;
}

} // namespace

std::string spliced(std::string_view text, std::span<const Splice> splices) {
    std::string result;
    std::size_t copied = 0;
    for (const Splice& splice : splices) {
        result.append(text.substr(copied, splice.span.begin - copied)).append(splice.text);
        copied = splice.span.end;
    }
    return result.append(text.substr(copied));
}

std::string spliced_file(std::string_view bytes, std::string_view text, std::span<const Splice> splices) {
    const std::optional<std::vector<SavedLine>> lines = saved_lines(bytes, text);
    if (!lines) {
        return spliced(text, splices);
    }
    const auto line_of = [&](std::size_t offset) -> const SavedLine& {
        return *std::prev(std::ranges::upper_bound(*lines, offset, {}, &SavedLine::in_text));
    };
    const auto in_file = [&](std::size_t offset) { return line_of(offset).in_file + offset - line_of(offset).in_text; };
    std::vector<Splice> moved;
    for (const Splice& splice : splices) {
        Splice& copy = moved.emplace_back(Splice{{in_file(splice.span.begin), in_file(splice.span.end)}, {}});
        const std::string_view line_end = line_of(splice.span.begin).line_end;
        for (const char each : splice.text) {
            copy.text.append(each == '\n' ? line_end : std::string_view(&each, 1));
        }
    }
    return spliced(bytes, moved);
}

} // namespace lintel::document
