#pragma once

#include "formats/art/palette.hpp"

#include <string_view>
#include <vector>

namespace lintel::formats::art {

/// One tile with a picture of a thing.
struct Sprite {
    std::string_view name; ///< mostly a `scene::Look`'s symbol
    int tint = 0;          ///< an index into `tints`, if the picture has a part in that colour
    int quarters = 0;      ///< how far it is turned clockwise

    friend auto operator<=>(const Sprite&, const Sprite&) = default;
};

/// Each in every tint and turn that it can have.
std::vector<Sprite> all_sprites();

/// One of those. A symbol with no picture gets a plain marker. A thing on an edge fills its tile, which is to be
/// squeezed into a strip.
Sprite sprite_for(const scene::Sprite& thing);
Sprite sprite_for(std::string_view symbol);

Image image_of(Sprite sprite, const Palette& palette);

} // namespace lintel::formats::art
