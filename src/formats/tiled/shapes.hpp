#pragma once

#include "base/value.hpp"
#include "formats/editor/geometry.hpp"

#include <span>
#include <vector>

/// Where Tiled draws things. All here is in pixels.
namespace lintel::formats::tiled {

struct Pixel {
    double x = 0;
    double y = 0;
};

/// The points of a polygon or a polyline.
std::vector<Pixel> points_of(const Value& list);
std::vector<Pixel> corners_of(editor::Box box);
/// Twenty points on the ellipse that fills a box.
std::vector<Pixel> ellipse_in(editor::Box box);

/// The bounds of an outline that is turned clockwise about (0, 0) and then moved to `origin`.
editor::Box turned_bounds(std::span<const Pixel> outline, double degrees, Pixel origin);

/// The flags in the top bits of a tile's number.
editor::Flips flips_of(std::int64_t gid);

/// Where a part of a tile is drawn, if the whole tile is drawn in `picture`. `part` runs from 0 to 1 across the tile.
editor::Box part_of_picture(editor::Box part, editor::Box picture, editor::Flips flips);

} // namespace lintel::formats::tiled
