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
};

Bundle bundle_at(Square cell) {
    constexpr std::array<Point, 12> angles{{{99, 13},
                                            {92, 38},
                                            {79, 61},
                                            {61, 79},
                                            {38, 92},
                                            {13, 99},
                                            {-13, 99},
                                            {-38, 92},
                                            {-61, 79},
                                            {-79, 61},
                                            {-92, 38},
                                            {-99, 13}}};
    Random random((std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U) | static_cast<std::uint32_t>(cell.y));
    const int x = cell.x * pitch + random.between(9, pitch - 9);
    const int y = cell.y * pitch + random.between(9, pitch - 9);
    // Neighbours lean different ways, or they would run together.
    const int angle = ((cell.x + cell.y) & 1) * 6 + (cell.y & 1) * 3 + random.below(3);
    return {{x, y}, angles[angle]};
}

int dot(Point left, Point right) {
    return left.x * right.x + left.y * right.y;
}

/// Whether a quarter of a square touches an open one, if only at a corner.
bool touches_floor(const scene::Plan& plan, Square square, Square quarter) {
    const int x = square.x + 2 * quarter.x - 1;
    const int y = square.y + 2 * quarter.y - 1;
    return plan.is_open({x, square.y}) || plan.is_open({square.x, y}) || plan.is_open({x, y});
}

void add_strokes(Path& path, Square cell) {
    const Bundle bundle = bundle_at(cell);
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

Path hatching(const scene::Plan& plan, Rect window, const std::set<Square>& cut_rock) {
    Path path;
    for (const Square square : squares_of(window)) {
        if (plan.is_open(square)) {
            continue;
        }
        for (const Square quarter : squares_of({0, 0, 2, 2})) {
            if (touches_floor(plan, square, quarter) || cut_rock.contains(square)) {
                add_strokes(path, {2 * square.x + quarter.x, 2 * square.y + quarter.y});
            }
        }
    }
    return path;
}

} // namespace lintel::pictures
