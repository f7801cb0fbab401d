#pragma once

#include "formats/editor/project.hpp"

#include <span>
#include <string>

namespace lintel::formats::tiled {

inline constexpr int tile_pixels = 32;

/// A PNG file with one row of tiles.
std::string tileset_picture(std::span<const editor::Brush> brushes);

} // namespace lintel::formats::tiled
