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
std::vector<Rect> reserve_boss_corner(Rect area, int other_plots, const Commission& commission, Sketch& sketch) {
    const int shorter = std::min(area.width, area.height);
    const Size lair{std::max(11, commission.least.boss.width),
                    std::max(shorter >= 36 ? 11 : 9, commission.least.boss.height)};
    if (shorter < 20 || other_plots < 4 || area.width - lair.width <= least_plot ||
        area.height - lair.height <= least_plot) {
        return {area};
    }
    Rect rest = area;
    Rect strip = cut_off(rest, side_away_from(area, Axis::y, commission.arrival), lair.height);
    const Rect corner = cut_off(strip, side_away_from(area, Axis::x, commission.arrival), lair.width);
    if (capacity_of(std::array{strip, rest}) < other_plots) {
        return {area};
    }
    sketch.exit = sketch.plots.add({.plot = corner});
    return {strip, rest};
}

/// Cuts a few plots for the user's own cards from an edge of the last part, if the other plots still fit.
void reserve_own_plots(std::vector<Rect>& parts, int plots, Size own, Random& random, Sketch& sketch) {
    constexpr int most_own_plots = 2;
    Rect rest = parts.back();
    const int count = std::min({most_own_plots, (rest.width - least_plot) / (own.width + 1), sketch.rooms / 5});
    if (own.width == 0 || count < 1 || rest.height - own.height <= least_plot) {
        return;
    }
    Rect strip = cut_off(rest, random.chance(1, 2) ? Direction::north : Direction::south, own.height);
    std::vector<Rect> reserved(count);
    for (Rect& plot : reserved) {
        plot = cut_off(strip, random.chance(1, 2) ? Direction::west : Direction::east, own.width);
    }
    std::vector<Rect> others = parts;
    others.back() = strip;
    others.push_back(rest);
    const int left = plots - sketch.plots.size() - count;
    if (left >= std::ssize(others) && capacity_of(others) >= left) {
        parts = std::move(others);
        for (const Rect plot : reserved) {
            sketch.kept.push_back(sketch.plots.add({.plot = plot}));
        }
    }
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
    std::vector<Rect> parts =
        commission.has_boss ? reserve_boss_corner(area, plots - 1, commission, sketch) : std::vector{area};
    reserve_own_plots(parts, plots, commission.least.some, random, sketch);
    divide(parts, plots - sketch.plots.size(), random, sketch.plots);
    sketch.borders = borders_between(sketch.plots);
    sketch.entrance = plot_nearest(sketch.plots, commission.arrival, sketch.exit);
    return sketch;
}

} // namespace lintel::generate
