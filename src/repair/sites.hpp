#pragma once

#include "repair/diagnosis.hpp"

#include <set>
#include <vector>

namespace lintel::repair {

/// Where a thing could be put. To the proof all the squares of a region are alike, so each choice is the best square
/// of another region, or an area.
class Sites {
public:
    explicit Sites(const Diagnosis& diagnosis);

    /// Whether it is open floor with no thing or terrain on it, and in no puzzle.
    bool is_bare(Place place) const;

    /// Nearest first.
    std::vector<Place> near(Place anchor, const Nodes& within, int most) const;
    /// For something to be searched for: behind the most locks, in a dead end, and far from the anchor but on its
    /// floor.
    std::vector<Place> away_from(Place anchor, const Nodes& within, int most) const;

private:
    struct Site {
        Place at;
        prove::NodeId node;
        int awkwardness = 0; ///< in a corridor, before a door, on a landing or in a crate's way
        bool is_in_dead_end = false;
        bool is_by_goal = false; ///< in its room or its area
    };

    void add_floor(int floor);
    /// The steps to each square of its floor, through all doors. -1 where there is no walk.
    Grid<int> distances_from(Place anchor) const;
    template <typename Rank>
    std::vector<Place> best(Place anchor, const Nodes& within, int most, const Rank& rank) const;

    const Diagnosis& diagnosis_;
    prove::Flags<rules::Room> is_puzzle_;
    std::set<Place> landings_;
    Pool<prove::Node, int> depths_; ///< -1 behind a secret door, where nothing that is needed belongs
    std::vector<Site> sites_;
};

} // namespace lintel::repair
