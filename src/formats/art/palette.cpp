#include "formats/art/palette.hpp"

#include <charconv>

namespace lintel::formats::art {
namespace {

Colour colour_in(const Value& written, Colour fallback) {
    const std::string& text = written.text();
    const char* const end = text.data() + text.size();
    std::uint32_t hex = 0;
    return text.size() == 7 && std::from_chars(text.data() + 1, end, hex, 16).ptr == end ? rgb(hex) : fallback;
}

} // namespace

Palette palette_of(const scene::Scene& scene) {
    const Colour rock = colour_in(scene.palette["rock"], rgb(0x37334A));
    const Colour floor = colour_in(scene.palette["floor"], rgb(0xC2AE90));
    const Colour stone = mixed(mixed(rock, floor, 35), rgb(0x6C7494), 35);
    return {.rock = lit(rock, -58), .wall = lit(stone, -14), .rim = lit(stone, 26), .floor = mixed(floor, rock, 22)};
}

std::optional<Colour> pool_colour(std::string_view terrain) {
    constexpr auto pools = std::to_array<std::pair<std::string_view, Colour>>(
        {{"water", rgb(0x2F74B5)}, {"acid", rgb(0x79B52B)}, {"magma", rgb(0xE8541A)}, {"ice", rgb(0xA5DAEE)}});
    for (const auto& [name, colour] : pools) {
        if (name == terrain) {
            return colour;
        }
    }
    return std::nullopt;
}

int tint_of(const scene::Look& look) {
    constexpr int gold = 3;
    return look.badges.empty() ? gold : look.badges.front().colour % static_cast<int>(tints.size());
}

DoorStyle door_style_of(const scene::Look& look) {
    if (look.hidden) {
        return DoorStyle::secret;
    }
    if (look.opens_itself || look.stands_open || !look.condition.empty()) {
        return DoorStyle::gate;
    }
    return look.locked ? DoorStyle::locked : DoorStyle::plain;
}

} // namespace lintel::formats::art
