#pragma once

#include "formats/editor/project.hpp"
#include "formats/tiled/paint/own_tileset.hpp"
#include "formats/tiled/tiled.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace lintel::formats::tiled {

/// The properties of a layer that is painted from a user's tileset, by which `PaintedLayers` reads it back.
namespace painted_property {
inline constexpr std::string_view materials = "lintel_paints";    ///< "floor,rock"; its other terrains are backdrop
inline constexpr std::string_view set = "lintel_wang_set";        ///< its name; empty for tiles found by their class
inline constexpr std::string_view corridors = "lintel_corridors"; ///< true: the painted floor here is corridor
} // namespace painted_property

struct Painted {
    TileSize size;
    List tilesets;                        ///< for the map
    std::function<std::string()> picture; ///< of our own tileset
};

/// Throws a `Refusal` for a map that could not be read back.
void require_map_within_limits(Rect extent, std::size_t floors);

/// Changes the cells of a dungeon's project from brushes to tiles that join, and gives its things their sprites. With a
/// user's tileset, that one's layers take the place of "ground". A layer from a corner set is `is_off_grid`: it lies
/// half a square up and to the left. Throws a `Refusal` if the tileset will not do.
Painted paint(editor::Project& project, const model::Dungeon& dungeon, const compile::Catalog& catalog,
              const std::string& picture_name, const TilesetFile& users);

} // namespace lintel::formats::tiled
