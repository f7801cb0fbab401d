#pragma once

#include "pictures/drawing.hpp"

#include <functional>
#include <vector>

namespace lintel::pictures {

/// The corners of a closed line, each named by the square to its south-east.
using Loop = std::vector<Square>;

/// The borders of a set of squares within a window. Straight runs are merged, and the set lies on the right hand.
std::vector<Loop> outline(Rect window, const std::function<bool(Square)>& inside);

/// Corners are rounded by `radius`, which is at most half a square.
Path path_of(const std::vector<Loop>& loops, int radius = 0);

/// A straight line between two corners.
struct Run {
    Square from;
    Square to;

    friend bool operator==(Run, Run) = default;
};

/// The longest straight lines along those north and west edges of the window's squares that are `wanted`.
std::vector<Run> runs(Rect window, const std::function<bool(Square, Direction)>& wanted);

Path path_of(const std::vector<Run>& lines);

} // namespace lintel::pictures
