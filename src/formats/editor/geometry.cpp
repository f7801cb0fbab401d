#include "formats/editor/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lintel::formats::editor {
namespace {

/// Far beyond any floor, and near enough that sums of a few stay within an int.
int whole_squares(double squares) {
    constexpr double farthest = 10'000'000;
    return std::isnan(squares) ? 0 : static_cast<int>(std::clamp(squares, -farthest, farthest));
}

/// The squares that a box enters by more than `depth`.
Rect squares_entered(Box box, double depth) {
    const auto along = [&](double from, double to, int centre) {
        const int first = whole_squares(std::ceil(from + depth - 1));
        const int count = whole_squares(std::ceil(to - depth)) - first;
        return count > 0 ? std::pair(first, count) : std::pair(centre, 1);
    };
    const auto [x, width] = along(box.left, box.right, centre_of(box).x);
    const auto [y, height] = along(box.top, box.bottom, centre_of(box).y);
    return {x, y, width, height};
}

} // namespace

Flips turned(Flips flips, int quarters) {
    for (int turn = 0; turn < (quarters % 4 + 4) % 4; ++turn) {
        flips = {!flips.swaps_axes, !flips.top_to_bottom, flips.left_to_right};
    }
    return flips;
}

Direction flipped(Direction direction, Flips flips) {
    Square toward = step(Square{}, direction);
    toward = flips.swaps_axes ? Square{toward.y, toward.x} : toward;
    toward = {flips.left_to_right ? -toward.x : toward.x, flips.top_to_bottom ? -toward.y : toward.y};
    return direction_between({}, toward).value();
}

bool Outline::encloses(Point point) const {
    bool is_inside = false;
    for (std::size_t index = 0; is_closed && index < points.size(); ++index) {
        const Point from = points[index];
        const Point to = points[(index + 1) % points.size()];
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)) {
            is_inside = !is_inside;
        }
    }
    return is_inside;
}

bool Outline::crosses(Box box) const {
    for (std::size_t index = 0; index + (is_closed ? 0 : 1) < points.size(); ++index) {
        const Point from = points[index];
        const Point to = points[(index + 1) % points.size()];
        const auto side_of = [&](double x, double y) {
            return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
        };
        const auto [least, most] = std::minmax({side_of(box.left, box.top), side_of(box.right, box.top),
                                                side_of(box.left, box.bottom), side_of(box.right, box.bottom)});
        if (least <= 0 && most >= 0 && std::min(from.x, to.x) <= box.right && std::max(from.x, to.x) >= box.left &&
            std::min(from.y, to.y) <= box.bottom && std::max(from.y, to.y) >= box.top) {
            return true;
        }
    }
    return false;
}

bool is_on_grid(double position) {
    return std::abs(position - std::round(position)) <= tolerance;
}

int nearest_line(double position) {
    return whole_squares(std::ceil(position - 0.5));
}

Square centre_of(Box box) {
    return {whole_squares(std::floor((box.left + box.right) / 2)),
            whole_squares(std::floor((box.top + box.bottom) / 2))};
}

bool covers_centre(Box box, Square square) {
    const Box local = box.moved(-square.x, -square.y);
    return local.left <= 0.5 && local.right > 0.5 && local.top <= 0.5 && local.bottom > 0.5;
}

Rect squares_under(Box box) {
    return squares_entered(box, 0.5);
}

Rect squares_reached(Box box) {
    return squares_entered(box, tolerance);
}

} // namespace lintel::formats::editor
