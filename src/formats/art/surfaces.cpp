#include "formats/art/surfaces.hpp"

#include "base/random.hpp"

#include <algorithm>

namespace lintel::formats::art {
namespace {

constexpr int last = tile_side - 1;
constexpr Colour moss = rgb(0x5E8A45);

enum Neighbour { north, north_east, east, south_east, south, south_west, west, north_west };

/// From 0 to 99, and always the same for the same numbers.
int grain(int x, int y, int variant) {
    return Random(static_cast<std::uint64_t>(x + 64 * (y + 64 * variant))).below(100);
}

/// How stones lie in a tile. Every other course is moved along by `shift`.
struct Bond {
    int width = tile_side;
    int height = tile_side;
    int shift = 0;
    int joint = -20; ///< how the mortar is lit
};

Colour stonework(Colour stone, Bond bond, Square pixel, int variant) {
    const int course = pixel.y / bond.height;
    const int along = (pixel.x + course % 2 * bond.shift) % tile_side;
    const Square within{along % bond.width, pixel.y % bond.height};
    if (within.x == bond.width - 1 || within.y == bond.height - 1) {
        return lit(stone, bond.joint);
    }
    // A stone that runs on into the next tile must have one shade, whatever the variants.
    const bool is_cut = course % 2 == 1 && bond.shift != 0 && along < bond.width;
    const int shade = grain(along / bond.width, course, is_cut ? 0 : variant + 9) / 12 - 4;
    const int speck = grain(pixel.x, pixel.y, variant);
    return lit(stone, shade + (within.y == 0 ? 9 : speck < 5 ? -7 : speck > 96 ? 6 : 0));
}

void add_crack(Image& tile, int variant) {
    Random random(static_cast<std::uint64_t>(variant));
    Square at{random.between(4, 10), 0};
    for (const int length = random.between(7, 11); at.y < length; ++at.y) {
        tile[at] = lit(tile[at], -24);
        at.x = std::clamp(at.x + random.between(-1, 1), 1, last - 1);
    }
}

void add_moss(Image& tile, Square middle, int variant) {
    for (const Square pixel : tile.squares()) {
        if (grain(pixel.y, pixel.x, variant) > 30 + 9 * steps_between(pixel, middle)) {
            tile[pixel] = mixed(tile[pixel], moss, 42);
        }
    }
}

/// How many pixels lie between this one and the nearest neighbour that is not joined. The south ends at the row
/// `bottom`, and outer corners are cut off by `rounding` pixels.
int depth_at(Joins joins, Square pixel, int bottom, int rounding) {
    const std::array<int, 4> to_side{pixel.y, last - pixel.x, bottom - pixel.y, pixel.x};
    int depth = tile_side;
    for (std::size_t side = 0; side < 4; ++side) {
        const std::size_t next = (side + 1) % 4;
        if (!joins[2 * side]) {
            depth = std::min(depth, to_side[side]);
        }
        if (!joins[2 * side] && !joins[2 * next]) {
            depth = std::min(depth, to_side[side] + to_side[next] - rounding);
        } else if (joins[2 * side] && joins[2 * next] && !joins[2 * side + 1]) {
            depth = std::min(depth, std::max(to_side[side], to_side[next]));
        }
    }
    return depth;
}

Colour wall_top(const Palette& palette, Square pixel, int depth) {
    const bool is_joint = pixel.x % 8 == 7 || pixel.y % 8 == 7;
    switch (depth) {
    case 0:
        return lit(palette.wall, -52);
    case 1:
        return lit(palette.rim, is_joint ? -8 : 14);
    case 2:
        return lit(palette.rim, is_joint ? -22 : 0);
    case 3:
        return lit(palette.rim, is_joint ? -34 : -16);
    case 4:
        return mixed(palette.rock, palette.wall, 40);
    case 5:
        return mixed(palette.rock, palette.wall, 14);
    default:
        return palette.rock;
    }
}

Colour pool_surface(std::string_view terrain, Square pixel, int variant) {
    const Colour colour = pool_colour(terrain).value();
    if (terrain == "ice") {
        const int streak = (pixel.x + pixel.y + 5 * variant) % tile_side;
        const bool glints = (streak == 6 || streak == 9) && pixel.x > 2 && pixel.x < 13 && pixel.y > 2 && pixel.y < 13;
        return lit(colour, glints ? 55 : 0);
    }
    // Short strokes, each with its shadow below.
    const auto is_crest = [&](int y) { return y % 4 == 1 && grain((pixel.x + y) % tile_side / 4, y, variant) < 17; };
    if (is_crest(pixel.y)) {
        return terrain == "magma" ? rgb(0xFFC53D) : lit(colour, 28);
    }
    return lit(colour, is_crest(pixel.y - 1) ? -12 : 0);
}

} // namespace

Image paving(const Palette& palette, int variant) {
    constexpr std::array<Bond, pavings> bonds{{{}, {}, {8, 8}, {16, 8}, {}, {8, 16}, {8, 8}, {}}};
    Image tile = tile_of([&](int x, int y) { return stonework(palette.floor, bonds.at(variant), {x, y}, variant); });
    if (variant == 6) {
        add_moss(tile, {7, 7}, variant);
    } else if (variant >= whole_pavings) {
        add_crack(tile, variant);
    }
    return tile;
}

Image cobbles(const Palette& palette, int variant) {
    return tile_of([&](int x, int y) { return stonework(lit(palette.floor, -10), {8, 8, 4}, {x, y}, variant); });
}

Image bricks(const Palette& palette, int variant) {
    return tile_of([&](int x, int y) { return stonework(palette.wall, {8, 4, 4, -38}, {x, y}, variant); });
}

Image wall(const Palette& palette, Joins joins, int variant) {
    constexpr int bottom_of_top = 7;
    Image face = bricks(palette, variant);
    if (variant == 2) {
        add_moss(face, {9, 13}, variant);
    }
    return tile_of([&](int x, int y) {
        if (joins[south] || y <= bottom_of_top) {
            return wall_top(palette, {x, y}, depth_at(joins, {x, y}, bottom_of_top, 0));
        }
        const bool is_outline = y == last || (x == 0 && !joins[west]) || (x == last && !joins[east]);
        return is_outline ? lit(palette.wall, -52) : lit(face[{x, y}], -2 * (y - bottom_of_top));
    });
}

Image pool(std::string_view terrain, Joins joins, int variant) {
    return tile_of([&](int x, int y) {
        const int depth = depth_at(joins, {x, y}, last, 3);
        const Colour surface = pool_surface(terrain, {x, y}, variant);
        if (depth <= 0) {
            return depth == 0 ? rgb(0x14101F, 0x70) : Colour{};
        }
        if (terrain == "magma") {
            return depth == 1 ? rgb(0x5A1F1A) : depth == 2 ? rgb(0xB5321A) : surface;
        }
        const bool is_under_bank = depth_at(joins, {x, std::max(y - 2, 0)}, last, 3) <= 0 && depth <= 2 && y < 8;
        return lit(surface, is_under_bank && terrain != "ice" ? -30 : depth == 1 ? 30 : 0);
    });
}

Image height_shade(int height) {
    // Three dots across and five down, an octal digit for each row.
    constexpr std::array<unsigned, 10> digits{075557, 026227, 071747, 071717, 055711,
                                              074717, 074757, 071111, 075757, 075717};
    constexpr int unshaded = 2;
    const Colour shade = height < unshaded ? rgb(0x14101F, static_cast<std::uint8_t>(24 * (unshaded - height)))
                                           : rgb(0xFFF8E6, static_cast<std::uint8_t>(17 * (height - unshaded)));
    Colour ink = shade;
    ink.alpha += 14;
    return tile_of([&](int x, int y) {
        const bool is_dot = x >= 1 && x <= 3 && y >= 1 && y <= 5 &&
                            (digits.at(height) >> static_cast<unsigned>(18 - y * 3 - x) & 1U) != 0;
        return is_dot ? ink : shade;
    });
}

} // namespace lintel::formats::art
