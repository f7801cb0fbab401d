#pragma once

#include "formats/tiled/paint/painting.hpp"

namespace lintel::formats::tiled {

/// As `paint`, for a project whose brushes are those of the user's mapping. A brush that has a number is a tile of the
/// user's tileset. Any other is a tile of ours, which keeps the class and the properties that the brush has.
Painted number_users_tiles(editor::Project& project, const Mapping& mapping, const model::Dungeon& dungeon,
                           const compile::Catalog& catalog, const std::string& picture_name, Diagnostics& losses);

} // namespace lintel::formats::tiled
