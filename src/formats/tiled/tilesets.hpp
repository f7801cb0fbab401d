#pragma once

#include "formats/editor/project.hpp"
#include "formats/importing.hpp"

#include <cstdint>
#include <map>
#include <string>

namespace lintel::formats::tiled {

/// The tiles of a map, or of a template, by their global numbers.
class Tilesets {
public:
    explicit Tilesets(Importing& job) : job_(job) {}

    /// `entry` holds a tileset, or names one by its path from `folder`. It must outlive this.
    void add(const Value& entry, const std::string& folder = {});

    editor::Brush brush(std::uint32_t gid);
    /// Where a tile object's position lies on it: from (0, 0) at its top left to (1, 1).
    std::pair<double, double> anchor(std::uint32_t gid);

private:
    struct Tileset {
        const Value* content = nullptr;
        std::string path; ///< of one that has not been opened: a tileset that is never used need not exist
        std::map<std::int64_t, const Value*> tiles;
    };

    std::pair<const std::int64_t, Tileset>& owner_of(std::uint32_t gid);

    Importing& job_;
    std::map<std::int64_t, Tileset> by_first_gid_;
};

/// The kind of an object or a tile, which Tiled 1.9 alone calls its class.
std::string class_of(const Value& holder);

/// Properties as fields: `needs_all.1` and `needs_all.2` make one list, and `props.loot` goes in a table.
Table fields_of(const Value& holder);

} // namespace lintel::formats::tiled
