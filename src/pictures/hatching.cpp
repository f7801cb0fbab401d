#include "pictures/hatching.hpp"

#include "base/random.hpp"

#include <algorithm>
#include <array>

namespace lintel::pictures {
namespace {

/// Bundles sit on a shaken lattice, four to a square. Each fills the ground that is nearer to it than to any other.
constexpr int pitch = unit / 2;
constexpr int stroke_gap = 13;

struct Bundle {
    Point centre;
    Point along; ///< 100 long
    int reach;   ///< it is drawn if an open square is this near
};

Bundle bundle_at(Square cell) {
    constexpr std::array<Point, 12> angles{{{99, 13}, {92, 38}, {79, 61}, {61, 79}, {38, 92}, {13, 99},
                                            {-13, 99}, {-38, 92}, {-61, 79}, {-79, 61}, {-92, 38}, {-99, 13}}};
    Random random((std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U) | static_cast<std::uint32_t>(cell.y));
    const int x = cell.x * pitch + random.between(9, pitch - 9);
    const int y = cell.y * pitch + random.between(9, pitch - 9);
    // Neighbours lean different ways, or they would run together.
    const int angle = ((cell.x + cell.y) & 1) * 6 + (cell.y & 1) * 3 + random.below(3);
    return {{x, y}, angles[angle], random.between(48, 68)};
}

int dot(Point left, Point right) {
    return left.x * right.x + left.y * right.y;
}

bool is_near_open_square(const scene::Plan& plan, Square square, const Bundle& bundle) {
    for (const Square near : squares_of(grown({square.x, square.y, 1, 1}, 1))) {
        const Point corner = corner_of(near);
        const Point nearest{std::clamp(bundle.centre.x, corner.x, corner.x + unit),
                            std::clamp(bundle.centre.y, corner.y, corner.y + unit)};
        const Point gap = nearest - bundle.centre;
        if (plan.is_open(near) && dot(gap, gap) <= bundle.reach * bundle.reach) {
            return true;
        }
    }
    return false;
}

void add_strokes(Path& path, Square cell, const Bundle& bundle) {
    std::array<Point, 9> neighbours{};
    std::size_t count = 0;
    for (const Square near : squares_of(grown({cell.x, cell.y, 1, 1}, 1))) {
        neighbours[count++] = bundle_at(near).centre - bundle.centre;
    }
    const Point across{-bundle.along.y, bundle.along.x};
    for (int row = -2; row <= 2; ++row) {
        const Point offset = across * (row * stroke_gap) / 100;
        int from = -pitch;
        int to = pitch;
        for (const Point neighbour : neighbours) {
            const int room = (dot(neighbour, neighbour) / 2 - dot(offset, neighbour)) * 100;
            const int rate = dot(bundle.along, neighbour);
            if (rate > 0) {
                to = std::min(to, room / rate);
            } else if (rate < 0) {
                from = std::max(from, room / rate);
            } else if (room < 0) {
                to = -pitch;
            }
        }
        if (to - from > stroke_gap) {
            const Point middle = bundle.centre + offset;
            path.segment(middle + bundle.along * (from + 2) / 100, middle + bundle.along * (to - 2) / 100);
        }
    }
}

} // namespace

Path hatching(const scene::Plan& plan, Rect window) {
    Path path;
    for (const Square square : squares_of(window)) {
        if (plan.is_open(square)) {
            continue;
        }
        for (const Square cell : squares_of({square.x * 2, square.y * 2, 2, 2})) {
            const Bundle bundle = bundle_at(cell);
            if (is_near_open_square(plan, square, bundle)) {
                add_strokes(path, cell, bundle);
            }
        }
    }
    return path;
}

} // namespace lintel::pictures
