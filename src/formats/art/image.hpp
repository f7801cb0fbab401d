#pragma once

#include "base/grid.hpp"

#include <cstdint>
#include <string>

/// Lintel's own pixel art, for tilesets and textures. It is drawn with integers, so it is the same on every platform.
namespace lintel::formats::art {

/// The side of a tile, in the pixels that it is drawn with.
inline constexpr int tile_side = 16;

/// In sRGB. The default is transparent.
struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 0;

    friend auto operator<=>(Colour, Colour) = default;
};

constexpr Colour rgb(std::uint32_t hex, std::uint8_t alpha = 0xFF) {
    return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U), static_cast<std::uint8_t>(hex),
            alpha};
}

/// `percent` of the way from one colour to another, with the alpha of the first.
Colour mixed(Colour from, Colour to, int percent);
/// Lighter and warmer for a positive `percent`; darker and cooler for a negative one.
Colour lit(Colour colour, int percent);

using Image = Grid<Colour>;

/// A tile whose pixels are `colour_at(x, y)`.
template <typename ColourAt>
Image tile_of(const ColourAt& colour_at) {
    Image tile(tile_side, tile_side);
    for (const Square pixel : tile.squares()) {
        tile[pixel] = colour_at(pixel.x, pixel.y);
    }
    return tile;
}

/// Copies an image into a rectangle of another, scaled to fit without blurring.
void paste(Image& onto, Rect place, const Image& image);

/// The bytes of a PNG file.
std::string png_of(const Image& image);

} // namespace lintel::formats::art
