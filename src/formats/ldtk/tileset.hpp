#pragma once

#include "base/value.hpp"
#include "compile/piece.hpp"
#include "formats/exchange.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::formats::ldtk {

/// What a tile's enum tags and custom data say of it.
struct Tile {
    std::vector<std::string> names; ///< those that Lintel knows come first
    Table fields;
    bool is_obstacle = false; ///< it collides, or one of its names is rock or terrain
};

struct Tileset {
    double tile_pixels = 0;
    std::map<std::int64_t, Tile> tiles;
};

Tileset read_tileset(const Value& definition, const compile::Catalog& catalog, Coverage& coverage);

/// Whether a tag or a layer is named like an obstacle: "Solid", "Walls" or "Water".
bool names_obstacle(std::string_view name, const compile::Catalog& catalog);

/// Counts the memory of this many tags against the reader's limit.
void count_tags(Coverage& coverage, std::size_t count);

} // namespace lintel::formats::ldtk
