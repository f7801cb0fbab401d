#pragma once

#include "generate/layout/layout.hpp"

#include <optional>
#include <span>
#include <vector>

namespace lintel::generate {

/// A floor's plots as a graph, and where the party comes in and goes on.
struct FloorSketch {
    struct Neighbour {
        int border = 0;
        RoomId plot;
        bool is_tight = false; ///< a door here would have to stand in a corner of one of the rooms
    };

    explicit FloorSketch(Sketch laid_out);

    std::span<const Neighbour> neighbours(RoomId plot) const {
        return std::span(neighbours_).subspan(starts_[plot.index], starts_[plot.index + 1] - starts_[plot.index]);
    }
    /// The cost of the way to each plot: 1 for each border, and more for a tight one.
    Pool<Room, int> distances_from(RoomId plot) const;
    /// The plot for an exit: far from the entrance, but within `reach` of it.
    RoomId remotest(int reach) const;

    Sketch sketch;
    RoomId exit;
    std::optional<Square> stairs_up;
    std::optional<Square> stairs_down;

private:
    std::vector<int> starts_;
    std::vector<Neighbour> neighbours_;
};

/// Chooses the upper floor's exit and the lower one's entrance so that they overlap, and the square of their stairs.
/// Only if no two rooms overlap do the stairs not line up.
void join_floors(FloorSketch& upper, FloorSketch& lower, bool is_last, Random& random);

} // namespace lintel::generate
