#include "document/text.hpp"
#include "pictures/lettering.hpp"
#include "pictures/notes/document.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace lintel::pictures {
namespace {

bool is_in_word(char letter) {
    return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           static_cast<unsigned char>(letter) >= 0x80;
}

/// Splits a printable line at `**bold**` and `*italic*`, or the same with underscores.
class EmphasisReader {
public:
    explicit EmphasisReader(std::string_view line) : line_(line) {
        for (Marker& marker : markers_) {
            for (std::size_t at = line.find(marker.text); at != std::string_view::npos;
                 at = line.find(marker.text, at + 1)) {
                marker.last_close = can_close(marker, at) ? at : marker.last_close;
            }
        }
    }

    std::vector<Span> read() && {
        for (std::size_t at = 0; at < line_.size();) {
            if (const std::size_t length = take_marker(at); length > 0) {
                at += length;
                continue;
            }
            at += line_[at] == '\\' && line_.find_first_of("\\*_-+.", at + 1) == at + 1 ? 1 : 0;
            const bool bold = markers_[0].is_open || markers_[1].is_open;
            const bool italic = markers_[2].is_open || markers_[3].is_open;
            if (spans_.empty() || spans_.back().bold != bold || spans_.back().italic != italic) {
                spans_.push_back({{}, bold, italic});
            }
            spans_.back().text += line_[at++];
        }
        return std::move(spans_);
    }

private:
    struct Marker {
        std::string_view text;
        std::size_t last_close = 0;
        bool is_open = false;
    };

    char before(std::size_t at) const { return at > 0 ? line_[at - 1] : ' '; }
    char after(const Marker& marker, std::size_t at) const {
        return at + marker.text.size() < line_.size() ? line_[at + marker.text.size()] : ' ';
    }

    // No marker counts within a word, so "2*3*4" and "old_iron_key" stay as they are.
    bool can_close(const Marker& marker, std::size_t at) const {
        return before(at) != ' ' && before(at) != '\\' && !is_in_word(after(marker, at));
    }
    bool can_open(const Marker& marker, std::size_t at) const {
        return !is_in_word(before(at)) && after(marker, at) != ' ' && marker.last_close > at + marker.text.size();
    }

    std::size_t take_marker(std::size_t at) {
        for (Marker& marker : markers_) {
            if (line_.substr(at).starts_with(marker.text) &&
                (marker.is_open ? can_close(marker, at) : can_open(marker, at))) {
                marker.is_open = !marker.is_open;
                return marker.text.size();
            }
        }
        return 0;
    }

    std::string_view line_;
    std::array<Marker, 4> markers_{{{"**"}, {"__"}, {"*"}, {"_"}}};
    std::vector<Span> spans_;
};

/// If a line starts an item, takes its marker off and gives its number, which is 0 for a bullet.
std::optional<int> take_list_marker(std::string_view& line) {
    const std::size_t digits = line.find_first_not_of("0123456789");
    const std::string_view signs = digits == 0 ? "-*+" : ".)";
    if (digits > 4 || signs.find(line[digits]) == std::string_view::npos || !line.substr(digits + 1).starts_with(' ')) {
        return std::nullopt;
    }
    const int number = digits == 0 ? 0 : std::stoi(std::string(line.substr(0, digits)));
    line.remove_prefix(digits + 2);
    return number;
}

std::vector<Block> blocks_in(std::string_view markdown) {
    constexpr std::size_t deepest = 3;
    std::vector<std::pair<Block, std::string>> found;
    std::vector<std::size_t> indents; // of the items that are open
    bool after_blank = true;
    while (!markdown.empty()) {
        const std::string_view whole = markdown.substr(0, markdown.find('\n'));
        markdown.remove_prefix(std::min(whole.size() + 1, markdown.size()));
        std::string_view line = document::trimmed(whole);
        const std::size_t indent = whole.find_first_not_of(" \t");
        const bool is_blank = printable(line).empty();
        const std::optional<int> number = take_list_marker(line);
        if (number || (after_blank && !is_blank)) {
            std::erase_if(indents, [&](std::size_t open) { return open >= indent; });
            found.emplace_back(Block{number ? Block::Kind::item : Block::Kind::paragraph,
                                     static_cast<int>(indents.size()), number.value_or(0)},
                               "");
        }
        if (number && indents.size() < deepest) {
            indents.push_back(indent);
        }
        if (!is_blank) {
            found.back().second.append(line).append(" ");
        }
        after_blank = is_blank;
    }
    std::vector<Block> blocks;
    for (auto& [block, text] : found) {
        block.spans = EmphasisReader(printable(text)).read();
        blocks.push_back(std::move(block));
    }
    return blocks;
}

} // namespace

Block& Block::add_span(Span span) {
    span.text = printable(span.text);
    if (span.text.empty()) {
        return *this;
    }
    if (!spans.empty() && span.text.find_first_of(".,:;") != 0) {
        spans.push_back({" "});
    }
    spans.push_back(std::move(span));
    return *this;
}

void Article::add_prose(std::string_view markdown) {
    std::ranges::move(blocks_in(markdown), std::back_inserter(blocks));
}

void Article::continue_with(std::string_view markdown) {
    const int depth = blocks.back().depth + (blocks.back().kind == Block::Kind::item ? 1 : 0);
    bool is_first = true;
    for (Block& block : blocks_in(markdown)) {
        if (std::exchange(is_first, false) && block.kind == Block::Kind::paragraph) {
            std::vector<Span>& spans = blocks.back().spans;
            if (!spans.empty()) {
                spans.push_back({" "});
            }
            std::ranges::move(block.spans, std::back_inserter(spans));
        } else {
            block.depth += depth;
            blocks.push_back(std::move(block));
        }
    }
}

} // namespace lintel::pictures
