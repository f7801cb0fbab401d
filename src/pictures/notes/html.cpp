#include "pictures/notes/html.hpp"

#include "pictures/graph.hpp"
#include "pictures/lettering.hpp"
#include "pictures/notes/diagram.hpp"
#include "pictures/plate.hpp"
#include "pictures/svg.hpp"

#include <fmt/format.h>

namespace lintel::pictures {
namespace {

constexpr std::string_view booklet_style = R"css(
@page { margin: 13mm; }
body { max-width: 190mm; margin: 0 auto; color: #221e1b; background: #fff; font-size: 9pt; line-height: 1.27; }
h1 { margin: 0; font-size: 26pt; }
h2 { margin: 0; font-size: 10.5pt; color: var(--accent); }
header { margin-bottom: 8pt; border-bottom: 1.5pt solid var(--accent); }
p, ul, ol { margin: 2pt 0; }
ul, ol { padding-left: 13pt; }
.aside { margin-top: 0; color: #6a625a; }
.columns { columns: 2; column-gap: 7mm; overflow-wrap: anywhere; }
article { break-inside: avoid; padding-bottom: 7pt; }
svg { display: block; margin: 0 auto; }
article svg { max-width: 100%; height: auto; }
.map { break-before: left; break-after: page; }
.map svg { width: 100%; height: auto; max-height: 250mm; }
.back { break-before: page; }
@media screen { body { padding: 16px; font-size: 11pt; } .columns { columns: 2 22em; } }
)css";

std::string html_line(const std::vector<Span>& spans) {
    std::string line;
    for (const Span& span : spans) {
        const std::string text = span.italic ? "<em>" + xml_escaped(span.text) + "</em>" : xml_escaped(span.text);
        line += span.bold ? "<strong>" + text + "</strong>" : text;
    }
    return line;
}

std::string inline_svg(Drawing drawing, const std::string& title, int units_per_pixel) {
    Poster poster{title, {drawing.frame.width, drawing.frame.height}};
    poster.drawings.push_back({std::move(drawing)});
    return svg_of(poster, units_per_pixel);
}

std::string columns_of(const std::vector<Article>& articles, const Chart* chart) {
    const auto diagram = [&](const scene::Room& room) {
        return inline_svg(draw_diagram(*chart, room), "The puzzle", 6);
    };
    std::string out = "<div class=\"columns\">\n";
    for (const Article& article : articles) {
        out +=
            article.title.empty() ? "<article>\n" : fmt::format("<article>\n<h2>{}</h2>\n", xml_escaped(article.title));
        out += html_of(article, diagram) + "</article>\n";
    }
    return out + "</div>\n";
}

} // namespace

std::string html_of(const Article& article, const std::function<std::string(const scene::Room&)>& diagram) {
    std::string out =
        article.aside.empty() ? "" : fmt::format("<p class=\"aside\"><em>{}</em></p>\n", xml_escaped(article.aside));
    std::vector<std::string_view> lists; // those that are open, each with an open item
    const auto close_down_to = [&](std::size_t depth) {
        for (; lists.size() > depth; lists.pop_back()) {
            out += fmt::format("</li></{}>\n", lists.back());
        }
    };
    for (const Block& block : article.blocks) {
        const auto depth = static_cast<std::size_t>(block.depth);
        if (block.kind != Block::Kind::item) {
            close_down_to(depth);
            out += block.kind == Block::Kind::diagram ? diagram(*article.room->room)
                                                      : "<p>" + html_line(block.spans) + "</p>\n";
            continue;
        }
        const std::string_view list = block.number > 0 ? "ol" : "ul";
        close_down_to(lists.size() > depth && lists[depth] == list ? depth + 1 : depth);
        if (lists.size() > depth) {
            out += "</li>\n";
        } else {
            out += block.number > 1 ? fmt::format("<ol start=\"{}\">", block.number) : fmt::format("<{}>", list);
            lists.push_back(list);
        }
        out += "<li>" + html_line(block.spans);
    }
    close_down_to(0);
    return out;
}

std::string booklet(const scene::Scene& scene, const View& view) {
    const Atlas atlas(scene, view);
    const Notes notes = notes_of(atlas);
    const Finish finish = finish_for(atlas);
    std::string out =
        fmt::format("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
                    "<meta name=\"viewport\" content=\"width=device-width\"/>\n<title>{0}</title>\n"
                    "<style>\nbody {{ --accent: #{1:06x}; font-family: {2}; }}{3}</style>\n</head>\n<body>\n",
                    xml_escaped(notes.title), tints_of(scene).heading.rgb, families_of(Face::regular), booklet_style);
    if (!view.player) {
        out += fmt::format("<header><h1>{}</h1><p class=\"aside\"><em>{}</em></p></header>\n", xml_escaped(notes.title),
                           xml_escaped(notes.subtitle));
        out += scene.is_graph() ? "<div>\n" + inline_svg(draw_graph(atlas), notes.title, 4) + "</div>\n" : "";
        out += columns_of(notes.front, nullptr);
    }
    for (const Chapter& chapter : notes.floors) {
        const std::string map =
            inline_svg(draw_plate(atlas, *chapter.chart, finish), Atlas::heading(chapter.chart->floor()), 4);
        out +=
            fmt::format("<div class=\"map\"{}>\n{}</div>\n", view.player ? " style=\"break-before: auto\"" : "", map);
        out += chapter.articles.empty() ? "" : columns_of(chapter.articles, chapter.chart);
    }
    out += notes.back.empty() ? "" : "<div class=\"back\">\n" + columns_of(notes.back, nullptr) + "</div>\n";
    return out + "</body>\n</html>\n";
}

} // namespace lintel::pictures
