#include "formats/tiled/picture.hpp"

// The picture is small, so it is stored without compression. It then has the same bytes whatever zlib a machine has,
// and the WebAssembly build, which has none, can write it.

namespace lintel::formats::tiled {
namespace {

std::string big_endian(std::uint32_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

std::string png_chunk(std::string_view type, std::string_view data) {
    const std::string body = std::string(type).append(data);
    std::uint32_t check = ~0U;
    for (const char byte : body) {
        check ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            check = check >> 1U ^ ((check & 1U) != 0 ? 0xEDB88320U : 0);
        }
    }
    return big_endian(static_cast<std::uint32_t>(data.size())) + body + big_endian(~check);
}

/// A zlib stream with a stored block for each row.
std::string stored(const std::vector<std::string>& rows) {
    std::string stream = "\x78\x01";
    std::uint32_t sum = 1;
    std::uint32_t sum_of_sums = 0;
    for (const std::string& row : rows) {
        const auto size = static_cast<std::uint32_t>(row.size());
        stream += {static_cast<char>(&row == &rows.back()), static_cast<char>(size), static_cast<char>(size >> 8U),
                   static_cast<char>(~size), static_cast<char>(~size >> 8U)};
        stream += row;
        for (const char byte : row) {
            sum = (sum + static_cast<unsigned char>(byte)) % 65521;
            sum_of_sums = (sum_of_sums + sum) % 65521;
        }
    }
    return stream + big_endian(sum_of_sums << 16U | sum);
}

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

} // namespace

std::string tileset_picture(std::span<const editor::Brush> brushes) {
    std::string palette(3, '\0');
    for (const editor::Brush& brush : brushes) {
        const std::uint32_t colour = editor::colour_of(brush.names.front());
        palette += big_endian(colour).substr(1) + big_endian(colour - (colour >> 3U & 0x1F1F1FU)).substr(1);
    }
    const int width = static_cast<int>(brushes.size()) * tile_pixels;
    std::vector<std::string> rows(tile_pixels, std::string(1, '\0'));
    for (int y = 0; y < tile_pixels; ++y) {
        for (int x = 0; x < width; ++x) {
            const Ink ink = ink_at(brushes[x / tile_pixels].names.front(), x % tile_pixels, y);
            rows[y] += static_cast<char>(ink == Ink::clear ? 0 : x / tile_pixels * 2 + static_cast<int>(ink));
        }
    }
    const std::string eight_bit_palette{8, 3, 0, 0, 0};
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", big_endian(width) + big_endian(tile_pixels) + eight_bit_palette) +
           png_chunk("PLTE", palette) + png_chunk("tRNS", std::string(1, '\0')) + png_chunk("IDAT", stored(rows)) +
           png_chunk("IEND", "");
}

} // namespace lintel::formats::tiled
