#pragma once

#include "base/geometry.hpp"

#include <vector>

/// From what an editor draws freely to whole squares.
namespace lintel::formats::editor {

/// How a tile is laid, in the order in which they apply.
struct Flips {
    bool swaps_axes = false;
    bool left_to_right = false;
    bool top_to_bottom = false;
};

/// The same, followed by quarter turns clockwise.
Flips turned(Flips flips, int quarters);
Direction flipped(Direction direction, Flips flips);

/// An upright rectangle. It is measured in squares unless it says otherwise.
struct Box {
    double left = 0;
    double top = 0;
    double right = 1;
    double bottom = 1;

    double width() const { return right - left; }
    double height() const { return bottom - top; }
    Box moved(double x, double y) const { return {left + x, top + y, right + x, bottom + y}; }
    /// From pixels to squares of this size.
    Box divided(double x, double y) const { return {left / x, top / y, right / x, bottom / y}; }
};

/// A polygon, or a line with corners.
struct Outline {
    struct Point {
        double x = 0;
        double y = 0;
    };

    std::vector<Point> points;
    bool is_closed = true;

    bool encloses(Point point) const;
    /// Whether any of its edges touches the box, which may be a mere line.
    bool crosses(Box box) const;
};

/// How far a shape that was drawn by hand may miss a line of the grid and still be taken to lie on it.
inline constexpr double tolerance = 0.2;

bool is_on_grid(double position);
/// The line of the grid that is nearest.
int nearest_line(double position);

Square centre_of(Box box);
bool covers_centre(Box box, Square square);
/// The squares whose centres it covers, and at least one.
Rect squares_under(Box box);
/// Those, and the ones that it reaches into by more than the tolerance.
Rect squares_reached(Box box);

} // namespace lintel::formats::editor
