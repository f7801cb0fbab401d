#include "pictures/plate.hpp"
#include "print/columns.hpp"
#include "print/page.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::print {
namespace {

constexpr std::size_t most_rooms_on_a_page = 15;
constexpr double page_margin = 20;
constexpr double page_gutter = 9;
constexpr double page_title_height = 36;

/// The maps stand side by side at the top right, over some of the columns.
struct PageLayout {
    double type_size = 0;
    int columns = 0;
    int columns_under_maps = 0;
};

/// From the easiest to read to the tightest.
constexpr auto page_layouts = std::to_array<PageLayout>({{9, 3, 2},
                                                         {8, 3, 2},
                                                         {7.5, 3, 2},
                                                         {7, 3, 2},
                                                         {6.5, 3, 2},
                                                         {6.5, 4, 2},
                                                         {6.25, 4, 2},
                                                         {6, 4, 2},
                                                         {5.75, 4, 2},
                                                         {5.5, 4, 2},
                                                         {5.25, 4, 2},
                                                         {5, 4, 2}});

void require_few_rooms(const pictures::Atlas& atlas) {
    std::size_t rooms = 0;
    for (const pictures::Chart& chart : atlas.charts()) {
        rooms += chart.rooms.size();
    }
    if (rooms > most_rooms_on_a_page) {
        throw Refusal(
            {{.code = "limit.one_page",
              .message = fmt::format("One page holds up to {} rooms, and this has {}.", most_rooms_on_a_page, rooms),
              .advice = "Choose one floor with --floor, or generate with --floors 1 --set rooms=12."}});
    }
}

} // namespace

std::string one_page(const scene::Scene& scene, const pictures::View& view, Paper paper) {
    const pictures::Atlas atlas(scene, view);
    require_few_rooms(atlas);
    pictures::Notes notes = pictures::notes_of(atlas, pictures::Extent::brief);
    const pictures::Colour heading = pictures::tints_of(atlas.scene()).heading;
    const Area page = page_of(paper);
    const Area body{page_margin, page_margin + page_title_height, page.width - 2 * page_margin,
                    page.height - 2 * page_margin - page_title_height};
    std::vector<pictures::Drawing> maps;
    for (pictures::Chapter& chapter : notes.floors) {
        maps.push_back(pictures::draw_inset(atlas, *chapter.chart, pictures::finish_for(atlas)));
        if (notes.floors.size() > 1 && !chapter.articles.empty()) {
            std::string& title = chapter.articles.front().title;
            title = fmt::format("Floor {}. {}", chapter.chart->floor().number, title);
        }
    }

    Canvas canvas = Canvas::document(shortened(atlas.title()));
    canvas.begin_page(page.width, page.height);
    add_title(canvas, notes, {body.x, page_margin, body.width, page_title_height}, heading);
    for (const PageLayout& layout : page_layouts) {
        std::vector<Area> columns = columns_in(body, layout.columns, page_gutter);
        const Type type{layout.type_size, columns.front().width, heading};
        std::vector<Row> rows = set_articles(canvas, notes.front, nullptr, type);
        for (const pictures::Chapter& chapter : notes.floors) {
            std::ranges::move(set_articles(canvas, chapter.articles, chapter.chart, type), std::back_inserter(rows));
        }
        std::ranges::move(set_articles(canvas, notes.back, nullptr, type), std::back_inserter(rows));
        // On one page, an entry may run on into the next column.
        for (Row& row : rows) {
            row.keeps = std::min(row.keeps, 3 * row.height);
        }

        const std::span<Area> covered = std::span(columns).last(layout.columns_under_maps);
        const Area corner{covered.front().x, body.y, body.x + body.width - covered.front().x, body.height / 2};
        std::vector<Area> frames =
            columns_in(corner, static_cast<int>(maps.size()), maps.size() < 10 ? page_gutter : 0);
        double depth = 0;
        for (std::size_t index = 0; index < maps.size(); ++index) {
            frames[index] = fitted(maps[index].frame, frames[index]);
            depth = std::max(depth, frames[index].height + page_gutter / 2);
        }
        for (Area& column : covered) {
            column.y += depth;
            column.height -= depth;
        }
        if (pour(rows, columns, nullptr) == rows.size()) {
            pour(rows, columns, &canvas);
            for (std::size_t index = 0; index < maps.size(); ++index) {
                canvas.play(maps[index], frames[index]);
            }
            return canvas.finish();
        }
    }
    throw Refusal({{.code = "limit.one_page",
                    .message = "The notes are too long for one page, even in the smallest type.",
                    .advice = "Shorten the descriptions, or leave out --one-page for a booklet."}});
}

} // namespace lintel::print
