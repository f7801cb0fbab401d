#pragma once

#include "formats/art/palette.hpp"

#include <array>

/// Tiles of stone and liquid. Those that differ only in `variant` can take each other's place.
namespace lintel::formats::art {

/// For each neighbour, clockwise from the north, whether it is of the same stuff. A corner counts only between two
/// sides that do, which leaves 47 cases.
using Joins = std::array<bool, 8>;

inline constexpr Joins all_joined{true, true, true, true, true, true, true, true};

/// Variants from `whole_pavings` on are cracked or overgrown.
inline constexpr int pavings = 8;
inline constexpr int whole_pavings = 4;

Image paving(const Palette& palette, int variant);
Image cobbles(const Palette& palette, int variant);
Image bricks(const Palette& palette, int variant);

/// Rock, seen from above and a little from the south, so that it shows its face where the south is open.
Image wall(const Palette& palette, Joins joins, int variant);

/// `terrain` must have a `pool_colour`. The banks are transparent.
Image pool(std::string_view terrain, Joins joins, int variant);

/// A shade to lay over the ground, lighter for a greater height, with the digit in a corner.
Image height_shade(int height);

} // namespace lintel::formats::art
