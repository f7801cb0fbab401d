#pragma once

#include "base/geometry.hpp"

#include <algorithm>
#include <cstdint>

/// Geometry along one axis, so that nothing is written once for rows and again for columns.
namespace lintel::generate {

enum class Axis : std::uint8_t { x, y };

/// The axis along which a wall on this side runs.
constexpr Axis axis_along(Direction side) {
    return side == Direction::north || side == Direction::south ? Axis::x : Axis::y;
}

constexpr Axis across(Axis axis) {
    return axis == Axis::x ? Axis::y : Axis::x;
}

/// Rows or columns, both ends included.
struct Span {
    int first = 0;
    int last = 0;

    constexpr int length() const { return last - first + 1; }
    constexpr bool empty() const { return last < first; }
    constexpr int middle() const { return first + length() / 2; }
    constexpr bool contains(int at) const { return at >= first && at <= last; }
    constexpr int nearest(int at) const { return std::clamp(at, first, last); }
    constexpr Span shared_with(Span other) const { return {std::max(first, other.first), std::min(last, other.last)}; }
    constexpr Span inset(int by) const { return {first + by, last - by}; }
};

constexpr Span span_of(Rect rect, Axis axis) {
    return axis == Axis::x ? Span{rect.x, rect.x + rect.width - 1} : Span{rect.y, rect.y + rect.height - 1};
}

constexpr Rect with_span(Rect rect, Axis axis, Span span) {
    return axis == Axis::x ? Rect{span.first, rect.y, span.length(), rect.height}
                           : Rect{rect.x, span.first, rect.width, span.length()};
}

/// The outermost row or column of a rectangle on one side.
constexpr int edge_of(Rect rect, Direction side) {
    const Span span = span_of(rect, across(axis_along(side)));
    return side == Direction::north || side == Direction::west ? span.first : span.last;
}

/// The square of a rectangle's edge that lies in the row or column `at`.
constexpr Square on_edge(Rect rect, Direction side, int at) {
    return axis_along(side) == Axis::x ? Square{at, edge_of(rect, side)} : Square{edge_of(rect, side), at};
}

constexpr Rect grown(Rect rect, int by) {
    return {rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

constexpr Rect rect_of(Square square) {
    return {square.x, square.y, 1, 1};
}

constexpr int area_of(Rect rect) {
    return rect.width * rect.height;
}

/// The part of any rectangle, however far out, that lies within bounds whose corner is (0, 0).
constexpr Rect clipped_to(Rect bounds, Rect rect) {
    const auto clip = [](std::int64_t at, int limit) {
        return static_cast<int>(std::clamp<std::int64_t>(at, 0, limit));
    };
    const int x = clip(rect.x, bounds.width);
    const int y = clip(rect.y, bounds.height);
    return {x, y, std::max(0, clip(std::int64_t{rect.x} + rect.width, bounds.width) - x),
            std::max(0, clip(std::int64_t{rect.y} + rect.height, bounds.height) - y)};
}

constexpr bool overlap(Rect one, Rect other) {
    return !span_of(one, Axis::x).shared_with(span_of(other, Axis::x)).empty() &&
           !span_of(one, Axis::y).shared_with(span_of(other, Axis::y)).empty();
}

} // namespace lintel::generate
