#include "generate/layout/plots.hpp"

#include <algorithm>

namespace lintel::generate {

Size size_of_grid(Size cells, Size cell) {
    return {cells.width * (cell.width + 1) + 1, cells.height * (cell.height + 1) + 1};
}

Size cells_on(Size size, Size cell) {
    return {(size.width - 1) / (cell.width + 1), (size.height - 1) / (cell.height + 1)};
}

Sketch sketch_cells(const cards::LayoutCard& card, Size cell, const Commission& commission, Random& random) {
    const bool is_drawn = card.formula == cards::LayoutCard::Formula::drawn;
    const Size cells = is_drawn ? cells_of(card) : cells_on(commission.size, cell);
    Sketch sketch;
    for (const Square at : squares_of({0, 0, cells.width, cells.height})) {
        const char letter = is_drawn ? card.rows[at.y][at.x] : '.';
        if (letter != '#') {
            const RoomId id = sketch.plots.add(
                {.plot = {1 + at.x * (cell.width + 1), 1 + at.y * (cell.height + 1), cell.width, cell.height}});
            sketch.entrance = letter == '@' ? id : sketch.entrance;
            sketch.exit = letter == 'B' && !sketch.exit ? id : sketch.exit;
        }
    }
    const int plots = sketch.plots.size();
    const int usual = std::min(plots * 4 / 5 + random.between(-1, 1),
                               area_of(interior_of(commission.size)) * 4 / commission.squares_a_room);
    sketch.rooms = is_drawn ? plots : commission.rooms > 0 ? commission.rooms : std::clamp(usual, 2, plots);
    sketch.junctions = commission.cell ? 0 : (plots - sketch.rooms) / 2;
    sketch.borders = borders_between(sketch.plots);
    if (!sketch.entrance) {
        sketch.entrance = plot_nearest(sketch.plots, commission.arrival, sketch.exit);
    }
    return sketch;
}

} // namespace lintel::generate
