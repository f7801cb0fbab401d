#include "pictures/plate.hpp"
#include "print/page.hpp"

#include <fmt/core.h>

namespace lintel::print {
namespace {

using pictures::unit;

/// In squares, and so in inches. Both papers hold this with half an inch to spare on every side.
constexpr int sheet_width = 7;
constexpr int sheet_height = 10;
constexpr std::size_t most_sheets = 1000;

struct Sheet {
    std::string name; ///< a letter for the row and a number for the column
    Rect squares;
};

std::string row_name(int row) {
    const std::string last(1, static_cast<char>('A' + row % 26));
    return row < 26 ? last : static_cast<char>('A' + row / 26 - 1) + last;
}

bool shows_floor(const pictures::Chart& chart, Rect squares) {
    for (const Square square : squares_of(squares)) {
        if (chart.plan.is_open(square)) {
            return true;
        }
    }
    return false;
}

/// The tiling is centred on the floor. Sheets of nothing but rock are left out.
std::vector<Sheet> sheets_of(const pictures::Chart& chart) {
    const Rect bounds = chart.bounds;
    const int columns = (bounds.width + sheet_width - 1) / sheet_width;
    const int rows = (bounds.height + sheet_height - 1) / sheet_height;
    const int left = bounds.x - (columns * sheet_width - bounds.width) / 2;
    const int top = bounds.y - (rows * sheet_height - bounds.height) / 2;
    std::vector<Sheet> sheets;
    for (const Square cell : squares_of({0, 0, columns, rows})) {
        const Rect squares{left + cell.x * sheet_width, top + cell.y * sheet_height, sheet_width, sheet_height};
        if (shows_floor(chart, squares)) {
            sheets.push_back({row_name(cell.y) + std::to_string(cell.x + 1), squares});
        }
    }
    return sheets;
}

Rect in_units(Rect squares) {
    return {squares.x * unit, squares.y * unit, squares.width * unit, squares.height * unit};
}

/// The whole floor, with the place of each sheet.
pictures::Drawing draw_guide(const pictures::Atlas& atlas, const pictures::Chart& chart,
                             const std::vector<Sheet>& sheets, pictures::Finish finish) {
    using namespace pictures;
    Drawing guide;
    const Rect window = grown(chart.bounds, 1);
    draw_map(guide, atlas, chart, window, finish);
    Point least = corner_of({window.x, window.y});
    Point most = corner_of({window.x + window.width, window.y + window.height});
    for (const Sheet& sheet : sheets) {
        const Rect box = in_units(sheet.squares);
        guide.add({Path().box(box), colours::none, colours::route, 10});
        guide.add(Label{sheet.name, {box.x + 30, box.y + 130}, 120, Face::tag, Anchor::start, colours::route, true});
        least = {std::min(least.x, box.x), std::min(least.y, box.y)};
        most = {std::max(most.x, box.x + box.width), std::max(most.y, box.y + box.height)};
    }
    const int size = std::max(most.x - least.x, most.y - least.y) / 60;
    guide.add(Label{shortened(atlas.title()), least - Point{0, 5 * size / 2}, size * 3 / 2, Face::bold});
    guide.add(Label{fmt::format("Floor {}. Print at actual size, and trim at the marks.", chart.floor().number),
                    least - Point{0, size}, size, Face::italic});
    guide.frame = grown({least.x, least.y - 4 * size, most.x - least.x, most.y - least.y + 4 * size}, size);
    return guide;
}

void add_sheet(Canvas& canvas, const pictures::Atlas& atlas, const pictures::Chart& chart, const Sheet& sheet,
               Paper paper) {
    using namespace pictures;
    // A little is drawn beyond the marks, so that a cut that strays leaves no gap.
    constexpr int bleed = 10;
    constexpr int mark = 15;
    const Area page = page_of(paper);
    const auto centred = [&](Rect frame) {
        const double width = frame.width * inch / unit;
        const double height = frame.height * inch / unit;
        return Area{(page.width - width) / 2, (page.height - height) / 2, width, height};
    };
    const Rect trimmed = in_units(sheet.squares);
    Drawing map{grown(trimmed, bleed)};
    draw_map(map, atlas, chart, grown(sheet.squares, 2), Finish::ornate);

    Path lines;
    for (const int x : {trimmed.x, trimmed.x + trimmed.width}) {
        for (const int y : {trimmed.y, trimmed.y + trimmed.height}) {
            const Point out{x == trimmed.x ? -1 : 1, y == trimmed.y ? -1 : 1};
            lines.segment({x + out.x * bleed, y}, {x + out.x * (bleed + mark), y});
            lines.segment({x, y + out.y * bleed}, {x, y + out.y * (bleed + mark)});
        }
    }
    Drawing marks{grown(trimmed, bleed + mark)};
    marks.add({std::move(lines), colours::none, colours::ink, 1});

    canvas.begin_page(page.width, page.height);
    canvas.play(map, centred(map.frame));
    canvas.play(marks, centred(marks.frame));
    const Area area = centred(map.frame);
    add_footer(
        canvas,
        fmt::format("{}  \u00B7  floor {}, sheet {}", shortened(atlas.title()), chart.floor().number, sheet.name),
        area.x + inch / 4, area.y + area.height + 9);
}

} // namespace

std::string battle_map(const scene::Scene& scene, const pictures::View& view, Paper paper) {
    const pictures::Atlas atlas(scene, view);
    std::vector<std::vector<Sheet>> sheets;
    std::size_t count = 0;
    for (const pictures::Chart& chart : atlas.charts()) {
        count += sheets.emplace_back(sheets_of(chart)).size();
    }
    if (count > most_sheets) {
        throw Refusal(
            Diagnostics{{.code = "limit.pages",
                         .message = fmt::format("The battle map takes {} sheets, which is over the limit of {}.", count,
                                                most_sheets),
                         .advice = atlas.charts().size() > 1 ? "Export one floor at a time." : ""}});
    }
    const pictures::Finish finish = pictures::finish_for(atlas);
    Canvas canvas = Canvas::document(shortened(atlas.title()));
    for (std::size_t index = 0; index < sheets.size(); ++index) {
        const pictures::Chart& chart = atlas.charts()[index];
        add_page(canvas, draw_guide(atlas, chart, sheets[index], finish), paper);
        canvas.bookmark(shortened(pictures::Atlas::heading(chart.floor())));
        for (const Sheet& sheet : sheets[index]) {
            add_sheet(canvas, atlas, chart, sheet, paper);
        }
    }
    return canvas.finish();
}

} // namespace lintel::print
