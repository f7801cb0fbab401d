#pragma once

#include "formats/editor/project.hpp"
#include "formats/exchange.hpp"
#include "formats/importing.hpp"
#include "formats/tiled/paint/wang.hpp"
#include "formats/tiled/shapes.hpp"
#include "formats/tiled/tilesets.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lintel::formats::tiled {

/// Reads back the layers that `paint` made from a user's tileset. Their squares come from the terrains of their
/// tiles, so whatever is painted later with Tiled's terrain brush counts too.
class PaintedLayers {
public:
    PaintedLayers(Importing& job, Tilesets& tilesets, editor::Project& project)
        : job_(job), tilesets_(tilesets), project_(project) {}

    /// Whether a tile layer with these properties is one of those.
    static bool takes(const Table& fields);

    /// Changes the layer's cells from tile numbers to brushes. `offset` is the layer's, in squares.
    void read(editor::Layer& layer, const Table& fields, Pixel offset, std::optional<int> floor);

    /// Call it for every layer, once all are read.
    void mark_corridors(editor::Layer& layer, std::optional<int> floor);

private:
    /// A brush for each corner of a tile, clockwise from the top right. A tile that lies on one square has four alike.
    struct Corners {
        std::array<std::uint32_t, 4> brushes{};
        bool is_off_grid = false;
    };

    Corners corners_of_tile(std::uint32_t gid, const editor::Layer& layer, const Table& fields, Square position);
    std::uint32_t brush_for(const std::string& material);
    Grid<std::uint32_t> between_tiles(const Grid<Corners>& tiles, const editor::Layer& layer, Square origin);
    int obstruction_of(std::uint32_t brush) const;

    Importing& job_;
    Tilesets& tilesets_;
    editor::Project& project_;
    std::map<const Value*, std::vector<WangSet>> sets_; ///< by tileset
    std::map<std::string, std::uint32_t> brushes_;      ///< by material
    std::map<std::optional<int>, std::vector<editor::Patch>> corridors_;
    Coverage coverage_;
};

} // namespace lintel::formats::tiled
