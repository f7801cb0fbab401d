#include "formats/art/image.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include <new>

namespace lintel::formats::art {

Colour mixed(Colour from, Colour to, int percent) {
    const auto between = [percent](int one, int other) {
        return static_cast<std::uint8_t>((one * (100 - percent) + other * percent) / 100);
    };
    return {between(from.red, to.red), between(from.green, to.green), between(from.blue, to.blue), from.alpha};
}

Colour lit(Colour colour, int percent) {
    return percent > 0 ? mixed(colour, rgb(0xFFF8E6), percent) : mixed(colour, rgb(0x0E0B1A), -percent);
}

void paste(Image& onto, Rect place, const Image& image) {
    for (const Square pixel : squares_of({0, 0, place.width, place.height})) {
        onto[{place.x + pixel.x, place.y + pixel.y}] =
            image[{pixel.x * image.width() / place.width, pixel.y * image.height() / place.height}];
    }
}

std::string png_of(const Image& image) {
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
    };
    std::string file;
    if (stbi_write_png_to_func(append, &file, image.width(), image.height(), sizeof(Colour), image.cells().data(), 0) ==
        0) {
        throw std::bad_alloc();
    }
    return file;
}

} // namespace lintel::formats::art
