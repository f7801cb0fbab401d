#include "pictures/plate.hpp"
#include "print/columns.hpp"
#include "print/page.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::print {
namespace {

using pictures::Article;

/// Page 1 is a right-hand page, so a map goes on an even page and its key on the odd one that faces it.
class Booklet {
public:
    Booklet(Canvas& canvas, const pictures::Atlas& atlas, Paper paper)
        : canvas_(canvas), atlas_(atlas), paper_(paper), page_(page_of(paper)), finish_(pictures::finish_for(atlas)),
          heading_(pictures::tints_of(atlas.scene()).heading) {}

    void write() {
        pictures::Notes notes = pictures::notes_of(atlas_);
        if (notes.front.empty()) {
            notes.front.swap(notes.back);
        }
        write_front(notes);
        for (const pictures::Chapter& chapter : notes.floors) {
            write_floor(chapter);
        }
        if (!notes.back.empty()) {
            const std::vector<Row> rows = set_on_fewest_pages(notes.back, nullptr, 0);
            for (std::span<const Row> rest = rows; !rest.empty();) {
                begin_page("Appendix", rest.size() == rows.size());
                rest = rest.subspan(pour(rest, columns_below(0), &canvas_));
            }
        }
    }

private:
    static constexpr double margin = 40;
    static constexpr double gutter = 18;
    static constexpr double title_height = 62;
    /// A very long key is set a batch of entries at a time.
    static constexpr std::size_t batch = 2000;

    std::vector<Area> columns_below(double height) const {
        return columns_in({margin, margin + height, page_.width - 2 * margin, page_.height - 2 * margin - height}, 2,
                          gutter);
    }

    int pages_for(std::span<const Row> rows, double first_below) const {
        int pages = 0;
        for (; !rows.empty(); ++pages) {
            rows = rows.subspan(pour(rows, columns_below(pages == 0 ? first_below : 0), nullptr));
        }
        return pages;
    }

    /// In the largest type that takes no more pages than the smallest.
    std::vector<Row> set_on_fewest_pages(std::span<const Article> articles, const pictures::Chart* chart,
                                         double first_below) {
        const auto set = [&](double size) {
            return set_articles(canvas_, articles, chart, {size, columns_below(0).front().width, heading_});
        };
        std::vector<Row> rows = set(8.25);
        const int pages = pages_for(rows, first_below);
        for (const double size : {9.0, 9.75, 10.5}) {
            std::vector<Row> larger = pages <= 8 ? set(size) : std::vector<Row>();
            if (larger.empty() || pages_for(larger, first_below) > pages) {
                break;
            }
            rows = std::move(larger);
        }
        return rows;
    }

    void begin_page(const std::string& subject, bool is_bookmarked) {
        canvas_.begin_page(page_.width, page_.height);
        add_footer(canvas_,
                   fmt::format("{}  \u00B7  {}  \u00B7  page {}", shortened(atlas_.title()), subject, ++pages_), margin,
                   page_.height - margin / 2);
        if (is_bookmarked) {
            canvas_.bookmark(subject);
        }
    }

    void write_front(const pictures::Notes& notes) {
        const std::vector<Row> rows = set_on_fewest_pages(notes.front, nullptr, title_height);
        begin_page("Introduction", true);
        add_title(canvas_, notes, {margin, margin, page_.width - 2 * margin, title_height}, heading_);
        std::span<const Row> rest = rows;
        for (rest = rest.subspan(pour(rest, columns_below(title_height), &canvas_)); !rest.empty();) {
            begin_page("Introduction", false);
            rest = rest.subspan(pour(rest, columns_below(0), &canvas_));
        }
    }

    void write_map(const pictures::Drawing& plate) {
        if (pages_ % 2 == 0) {
            begin_page("For your own notes", false);
        }
        add_page(canvas_, plate, paper_);
        ++pages_;
    }

    void write_floor(const pictures::Chapter& chapter) {
        const pictures::Drawing plate = pictures::draw_facing_plate(atlas_, *chapter.chart, finish_);
        const std::string heading = shortened(pictures::Atlas::heading(chapter.chart->floor()));
        const bool repeats_map = chapter.articles.size() <= pictures::most_facing_entries;
        write_map(plate);
        canvas_.bookmark(heading);
        for (std::span<const Article> articles = chapter.articles; !articles.empty();) {
            const std::span<const Article> some = articles.first(std::min(articles.size(), batch));
            articles = articles.subspan(some.size());
            const std::vector<Row> rows = set_on_fewest_pages(some, chapter.chart, 0);
            for (std::span<const Row> rest = rows; !rest.empty();) {
                if (repeats_map && rest.size() < rows.size()) {
                    write_map(plate);
                }
                const std::span<const Row> shown = rest.first(pour(rest, columns_below(0), nullptr));
                begin_page(heading + rooms_in(shown), false);
                pour(shown, columns_below(0), &canvas_);
                rest = rest.subspan(shown.size());
            }
        }
    }

    static std::string rooms_in(std::span<const Row> rows) {
        const auto last = std::find_if(rows.rbegin(), rows.rend(), [](const Row& row) { return row.room != nullptr; });
        if (rows.front().room == nullptr) {
            return {};
        }
        const int from = rows.front().room->room->number;
        const int to = last->room->room->number;
        return from == to ? fmt::format(", room {}", from) : fmt::format(", rooms {} to {}", from, to);
    }

    Canvas& canvas_;
    const pictures::Atlas& atlas_;
    Paper paper_;
    Area page_;
    pictures::Finish finish_;
    pictures::Colour heading_;
    int pages_ = 0;
};

} // namespace

std::string pdf(const scene::Scene& scene, const pictures::View& view, Paper paper) {
    const pictures::Atlas atlas(scene, view);
    Canvas canvas = Canvas::document(shortened(atlas.title()));
    if (!view.player) {
        Booklet(canvas, atlas, paper).write();
        return canvas.finish();
    }
    const pictures::Finish finish = pictures::finish_for(atlas);
    for (const pictures::Chart& chart : atlas.charts()) {
        add_page(canvas, pictures::draw_plate(atlas, chart, finish), paper);
        canvas.bookmark(shortened(pictures::Atlas::heading(chart.floor())));
    }
    return canvas.finish();
}

} // namespace lintel::print
