#include "generate/layout/plots.hpp"

#include <algorithm>
#include <array>

namespace lintel::generate {
namespace {

/// The floor's share of each cell of a drawing, walls included. A drawing is stretched by a third at most.
class Lattice {
public:
    Lattice(Size cells, Rect interior) : cells_(cells) {
        const int width = interior.width + 1;
        const int height = interior.height + 1;
        extent_ = {std::min(width, height * cells.width * 4 / (cells.height * 3)),
                   std::min(height, width * cells.height * 4 / (cells.width * 3))};
        origin_ = {interior.x + (width - extent_.width) / 2, interior.y + (height - extent_.height) / 2};
    }

    Rect plot_of(Rect cells) const {
        const Square from = corner({cells.x, cells.y});
        const Square to = corner({cells.x + cells.width, cells.y + cells.height});
        return {from.x, from.y, to.x - from.x - 1, to.y - from.y - 1};
    }

private:
    /// Rounds toward the middle, so that a symmetrical drawing stays so.
    static int share(int index, int count, int extent) {
        return 2 * index <= count ? index * extent / count : extent - (count - index) * extent / count;
    }
    Square corner(Square cell) const {
        return {origin_.x + share(cell.x, cells_.width, extent_.width),
                origin_.y + share(cell.y, cells_.height, extent_.height)};
    }

    Size cells_;
    Size extent_;
    Square origin_;
};

/// The cells of the room whose top left cell this is; none for rock, or for another cell of a room.
Rect room_from(const cards::LayoutCard& drawn, Square cell) {
    const Size cells = cells_of(drawn);
    const char letter = drawn.rows[cell.y][cell.x];
    const auto continues = [&](int x, int y) {
        return letter != '.' && Rect{0, 0, cells.width, cells.height}.contains({x, y}) && drawn.rows[y][x] == letter;
    };
    if (letter == '#' || continues(cell.x - 1, cell.y) || continues(cell.x, cell.y - 1)) {
        return {};
    }
    Rect room = rect_of(cell);
    while (continues(cell.x + room.width, cell.y)) {
        ++room.width;
    }
    while (continues(cell.x, cell.y + room.height)) {
        ++room.height;
    }
    return room;
}

} // namespace

Size cells_of(const cards::LayoutCard& drawn) {
    return {static_cast<int>(drawn.rows.front().size()), static_cast<int>(drawn.rows.size())};
}

Size least_size_of(const cards::LayoutCard& drawn) {
    const Size cells = cells_of(drawn);
    return {cells.width * (least_plot + 1) + 1, cells.height * (least_plot + 1) + 1};
}

Sketch sketch_drawn(const cards::LayoutCard& drawn, const Commission& commission, Random& random) {
    const Size cells = cells_of(drawn);
    const Lattice lattice(cells, interior_of(commission.size));
    Sketch sketch;
    Square boss;
    std::optional<Square> entrance;
    for (const Square cell : squares_of({0, 0, cells.width, cells.height})) {
        const Rect room = room_from(drawn, cell);
        if (room.width == 0) {
            continue;
        }
        // On a vast floor one drawn room is a whole quarter, and the drawing shows in the outline.
        const Rect plot = lattice.plot_of(room);
        const bool is_vast = area_of(plot) > area_of(room) * commission.squares_a_room * 3 / 2;
        divide(std::array{plot}, is_vast ? 1 + area_of(plot) / commission.squares_a_room : 1, random, sketch.plots);
        const char letter = drawn.rows[cell.y][cell.x];
        boss = letter == 'B' ? plot.centre() : boss;
        entrance = letter == '@' ? plot.centre() : entrance;
    }
    sketch.rooms = sketch.plots.size();
    sketch.borders = borders_between(sketch.plots);
    sketch.exit = plot_nearest(sketch.plots, boss, {});
    const Rect whole = lattice.plot_of({0, 0, cells.width, cells.height});
    const Square far_corner{edge_of(whole, side_away_from(whole, Axis::x, boss)),
                            edge_of(whole, side_away_from(whole, Axis::y, boss))};
    sketch.entrance = plot_nearest(sketch.plots, entrance.value_or(far_corner), sketch.exit);
    return sketch;
}

} // namespace lintel::generate
