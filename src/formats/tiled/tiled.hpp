#pragma once

#include "formats/editor/project.hpp"
#include "formats/importing.hpp"

#include <functional>
#include <string>

/// Maps of the editor Tiled.
namespace lintel::formats::tiled {

bool recognises(const Value& document);

/// `map` is a .tmj file, or a .tmx file from `parse_xml`.
editor::Project read_project(const Value& map, Importing& job);
model::Dungeon read(const Value& map, Importing& job);

struct Written {
    std::string map;                      ///< .tmj
    std::function<std::string()> picture; ///< draws our tileset, as a PNG file
};

/// A tileset of the user's.
struct TilesetFile {
    std::string bytes; ///< .tsx or .tsj; empty for none
    std::string path;  ///< by which the map finds it
};

/// `picture_name` is the path by which the map finds its picture. A tileset paints the ground in place of the mapping's
/// tiles.
Written write(const model::Dungeon& dungeon, const compile::Catalog& catalog, const std::string& picture_name,
              Diagnostics& losses, const TilesetFile& tileset = {}, const Mapping& mapping = {});

} // namespace lintel::formats::tiled
