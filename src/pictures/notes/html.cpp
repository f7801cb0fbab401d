#include "pictures/notes/html.hpp"

#include "pictures/graph.hpp"
#include "pictures/lettering.hpp"
#include "pictures/notes/diagram.hpp"
#include "pictures/plate.hpp"
#include "pictures/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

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
.page { break-before: page; }
.map svg { width: 100%; height: auto; max-height: 250mm; }
@media screen { body { padding: 16px; font-size: 11pt; } .columns { columns: 2 22em; } .paper { display: none; } }
)css";

// What the style above makes of a page, in tenths of a point. A column is as narrow as on A4, and as short as on
// Letter.
constexpr int paper_column_width = 2500;
constexpr int paper_column_height = 7150;
constexpr int paper_header_height = 620;
constexpr int paper_type_size = 90;
constexpr int paper_line_height = 115;
constexpr int diagram_units_per_pixel = 6;

/// It errs on the high side, since the fonts are the reader's.
int height_of(const Article& article) {
    constexpr int indent = 130;
    constexpr int gap = 20;
    const auto lines_in = [](std::string_view text, int width, int size) {
        return static_cast<int>(
            wrapped(text, width, size, Face::regular, paper_column_height / paper_line_height).size());
    };
    int height = 4 * gap + 135 * lines_in(article.title, paper_column_width, 115) +
                 (article.aside.empty() ? 0 : paper_line_height + gap);
    for (const Block& block : article.blocks) {
        if (block.kind == Block::Kind::diagram) {
            height += (article.room->room->bounds.height + 2) * unit * 15 / (2 * diagram_units_per_pixel);
            continue;
        }
        std::string text;
        for (const Span& span : block.spans) {
            text += span.text;
        }
        const bool is_item = block.kind == Block::Kind::item;
        height += paper_line_height *
                  lines_in(text, paper_column_width - indent * (block.depth + (is_item ? 1 : 0)), paper_type_size);
        height += is_item && block.depth == 0 ? 0 : gap;
    }
    return height;
}

/// Browsers cannot be asked for a left-hand page, so the articles are shared out among pages here. There is always one.
std::vector<std::span<const Article>> pages_of(std::span<const Article> articles, int first_taken) {
    std::vector<std::span<const Article>> pages;
    std::size_t first = 0;
    int columns = 1;
    int used = 0;
    for (std::size_t index = 0; index < articles.size(); ++index) {
        const int height = height_of(articles[index]);
        if (used > 0 && used + height > paper_column_height - (pages.empty() ? first_taken : 0)) {
            used = 0;
            if (++columns > 2) {
                pages.push_back(articles.subspan(first, index - first));
                first = index;
                columns = 1;
            }
        }
        used += height;
    }
    pages.push_back(articles.subspan(first));
    return pages;
}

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

std::string columns_of(std::span<const Article> articles, const Chart* chart) {
    const auto diagram = [&](const scene::Room& room) {
        return inline_svg(draw_diagram(*chart, room), "The puzzle", diagram_units_per_pixel);
    };
    std::string out = "<div class=\"columns\">\n";
    for (const Article& article : articles) {
        out +=
            article.title.empty() ? "<article>\n" : fmt::format("<article>\n<h2>{}</h2>\n", xml_escaped(article.title));
        out += html_of(article, diagram) + "</article>\n";
    }
    return out + "</div>\n";
}

/// `classes` has "paper" for a page that a screen leaves out.
std::string on_new_page(const std::string& content, std::string_view classes = "page") {
    return fmt::format("<div class=\"{}\">\n{}</div>\n", classes, content);
}

/// It takes an odd number of pages, so that the first map falls on a left-hand one.
std::string front_of(const Notes& notes) {
    if (notes.floors.empty()) {
        return columns_of(notes.front, nullptr);
    }
    const std::vector<std::span<const Article>> pages = pages_of(notes.front, paper_header_height);
    std::string out = columns_of(pages.front(), nullptr);
    for (const std::span<const Article> page : std::span(pages).subspan(1)) {
        out += on_new_page(columns_of(page, nullptr));
    }
    return out +
           (pages.size() % 2 == 0 ? on_new_page("<p class=\"aside\">For your own notes</p>\n", "page paper") : "");
}

std::string spreads_of(const Chapter& chapter, const std::string& map) {
    const std::vector<std::span<const Article>> pages = chapter.articles.size() <= most_facing_entries
                                                            ? pages_of(chapter.articles, 0)
                                                            : std::vector{std::span<const Article>(chapter.articles)};
    std::string out;
    for (const std::span<const Article> page : pages) {
        out += on_new_page(map, out.empty() ? "page map" : "page map paper");
        out += page.empty() ? "" : on_new_page(columns_of(page, chapter.chart));
    }
    return out;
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
        out += front_of(notes);
    }
    for (const Chapter& chapter : notes.floors) {
        Drawing plate =
            view.player ? draw_plate(atlas, *chapter.chart, finish) : draw_facing_plate(atlas, *chapter.chart, finish);
        out += spreads_of(chapter, inline_svg(std::move(plate), Atlas::heading(chapter.chart->floor()), 4));
    }
    out += notes.back.empty() ? "" : on_new_page(columns_of(notes.back, nullptr));
    return out + "</body>\n</html>\n";
}

} // namespace lintel::pictures
