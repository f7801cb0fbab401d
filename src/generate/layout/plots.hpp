#pragma once

#include "generate/layout/layout.hpp"
#include "generate/span.hpp"

#include <span>
#include <vector>

/// What the layouts share, and the layouts themselves.
namespace lintel::generate {

/// The side of the smallest plot, but on a floor too small for two of them.
inline constexpr int least_plot = 3;

/// All of a floor but its outer wall.
constexpr Rect interior_of(Size size) {
    return {1, 1, size.width - 2, size.height - 2};
}

/// How many plots with sides of `least` fit in the parts.
int capacity_of(std::span<const Rect> parts, int least = least_plot);

/// Cuts the parts into `count` plots of varied size: one from each at least, and no more than they can hold.
void divide(std::span<const Rect> parts, int count, Random& random, Pool<Room>& plots);

/// Takes `length` rows or columns off one side of `rest`, and a wall as well.
Rect cut_off(Rect& rest, Direction side, int length);

/// The middle of an area, where the whole is much more than so many rooms could fill.
Rect area_for(Rect interior, int rooms, int least_side);

/// The side of an area, along one axis, that is farther from a square.
Direction side_away_from(Rect area, Axis axis, Square square);

std::vector<Link> borders_between(const Pool<Room>& plots);

/// The plot nearest a square, other than `but`.
RoomId plot_nearest(const Pool<Room>& plots, Square square, RoomId but);

int most_rooms_in_halls(Size size);
Sketch sketch_halls(const Commission& commission, Random& random);

inline constexpr int least_cavern_side = 26;
inline constexpr int least_cavern_rooms = 3;
int most_rooms_in_cavern(Size size);
Sketch sketch_cavern(const Commission& commission, Random& random);

/// The floor that holds so many cells across and down, and how many a floor holds.
Size size_of_grid(Size cells, Size cell);
Size cells_on(Size size, Size cell);
/// Plots that are all of one size, on a grid from the top left. A drawn layout has one for each of its cells.
Sketch sketch_cells(const cards::LayoutCard& card, Size cell, const Commission& commission, Random& random);

Size cells_of(const cards::LayoutCard& drawn);
Size least_size_of(const cards::LayoutCard& drawn);
Sketch sketch_drawn(const cards::LayoutCard& drawn, const Commission& commission, Random& random);

} // namespace lintel::generate
