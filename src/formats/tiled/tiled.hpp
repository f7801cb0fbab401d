#pragma once

#include "formats/importing.hpp"

#include <string>

/// Maps of the editor Tiled.
namespace lintel::formats::tiled {

bool recognises(const Value& document);

/// `map` is a .tmj file, or a .tmx file from `parse_xml`.
model::Dungeon read(const Value& map, Importing& job);

struct Written {
    std::string map;     ///< .tmj
    std::string picture; ///< the tileset's, as a PNG file
};

/// `picture_name` is the path by which the map finds its picture.
Written write(const model::Dungeon& dungeon, const compile::Catalog& catalog, const std::string& picture_name,
              Diagnostics& losses);

} // namespace lintel::formats::tiled
