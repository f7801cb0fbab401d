#pragma once

#include "base/diagnostic.hpp"
#include "base/grid.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::formats {

/// Where a square or a thing is in Tiled or LDtk.
struct Origin {
    std::string level;  ///< of LDtk
    std::string layer;  ///< empty if nothing is drawn there
    std::string object; ///< Tiled's id or LDtk's iid; empty for a tile
    Square square;      ///< as the editor counts, which LDtk does in each level
    SourcePosition source;
};

/// `layer "things", object 12, at (4, 1)`
std::string describe(const Origin& origin);

/// The way back from a dungeon to the editor's project that it was read from.
struct Origins {
    struct Floor {
        Square corner; ///< the editor's square that is the floor's (0, 0)
        std::vector<std::pair<std::string, Rect>> levels;
        std::vector<Origin> layers;
        Grid<std::uint32_t> top_layers;       ///< for each square: 0, or a number in `layers`, from 1
        std::multimap<Square, Origin> things; ///< each `square` is where it is drawn, as the floor counts
    };

    std::string_view editor; ///< "Tiled" or "LDtk"; empty for any other format
    std::vector<Floor> floors;

    /// Of several objects on the square, it is the one at `source`, or else the last.
    std::optional<Origin> at(Place place, SourcePosition source = {}) const;

    /// Where a new thing belongs: in the layer that has the most things of that floor.
    std::optional<Origin> for_new_thing(Place place) const;

    /// Gives a diagnostic the position of its object, and advice that fits the editor in place of a sheet.
    void adapt(Diagnostic& diagnostic) const;
};

} // namespace lintel::formats
