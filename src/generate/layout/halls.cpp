#include "generate/layout/plots.hpp"

#include <algorithm>
#include <array>

namespace lintel::generate {
namespace {

/// Small floors are packed more tightly, or they would have no room for a lock.
int usual_rooms(Rect interior, int squares_a_room) {
    const int area = area_of(interior);
    return std::max(area / squares_a_room, std::min(area / 50, 6 + area / (2 * squares_a_room)));
}

/// Sets the corner that is farthest from the entrance aside, if the other plots still fit. Gives what is left.
std::vector<Rect> reserve_boss_corner(Rect area, int other_plots, Square arrival, Sketch& sketch) {
    const int shorter = std::min(area.width, area.height);
    if (shorter < 20 || other_plots < 4) {
        return {area};
    }
    Rect rest = area;
    Rect strip = cut_off(rest, side_away_from(area, Axis::y, arrival), shorter >= 36 ? 11 : 9);
    const Rect corner = cut_off(strip, side_away_from(area, Axis::x, arrival), 11);
    if (capacity_of(std::array{strip, rest}) < other_plots) {
        return {area};
    }
    sketch.exit = sketch.plots.add({.plot = corner});
    return {strip, rest};
}

} // namespace

int most_rooms_in_halls(Size size) {
    return std::max(2, capacity_of(std::array{interior_of(size)}));
}

Sketch sketch_halls(const Commission& commission, Random& random) {
    Rect area = interior_of(commission.size);
    Sketch sketch{.rooms = commission.rooms};
    if (sketch.rooms == 0) {
        const int usual = usual_rooms(area, commission.squares_a_room);
        sketch.rooms = std::clamp(usual + random.between(-1, 1), 2, most_rooms_in_halls(commission.size));
    } else {
        area = area_for(area, sketch.rooms, 12);
    }

    // Plots to spare become corridors or stay rock. That breaks up the outline, and leaves stocking somewhere to dig.
    const int roomy = capacity_of(std::array{area}, least_plot + 1);
    const int plots = std::max(sketch.rooms, std::min(sketch.rooms * 3 / 2, roomy));
    sketch.junctions = (plots - sketch.rooms + 1) / 3;
    sketch.plots.reserve(plots);
    const std::vector<Rect> parts =
        commission.has_boss ? reserve_boss_corner(area, plots - 1, commission.arrival, sketch) : std::vector{area};
    divide(parts, plots - sketch.plots.size(), random, sketch.plots);
    sketch.borders = borders_between(sketch.plots);
    sketch.entrance = plot_nearest(sketch.plots, commission.arrival, sketch.exit);
    return sketch;
}

} // namespace lintel::generate
