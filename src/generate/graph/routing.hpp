#pragma once

#include "generate/graph/network.hpp"
#include "generate/request.hpp"

#include <cstdint>
#include <vector>

namespace lintel::generate {

/// Where rooms and corridors may lie. Corridors turn only on squares that are an even number of steps from the rooms'
/// middles each way, so no two touch.
struct RoomGrid {
    Size plot;
    Size reach;                 ///< from a room's middle to the last square that no corridor may take; even
    Size pitch;                 ///< from one room's middle to the next
    Square origin;              ///< the middle of the first
    bool has_side_doors = true; ///< two more on each wall, besides the middle one
    bool has_porches = false;   ///< there is space to keep a way clear in front of each door
    int longest_detour = 0;     ///< in squares: a corridor takes stairs if the way round is longer by more

    Square middle_of(Square cell) const { return {origin.x + cell.x * pitch.width, origin.y + cell.y * pitch.height}; }
    Rect plot_round(Square middle) const {
        return {middle.x - plot.width / 2, middle.y - plot.height / 2, plot.width, plot.height};
    }
};

struct Routes {
    /// For each corridor, its squares from just outside the reach of one room to that of the other. Two in a row that
    /// are on different floors are stairs.
    std::vector<std::vector<Place>> ways;
    int stairs = 0;
    int floors = 1;   ///< that are used
    int blocked = -1; ///< a corridor for which there was no way
    int unrouted = 0; ///< that one, and those that were to come after it
};

/// Finds each corridor a way, the shortest first, and takes stairs only to save a long detour. `work` is how many
/// squares it may still look at.
Routes route_corridors(const Network& network, const std::vector<Place>& middles, const RoomGrid& lattice, Size size,
                       int floors, std::int64_t& work);

} // namespace lintel::generate
