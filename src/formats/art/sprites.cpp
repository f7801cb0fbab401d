#include "formats/art/sprites.hpp"

#include "document/text.hpp"
#include "formats/art/surfaces.hpp"

#include <algorithm>

namespace lintel::formats::art {
namespace {

struct Drawing {
    std::string_view name;
    std::string_view pixels;

    bool is_tinted() const { return pixels.find_first_of("cC") != std::string_view::npos; }
    int turns() const { return name == "one_way" ? 4 : name.starts_with("edge_") ? 2 : 1; }
};

/// The first is for any symbol that has none. A secret door has no pixels of its own, since it looks like wall.
constexpr auto drawings = std::to_array<Drawing>({
#include "formats/art/sprites.def"
    {"door_secret", ""},
});

constexpr Colour outline = rgb(0x1B1626);

const Drawing& drawing_named(std::string_view name) {
    const auto* const found = std::ranges::find(drawings, name, &Drawing::name);
    return found != drawings.end() ? *found : drawings.front();
}

/// A capital is a lighter shade of its small letter.
Colour ink_of(char letter, Colour tint, const Palette& palette) {
    const auto inks = std::to_array<std::pair<char, Colour>>({{'b', rgb(0x3568C4)},
                                                              {'c', tint},
                                                              {'d', rgb(0x56331F)},
                                                              {'e', rgb(0x46913C)},
                                                              {'f', rgb(0xF57A22)},
                                                              {'g', rgb(0xE8AE24)},
                                                              {'h', rgb(0xF2EDE0)},
                                                              {'i', rgb(0x7C8598)},
                                                              {'k', outline},
                                                              {'n', rgb(0xEBB68C)},
                                                              {'p', rgb(0x8247D1)},
                                                              {'r', rgb(0xC4332F)},
                                                              {'s', lit(palette.rim, -8)},
                                                              {'t', lit(palette.wall, -18)},
                                                              {'w', rgb(0x94582A)}});
    for (const auto& [small, ink] : inks) {
        if (letter == small || letter == small - 'a' + 'A') {
            return letter == small ? ink : lit(ink, small == 'w' ? 20 : 36);
        }
    }
    return {};
}

Image outlined(const Image& body) {
    return tile_of([&](int x, int y) {
        const auto is_body = [&](Square pixel) { return body.get(pixel).alpha != 0; };
        const auto touches_body = [&](Square pixel) {
            return std::ranges::any_of(all_directions, [&](Direction side) { return is_body(step(pixel, side)); });
        };
        if (is_body({x, y}) || touches_body({x, y})) {
            return is_body({x, y}) ? body[{x, y}] : outline;
        }
        return touches_body({x, y - 1}) && y > tile_side / 2 ? rgb(0x14101F, 0x48) : Colour{};
    });
}

Sprite sprite_named(std::string_view name, int tint, int quarters) {
    const Drawing& drawing = drawing_named(name);
    return {drawing.name, drawing.is_tinted() ? tint : 0, quarters % drawing.turns()};
}

std::string_view door_name(DoorStyle style, bool is_on_edge, bool is_seen_from_side) {
    switch (style) {
    case DoorStyle::plain:
        return is_on_edge ? "edge_door" : is_seen_from_side ? "door_side" : "door";
    case DoorStyle::locked:
        return is_on_edge ? "edge_locked" : is_seen_from_side ? "door_locked_side" : "door_locked";
    case DoorStyle::gate:
        return is_on_edge ? "edge_locked" : is_seen_from_side ? "gate_side" : "gate";
    case DoorStyle::secret:
        break;
    }
    return is_on_edge ? "edge_secret" : "door_secret";
}

} // namespace

std::vector<Sprite> all_sprites() {
    std::vector<Sprite> sprites;
    for (const Drawing& drawing : drawings) {
        for (int quarters = 0; quarters < drawing.turns(); ++quarters) {
            for (int tint = 0; tint < (drawing.is_tinted() ? std::ssize(tints) : 1); ++tint) {
                sprites.push_back({drawing.name, tint, quarters});
            }
        }
    }
    return sprites;
}

Sprite sprite_for(const scene::Sprite& thing) {
    const scene::Look& look = thing.look;
    const int quarters = static_cast<int>(thing.side.value_or(look.facing.value_or(Direction::north)));
    const std::string_view name = thing.is_door
                                      ? door_name(door_style_of(look), thing.side.has_value(), quarters % 2 == 1)
                                  : thing.side ? "edge_wall"
                                               : std::string_view(look.symbol);
    return sprite_named(name, tint_of(look), quarters);
}

Sprite sprite_for(std::string_view symbol) {
    return sprite_named(symbol, 0, 0);
}

Image image_of(Sprite sprite, const Palette& palette) {
    const Drawing& drawing = drawing_named(sprite.name);
    if (drawing.pixels.empty()) {
        return wall(palette, {}, 2);
    }
    const std::vector<std::string_view> rows = document::split(document::trimmed(drawing.pixels), '\n');
    const Rect place{(tile_side - static_cast<int>(rows.front().size())) / 2,
                     (tile_side - static_cast<int>(rows.size())) / 2, static_cast<int>(rows.front().size()),
                     static_cast<int>(rows.size())};
    return outlined(tile_of([&](int x, int y) {
        Square from{x, y};
        for (int turn = 0; turn < sprite.quarters; ++turn) {
            from = {from.y, tile_side - 1 - from.x};
        }
        return place.contains(from) ? ink_of(rows[from.y - place.y][from.x - place.x], tints.at(sprite.tint), palette)
                                    : Colour{};
    }));
}

} // namespace lintel::formats::art
