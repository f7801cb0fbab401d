#include "pictures/notes.hpp"
#include "pictures/pictures.hpp"
#include "pictures/text.hpp"

#include <fmt/core.h>

namespace lintel::pictures {
namespace {

/// Printable text that no dialect takes for markup within a line.
std::string markdown_escaped(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (letter == '<' || letter == '>' || letter == '&') {
            escaped += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : "&amp;";
            continue;
        }
        if (std::string_view("\\`*_[]{}#|~$").find(letter) != std::string_view::npos) {
            escaped += '\\';
        }
        escaped += letter;
    }
    return escaped;
}

/// At the start of a line, "-", "+", "=" and "1." are markup too.
std::string markdown_paragraph(std::string_view text) {
    std::string escaped = markdown_escaped(text);
    const std::size_t first = escaped.find_first_not_of("0123456789");
    if (first != std::string::npos &&
        std::string_view(first == 0 ? "-+=" : ".)").find(escaped[first]) != std::string_view::npos) {
        escaped.insert(first, 1, '\\');
    }
    return escaped;
}

std::string markdown_of(const Block& block) {
    const std::string text = markdown_escaped(block.text);
    switch (block.kind) {
    case Block::Kind::title:
        return "# " + text;
    case Block::Kind::heading:
        return "## " + text;
    case Block::Kind::subheading:
        return "### " + text;
    case Block::Kind::aside:
        return "*" + text + "*";
    case Block::Kind::item:
        return fmt::format("- **{}**{}{}", markdown_escaped(block.lead), text.empty() ? "" : " ", text);
    case Block::Kind::step:
        return block.lead + " " + text;
    case Block::Kind::paragraph:
        break;
    }
    return markdown_paragraph(block.text);
}

} // namespace

std::string markdown(const scene::Scene& scene, const View& view) {
    const Atlas atlas(scene, view);
    std::string out;
    bool in_list = false;
    for (const Block& block : notes(atlas)) {
        const bool listed = block.kind == Block::Kind::item || block.kind == Block::Kind::step;
        out += out.empty() || (listed && in_list) ? "" : "\n";
        out += markdown_of(block) + "\n";
        if (block.chart != nullptr) {
            // No line of the map starts with a backtick, and one indented by four spaces closes no fence.
            out += "\n```text\n" + text_map(atlas, *block.chart) + "```\n";
        }
        in_list = listed;
    }
    return out;
}

} // namespace lintel::pictures
