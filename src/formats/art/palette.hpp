#pragma once

#include "formats/art/image.hpp"
#include "scene/scene.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace lintel::formats::art {

/// The colours of a dungeon's stone.
struct Palette {
    Colour rock; ///< deep inside, where no room is near
    Colour wall;
    Colour rim; ///< the top of a wall
    Colour floor;
};

/// From the dungeon's theme, if it has one.
Palette palette_of(const scene::Scene& scene);

/// Nothing for terrain that is not a liquid or ice.
std::optional<Colour> pool_colour(std::string_view terrain);

/// A lock and what opens it share one of these.
inline constexpr std::array tints{rgb(0xE0443E), rgb(0x3F84E5), rgb(0x3FB950), rgb(0xF0B429),
                                  rgb(0xB05CE6), rgb(0x2CC7C0), rgb(0xF078B4), rgb(0xF07830)};

/// An index into `tints`.
int tint_of(const scene::Look& look);

enum class DoorStyle { plain, locked, gate, secret };

/// A gate is a door that a mechanism moves.
DoorStyle door_style_of(const scene::Look& look);

} // namespace lintel::formats::art
