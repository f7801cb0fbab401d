#include "formats/tiled/picture.hpp"

#include "base/grid.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include <new>

namespace lintel::formats::tiled {
namespace {

enum class Ink { clear, main, dark };

/// A height is a digit on a clear tile, so that the ground shows through.
Ink ink_at(std::string_view name, int x, int y) {
    if (name.starts_with("height_")) {
        // Three dots across and five down, an octal digit for each row.
        constexpr std::array<unsigned, 10> digits{075557, 026227, 071747, 071717, 055711,
                                                  074717, 074757, 071111, 075757, 075717};
        const int column = x / 2 - 1;
        const int row = y / 2 - 1;
        const bool is_dot = column >= 0 && column < 3 && row >= 0 && row < 5 &&
                            (digits.at(name.back() - '0') >> static_cast<unsigned>(14 - row * 3 - column) & 1U) != 0;
        return is_dot ? Ink::dark : Ink::clear;
    }
    const bool is_plain = name == "rock" || name == "floor" || name == "corridor";
    const bool is_ripple = !is_plain && y % 8 == 3 + x / 4 % 2;
    return name != "rock" && (x == 0 || y == 0 || is_ripple) ? Ink::dark : Ink::main;
}

void append_to_text(void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
}

} // namespace

std::string tileset_picture(std::span<const editor::Brush> brushes) {
    using Pixel = std::array<std::uint8_t, 4>; // red, green, blue, alpha
    Grid<Pixel> pixels(static_cast<int>(brushes.size()) * tile_pixels, tile_pixels);
    for (int tile = 0; tile < std::ssize(brushes); ++tile) {
        const std::string& name = brushes[tile].names.front();
        const std::uint32_t main = editor::colour_of(name);
        const std::uint32_t dark = main - (main >> 3U & 0x1F1F1FU);
        for (const Square dot : squares_of({0, 0, tile_pixels, tile_pixels})) {
            if (const Ink ink = ink_at(name, dot.x, dot.y); ink != Ink::clear) {
                const std::uint32_t colour = ink == Ink::main ? main : dark;
                pixels[{tile * tile_pixels + dot.x, dot.y}] = {static_cast<std::uint8_t>(colour >> 16U),
                                                               static_cast<std::uint8_t>(colour >> 8U),
                                                               static_cast<std::uint8_t>(colour), 0xFF};
            }
        }
    }
    std::string file;
    if (stbi_write_png_to_func(append_to_text, &file, pixels.width(), pixels.height(), sizeof(Pixel),
                               pixels.cells().data(), 0) == 0) {
        throw std::bad_alloc();
    }
    return file;
}

} // namespace lintel::formats::tiled
