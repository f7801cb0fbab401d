#include "pictures/plate.hpp"
#include "print/page.hpp"

#include <fmt/format.h>

#include <span>

namespace lintel::print {
namespace {

using pictures::unit;

/// In inches. Both papers hold this with half an inch to spare on every side.
constexpr int sheet_width = 7;
constexpr int sheet_height = 10;
constexpr std::size_t most_sheets = 1000;

struct Sheet {
    std::string name; ///< a letter for the row and a number for the column
    Rect frame;       ///< in drawing units
};

/// The drawing units to an inch, which is one square, or one cell of the rules' own grid.
int units_per_inch(const pictures::Atlas& atlas) {
    return unit / atlas.scene().cells_across_square();
}

/// Those that a frame touches.
Rect squares_in(Rect frame) {
    const auto square = [](int units) { return (units + 10 * unit) / unit - 10; }; // rounds down, left of the map too
    return {square(frame.x), square(frame.y), square(frame.x + frame.width - 1) - square(frame.x) + 1,
            square(frame.y + frame.height - 1) - square(frame.y) + 1};
}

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
std::vector<Sheet> sheets_of(const pictures::Chart& chart, int cell_size) {
    const auto cells = [&](int squares) { return squares * unit / cell_size; };
    const Rect bounds{cells(chart.bounds.x), cells(chart.bounds.y), cells(chart.bounds.width),
                      cells(chart.bounds.height)};
    const int columns = (bounds.width + sheet_width - 1) / sheet_width;
    const int rows = (bounds.height + sheet_height - 1) / sheet_height;
    const int left = bounds.x - (columns * sheet_width - bounds.width) / 2;
    const int top = bounds.y - (rows * sheet_height - bounds.height) / 2;
    std::vector<Sheet> sheets;
    for (const Square cell : squares_of({0, 0, columns, rows})) {
        const Rect frame{(left + cell.x * sheet_width) * cell_size, (top + cell.y * sheet_height) * cell_size,
                         sheet_width * cell_size, sheet_height * cell_size};
        if (shows_floor(chart, squares_in(frame))) {
            sheets.push_back({row_name(cell.y) + std::to_string(cell.x + 1), frame});
        }
    }
    return sheets;
}

/// The lines that divide each open square into cells.
pictures::Path cell_lines(const pictures::Chart& chart, Rect squares, int cell_size) {
    pictures::Path lines;
    for (const Square square : squares_of(squares)) {
        const pictures::Point corner = pictures::corner_of(square);
        for (int offset = cell_size; offset + cell_size <= unit && chart.plan.is_open(square); offset += cell_size) {
            lines.segment({corner.x + offset, corner.y}, {corner.x + offset, corner.y + unit});
            lines.segment({corner.x, corner.y + offset}, {corner.x + unit, corner.y + offset});
        }
    }
    return lines;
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
        const Rect box = sheet.frame;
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
    const int cell_size = units_per_inch(atlas);
    const int bleed = cell_size / 10;
    const int mark = cell_size * 15 / 100;
    const Area page = page_of(paper);
    const auto centred = [&](Rect frame) {
        const double width = frame.width * inch / cell_size;
        const double height = frame.height * inch / cell_size;
        return Area{(page.width - width) / 2, (page.height - height) / 2, width, height};
    };
    const Rect trimmed = sheet.frame;
    Drawing map{grown(trimmed, bleed)};
    draw_map(map, atlas, chart, grown(squares_in(trimmed), 2), Finish::ornate);
    map.add({cell_lines(chart, squares_in(trimmed), cell_size), colours::none, colours::faint_ink.faded(45), 1});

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
        count += sheets.emplace_back(sheets_of(chart, units_per_inch(atlas))).size();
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
        const bool needs_guide = sheets[index].size() != 1;
        if (needs_guide) {
            add_page(canvas, draw_guide(atlas, chart, sheets[index], finish), paper);
        } else {
            add_sheet(canvas, atlas, chart, sheets[index].front(), paper);
        }
        canvas.bookmark(shortened(pictures::Atlas::heading(chart.floor())));
        for (const Sheet& sheet : std::span(sheets[index]).subspan(needs_guide ? 0 : 1)) {
            add_sheet(canvas, atlas, chart, sheet, paper);
        }
    }
    return canvas.finish();
}

} // namespace lintel::print
