#pragma once

#include "formats/importing.hpp"
#include "formats/tiled/shapes.hpp"

#include <cstdint>
#include <map>
#include <string>

namespace lintel::formats::tiled {

/// What a tileset says of one tile.
struct Tile {
    const Value* content = nullptr; ///< with its properties; a null value if it has none
    /// The terrains that cover at least half of it, and then its tileset. They may say that it collides.
    std::vector<const Value*> groups;
    std::string kind;               ///< its class, or else the rock or terrain that one of its groups names
    std::vector<std::string> names; ///< "tileset:id" and "id"
    Pixel size;
    Pixel offset;
    Pixel anchor;                    ///< where a tile object's position lies on it, from (0, 0) to (1, 1)
    bool is_drawn_to_grid = false;   ///< in a tile layer it is scaled to one square
    bool keeps_aspect = false;       ///< at another size it is fitted and centred, and not stretched
    std::vector<editor::Box> solids; ///< the bounds of its collision shapes, from 0 to 1 across it

    /// Where it is drawn at a size, if its bottom left corner is put at (0, 0).
    editor::Box picture(Pixel drawn, editor::Flips flips) const;
};

/// The tiles of a map, or of a template, by their global numbers.
class Tilesets {
public:
    /// `square` is the size of a tile whose tileset gives none.
    Tilesets(Importing& job, Pixel square) : job_(job), square_(square) {}

    /// `entry` holds a tileset, or names one by its path from `folder`. It must outlive this.
    void add(const Value& entry, const std::string& folder = {});

    const Tile& tile(std::uint32_t gid);
    /// The number of the first tile in the tileset that has this one, and that tileset's content.
    std::pair<std::uint32_t, const Value*> tileset_of(std::uint32_t gid);
    /// By name, the tilesets that have been opened from files of their own.
    const std::map<std::string, std::string>& paths() const { return paths_; }

private:
    struct Tileset {
        const Value* content = nullptr;
        std::string path; ///< of one that has not been opened: a tileset that is never used need not exist
        bool is_indexed = false;
        std::map<std::int64_t, const Value*> tiles;
        std::map<std::int64_t, std::vector<const Value*>> terrains; ///< by tile
    };

    std::pair<const std::int64_t, Tileset>& owner_of(std::uint32_t gid);
    std::string kind_of(const Value& tile, const std::vector<const Value*>& terrains, const Value& tileset) const;

    Importing& job_;
    Pixel square_;
    std::map<std::int64_t, Tileset> by_first_gid_;
    std::map<std::uint32_t, Tile> tiles_;
    std::map<std::string, std::string> paths_;
};

} // namespace lintel::formats::tiled
