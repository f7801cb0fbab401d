#pragma once

#include "generate/plan.hpp"

#include <string_view>
#include <vector>

namespace lintel::generate {

/// Opens the cavern round its buildings, gives every square of the floor a height, and floods the lowest.
/// All its dry ground is joined by steps of one height at most, and runs along every wall.
void dig_cavern(FloorPlan& floor, model::Floor& map, std::string_view liquid, Random& random);

/// A cavern by itself, with (0, 0) at the corner of its plot.
struct Hollow {
    Grid<std::uint8_t> open;     ///< the buildings and their walls are not
    std::vector<Rect> buildings; ///< with their walls
    Square dry_land;             ///< an open square beside a building
};

struct Relief {
    Grid<int> heights; ///< 0 is under the lake, and only open squares are that low
    int rim = 0;       ///< the height of all that lies outside the plot
};

Relief relief_of(const Hollow& hollow, Random& random);

/// The squares that can be walked to from `from`, over those that are not 0.
Grid<std::uint8_t> joined_to(Square from, const Grid<std::uint8_t>& passable);

} // namespace lintel::generate
