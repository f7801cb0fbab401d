#include "pictures/notes/document.hpp"
#include "pictures/pictures.hpp"
#include "pictures/text.hpp"

#include <fmt/format.h>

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

std::string markdown_line(const std::vector<Span>& spans) {
    std::string line;
    for (const Span& span : spans) {
        std::string text = markdown_escaped(span.text);
        // A marker must touch its words.
        if (const std::size_t first = text.find_first_not_of(' '); first != std::string::npos) {
            const std::string marker((span.bold ? 2 : 0) + (span.italic ? 1 : 0), '*');
            text.insert(text.find_last_not_of(' ') + 1, marker);
            text.insert(first, marker);
        }
        line += text;
    }
    // At the start of a line, "-", "+", "=" and "1." are markup too.
    const std::size_t first = line.find_first_not_of("0123456789");
    if (first != std::string::npos &&
        std::string_view(first == 0 ? "-+=" : ".)").find(line[first]) != std::string_view::npos) {
        line.insert(first, 1, '\\');
    }
    return line;
}

/// No line of a map starts with a backtick, and one indented by four spaces closes no fence.
std::string fenced(const std::string& map) {
    return "\n```text\n" + map + "```\n";
}

std::string markdown_of(const Article& article, std::string_view heading, const Chart* chart) {
    std::string out = article.title.empty() ? "" : fmt::format("\n{} {}\n", heading, markdown_escaped(article.title));
    out += article.aside.empty() ? "" : fmt::format("\n*{}*\n", markdown_escaped(article.aside));
    std::vector<std::size_t> indents{0}; // at which the blocks of each depth start
    bool after_item = false;
    for (const Block& block : article.blocks) {
        if (block.kind == Block::Kind::diagram) {
            out += fenced(text_diagram(*chart, *article.room->room));
            continue;
        }
        const bool is_item = block.kind == Block::Kind::item;
        const std::string marker = !is_item ? "" : block.number > 0 ? fmt::format("{}. ", block.number) : "- ";
        indents.resize(block.depth + 1, indents.back());
        out += fmt::format("{}{}{}{}\n", is_item && after_item ? "" : "\n", std::string(indents.back(), ' '), marker,
                           markdown_line(block.spans));
        indents.push_back(indents.back() + marker.size());
        after_item = is_item;
    }
    return out;
}

} // namespace

std::string markdown(const scene::Scene& scene, const View& view) {
    const Atlas atlas(scene, view);
    const Notes notes = notes_of(atlas);
    std::string out = fmt::format("# {}\n\n*{}*\n", markdown_escaped(notes.title), markdown_escaped(notes.subtitle));
    for (const Article& article : notes.front) {
        out += markdown_of(article, "##", nullptr);
    }
    for (const Chapter& chapter : notes.floors) {
        out += fmt::format("\n## {}\n", markdown_escaped(Atlas::heading(chapter.chart->floor())));
        out += fenced(text_map(atlas, *chapter.chart));
        for (const Article& article : chapter.articles) {
            out += markdown_of(article, "###", chapter.chart);
        }
    }
    for (const Article& article : notes.back) {
        out += markdown_of(article, "##", nullptr);
    }
    return out;
}

} // namespace lintel::pictures
