#pragma once

#include "base/grid.hpp"
#include "base/value.hpp"
#include "compile/piece.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lintel::formats::tiled {

/// A terrain of a Wang set, by its number there. 0 is none.
using WangColour = std::uint8_t;

/// The terrain on each edge and corner of a tile, clockwise from the top edge, as in Tiled's `wangid`.
using WangId = std::array<WangColour, 8>;

/// What one tile shows.
struct WangFace {
    WangId parts{};
    WangColour centre = 0; ///< the terrain of the square that it stands for; none in a corner set

    friend auto operator<=>(const WangFace&, const WangFace&) = default;
};

/// One of a tileset's Wang sets, which Tiled also calls terrain sets. A *material* is what Lintel calls a terrain:
/// "rock", "floor", "corridor", or a piece such as "water".
///
/// A tile of a corner set lies between the centres of four squares, and has one at each corner. A tile of any other
/// set lies on one square. Where two terrains meet there, the edge or the corner has the one that is the background:
///
///     squares   . # #      the middle tile   . # #
///               . # #                        . # #
///               . . #                        . . .
class WangSet {
public:
    /// `plain` is for tiles that have a material as their class, and join nothing.
    enum class Kind { corner, edge, mixed, plain };

    struct Terrain {
        std::string name;
        std::string material; ///< empty if Lintel does not know it
        int rank = 0;         ///< the lower of two is the background
    };

    /// The sets that have a known material, and then a plain set for each material that is the class of some tile.
    static std::vector<WangSet> all_in(const Value& tileset, const compile::Catalog& catalog);

    const std::string& name() const { return name_; }
    Kind kind() const { return kind_; }
    /// By `WangColour`, so the first is none.
    const std::vector<Terrain>& terrains() const { return terrains_; }
    /// The first terrain of that material, or none.
    WangColour colour_of(std::string_view material) const;

    /// The face that fits at a tile's position. `outside` is the terrain beyond the grid.
    WangFace face_at(const Grid<WangColour>& squares, Square position, WangColour outside) const;
    /// A tile with that face, with its flips in the top bits. `luck` chooses among several, by their probabilities.
    std::optional<std::uint32_t> tile_for(const WangFace& face, std::uint64_t luck) const;
    /// The reverse. Nothing for a tile that is not in the set.
    std::optional<WangFace> face_of(std::uint32_t tile) const;
    /// `"Wall" at the top left and top right, and "Floor" at the bottom right and bottom left`
    std::string describe(const WangFace& face) const;

private:
    struct Choices {
        std::vector<std::uint32_t> tiles;
        std::vector<int> weights;
    };
    struct TileFacts {
        std::string material; ///< its class
        int weight = 0;
    };
    using Facts = std::map<std::uint32_t, TileFacts>;

    WangSet(std::string name, Kind kind) : name_(std::move(name)), kind_(kind) {}

    void read_tiles(const Value& set);
    void rank_terrains();
    void find_centres(const Facts& facts);
    void index_tiles(const Facts& facts, const Value& transformations);
    bool has_part(std::size_t part) const;
    WangColour background_of(WangColour one, WangColour other) const;

    std::string name_;
    Kind kind_;
    std::vector<Terrain> terrains_{{.rank = -1}};
    std::map<std::uint32_t, WangFace> faces_;
    std::map<WangFace, Choices> choices_;
};

} // namespace lintel::formats::tiled
