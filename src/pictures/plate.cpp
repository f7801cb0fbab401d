#include "pictures/plate.hpp"

#include "pictures/graph.hpp"
#include "pictures/key.hpp"
#include "pictures/labels.hpp"
#include "pictures/lettering.hpp"
#include "pictures/marks.hpp"

#include <algorithm>
#include <ranges>

namespace lintel::pictures {
namespace {

/// The open squares, and any step of the solution that lies beyond what the players know.
Rect shown_squares(const Atlas& atlas, const Chart& chart) {
    if (atlas.view().player && !chart.steps.empty()) {
        return chart.floor().tiles.bounds();
    }
    return chart.bounds;
}

int plate_width(Rect squares) {
    return std::max({squares.width + 3, squares.height * 2 / 3, 18}) * unit;
}

void draw_compass(Drawing& drawing, Point centre, int size) {
    const Point tip = centre + Point{0, -size};
    const Point notch = centre + Point{0, size / 2};
    for (const int hand : {-1, 1}) {
        drawing.add({Path().move(tip).line(centre + Point{hand * size / 2, size}).line(notch).close(),
                     hand < 0 ? colours::ink : colours::paper, colours::ink, size / 14});
    }
    drawing.add(Label{"N", tip + Point{0, -size / 4}, size, Face::bold, Anchor::middle});
}

/// Fills the strip that ends at `box.y`, and returns where the strip begins.
int draw_title(Drawing& drawing, const Atlas& atlas, const Chart& chart, Rect box, int size) {
    const int width = box.width - 3 * size;
    std::string subtitle = atlas.scale();
    if (atlas.scene().floors.size() > 1 || !chart.floor().name.empty()) {
        subtitle =
            wrapped(Atlas::heading(chart.floor()), width / 2, size, Face::italic, 1).front() + "  \u00B7  " + subtitle;
    }
    int baseline = box.y - size;
    drawing.add(Label{subtitle, {box.x, baseline}, size * 11 / 10, Face::italic, Anchor::start, colours::faint_ink});
    const std::string title = atlas.title();
    const bool fits = wrapped(title, width, size * 5 / 2, Face::bold, 2).size() == 1;
    const int title_size = fits ? size * 5 / 2 : size * 8 / 5;
    const std::vector<std::string> lines = wrapped(title, width, title_size, Face::bold, 2);
    baseline -= size * 9 / 5;
    for (const std::string& line : std::views::reverse(lines)) {
        drawing.add(Label{line, {box.x, baseline}, title_size, Face::bold});
        baseline -= title_size * 6 / 5;
    }
    draw_compass(drawing, {box.x + box.width - size, box.y - size * 11 / 5}, size * 6 / 5);
    drawing.add({Path().segment({box.x, box.y}, {box.x + box.width, box.y}), colours::none,
                 tints_of(atlas.scene()).accent, size / 7});
    return baseline + title_size / 3;
}

/// The notes and the sheet name squares by their x and y.
void draw_rulers(Drawing& drawing, Rect squares, int size) {
    const int every = std::max(squares.width, squares.height) > 150 ? 50 : 5;
    const auto number = [&](int value, Point at, Anchor anchor) {
        if (value % every == 0) {
            drawing.add(Label{std::to_string(value), at, size * 3 / 5, Face::regular, anchor, colours::faint_ink});
        }
    };
    for (int x = squares.x; x < squares.x + squares.width; ++x) {
        number(x, centre_of({x, squares.y}) - Point{0, unit * 8 / 5}, Anchor::middle);
    }
    for (int y = squares.y; y < squares.y + squares.height; ++y) {
        number(y, centre_of({squares.x, y}) - Point{unit * 8 / 5, -size / 5}, Anchor::end);
    }
}

} // namespace

Finish finish_for(const Atlas& atlas) {
    constexpr int most_ornaments = 150'000;
    int ornaments = 0;
    for (const Chart& chart : atlas.charts()) {
        for (const Square square : squares_of(chart.bounds)) {
            const scene::Tile tile = chart.plan.tile(square);
            if (!tile.open) {
                continue;
            }
            const bool in_air = tile.room != 0 && !chart.floor().rooms[tile.room - 1].air.empty();
            ornaments += tile.terrain != 0 || in_air || chart.floor().has_heights ? 1 : 0;
            for (const Direction side : all_directions) {
                ornaments += chart.plan.is_open(step(square, side)) ? 0 : 3;
            }
            if (ornaments > most_ornaments) {
                return Finish::plain;
            }
        }
    }
    return Finish::ornate;
}

void draw_map(Drawing& drawing, const Atlas& atlas, const Chart& chart, Rect window, Finish finish, int number_size) {
    draw_ground(drawing, chart.plan, window, finish, tints_of(atlas.scene()));
    draw_route(drawing, atlas, chart);
    for (const scene::Sprite& landing : chart.landings) {
        if (window.contains(landing.at)) {
            draw_symbol(drawing, landing, centre_of(landing.at), Direction::north);
        }
    }
    draw_things(drawing, chart.plan, window);
    draw_lines_of_fire(drawing, chart.plan, window);
    draw_labels(drawing, atlas, chart, window, number_size);
}

namespace {

Drawing plate_with(decltype(draw_key)& draw_under, const Atlas& atlas, const Chart& chart, Finish finish,
                   int least_width) {
    const Rect squares = shown_squares(atlas, chart);
    const Rect window = grown(squares, 1);
    Drawing drawing;
    draw_map(drawing, atlas, chart, window, finish);

    // The lettering grows with the map, so that it can be read when the plate is fitted to a page.
    const int width = std::max(plate_width(squares), least_width);
    const int size = std::max(36, width / 72);
    const Point corner = corner_of({window.x, window.y});
    const int left = corner.x + (window.width * unit - width) / 2;
    if (!atlas.view().player) {
        draw_rulers(drawing, squares, size);
    }
    const int top = draw_title(drawing, atlas, chart, {left, corner.y - 2 * size, width, 0}, size);
    const int bottom =
        draw_under(drawing, atlas, chart, {left, corner.y + window.height * unit + size, width, 0}, size);
    drawing.frame = grown({left, top, width, bottom - top}, 2 * size);
    return drawing;
}

} // namespace

Drawing draw_plate(const Atlas& atlas, const Chart& chart, Finish finish, int least_width) {
    return plate_with(draw_key, atlas, chart, finish, least_width);
}

Drawing draw_facing_plate(const Atlas& atlas, const Chart& chart, Finish finish) {
    return plate_with(draw_short_key, atlas, chart, finish, 0);
}

Drawing draw_inset(const Atlas& atlas, const Chart& chart, Finish finish) {
    const Rect window = grown(shown_squares(atlas, chart), 1);
    Drawing drawing;
    draw_map(drawing, atlas, chart, window, finish, std::clamp(3 * window.width, usual_number_size, 150));
    const int width = plate_width(window);
    const int size = width / 68;
    const Point corner{window.x * unit + (window.width * unit - width) / 2, window.y * unit};
    draw_compass(drawing, {corner.x + width - size, corner.y + 3 * size}, size);
    const int bottom = draw_legend(drawing, chart, {corner.x, corner.y + window.height * unit, width, 0}, size);
    drawing.frame = {corner.x, corner.y, width, bottom - corner.y};
    return drawing;
}

Poster draw_poster(const Atlas& atlas) {
    if (atlas.scene().is_graph()) {
        Drawing graph = draw_graph(atlas);
        return {atlas.title(), {graph.frame.width, graph.frame.height}, {{std::move(graph)}}};
    }
    const Finish finish = finish_for(atlas);
    const std::size_t count = atlas.charts().size();
    std::size_t columns = std::min<std::size_t>(count == 4 ? 2 : 3, count);
    while (columns * columns < count) {
        ++columns;
    }
    int widest = 0;
    for (const Chart& chart : atlas.charts()) {
        widest = std::max(widest, plate_width(chart.bounds));
    }
    Poster poster{atlas.title()};
    Point next;
    for (const Chart& chart : atlas.charts()) {
        if (poster.drawings.size() % columns == 0) {
            next = {0, poster.size.y};
        }
        // Plates of one width line up, but a closet should not get the paper of a labyrinth.
        Drawing plate = draw_plate(atlas, chart, finish, std::min(widest, 2 * plate_width(chart.bounds)));
        const Rect frame = plate.frame;
        poster.drawings.push_back({std::move(plate), next});
        next.x += frame.width;
        poster.size = {std::max(poster.size.x, next.x), std::max(poster.size.y, next.y + frame.height)};
    }
    return poster;
}

} // namespace lintel::pictures
