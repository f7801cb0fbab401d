#include "formats/tiled/shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>

namespace lintel::formats::tiled {

std::vector<Pixel> points_of(const Value& list) {
    std::vector<Pixel> points;
    for (const Value& point : list.list()) {
        points.push_back({point["x"].number(), point["y"].number()});
    }
    return points;
}

std::vector<Pixel> corners_of(editor::Box box) {
    return {{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
}

std::vector<Pixel> ellipse_in(editor::Box box) {
    // Sides of right triangles, which are the same on every platform, as sines are not.
    std::array<Pixel, 5> quarter{{{1, 0}, {0.96, 0.28}, {0.8, 0.6}, {0.6, 0.8}, {0.28, 0.96}}};
    std::vector<Pixel> points;
    for (int turn = 0; turn < 4; ++turn) {
        for (Pixel& point : quarter) {
            points.push_back({box.left + box.width() * (1 + point.x) / 2, box.top + box.height() * (1 + point.y) / 2});
            point = {-point.y, point.x};
        }
    }
    return points;
}

editor::Box turned_bounds(std::span<const Pixel> outline, double degrees, Pixel origin) {
    double cosine = std::cos(degrees * std::numbers::pi / 180);
    double sine = std::sin(degrees * std::numbers::pi / 180);
    if (std::fmod(degrees, 90) == 0) {
        cosine = std::round(cosine);
        sine = std::round(sine);
    }
    std::optional<editor::Box> box;
    for (const Pixel point : outline) {
        const double x = origin.x + point.x * cosine - point.y * sine;
        const double y = origin.y + point.x * sine + point.y * cosine;
        const editor::Box before = box.value_or(editor::Box{x, y, x, y});
        box = {std::min(before.left, x), std::min(before.top, y), std::max(before.right, x),
               std::max(before.bottom, y)};
    }
    return box.value();
}

editor::Flips flips_of(std::int64_t gid) {
    const auto bits = static_cast<std::uint32_t>(gid);
    return {.swaps_axes = (bits & 0x20000000U) != 0,
            .left_to_right = (bits & 0x80000000U) != 0,
            .top_to_bottom = (bits & 0x40000000U) != 0};
}

editor::Box part_of_picture(editor::Box part, editor::Box picture, editor::Flips flips) {
    part = flips.swaps_axes ? editor::Box{part.top, part.left, part.bottom, part.right} : part;
    part = flips.left_to_right ? editor::Box{1 - part.right, part.top, 1 - part.left, part.bottom} : part;
    part = flips.top_to_bottom ? editor::Box{part.left, 1 - part.bottom, part.right, 1 - part.top} : part;
    return {picture.left + part.left * picture.width(), picture.top + part.top * picture.height(),
            picture.left + part.right * picture.width(), picture.top + part.bottom * picture.height()};
}

} // namespace lintel::formats::tiled
