#pragma once

#include "formats/art/sprites.hpp"
#include "formats/art/surfaces.hpp"
#include "formats/editor/project.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lintel::formats::tiled {

/// Of a tile, in pixels.
struct TileSize {
    int width = 32;
    int height = 32;
};

/// The tileset that Lintel ships. Its first tiles are a project's brushes, in their order, so a brush's number is also
/// a tile's. Then come the sprites, and then the tiles that join.
class OwnTileset {
public:
    /// Without `joins` it stops after the sprites, for a map whose walls come from another tileset.
    OwnTileset(std::span<const editor::Brush> brushes, const compile::Catalog& catalog, TileSize size, bool joins);

    /// With the blank tiles that fill its last row.
    std::uint32_t count() const;
    /// The tile for a thing or a square of terrain, counted from 1.
    std::uint32_t number_of(const scene::Sprite& thing) const;

    /// As the first of a map's `tilesets`.
    Table description(const std::string& picture_name) const;
    /// A PNG file.
    std::string picture(const art::Palette& palette) const;

private:
    struct OwnTile {
        std::string type; ///< by which Lintel reads it back
        art::Joins joins = art::all_joined;
        int variant = 0;
        double probability = 1;
        std::optional<art::Sprite> sprite;
    };

    void add_joining_tiles(const std::string& type);
    Table wang_set(const std::string& type) const;
    static art::Image image_of(const OwnTile& tile, const art::Palette& palette);
    int rows() const;

    TileSize size_;
    std::vector<OwnTile> tiles_;
    std::vector<std::string> joining_types_;
    std::map<art::Sprite, std::uint32_t> sprite_numbers_;
};

} // namespace lintel::formats::tiled
