#pragma once

#include "prove/model/network.hpp"
#include "rules/index.hpp"

#include <vector>

namespace lintel::prove {

/// Divides the places into regions, each of which becomes a node. An area is a region of its own. Squares share one
/// if `rules::is_joined` links them: the party can go both ways between them, for nothing, in every state.
class Regions {
public:
    /// A party may start on ground that it could not step back onto. Its square then stands apart.
    Regions(const rules::Index& index, Place start, const Values& values);

    /// None for rock, and for ground that is never safe.
    NodeId at(Place place) const {
        const bool is_square = place.floor >= 1 && place.floor <= std::ssize(spots_);
        return is_square ? spots_[place.floor - 1].get(place.square).node : node_of(place);
    }
    /// The first place of each region.
    const Pool<Node, Place>& seeds() const { return seeds_; }
    /// The steps that may do something: those between regions, and those through a gate within one.
    /// They can be taken once only, since a vast dungeon has millions and the search has no use for them.
    std::vector<rules::Approach> take_borders() { return std::move(borders_); }

    /// Steps that lead from one square to another of its region, and stay within it. They need not be the fewest.
    std::vector<Direction> way_within(Place from, Place to) const;

private:
    /// A square in the breadth-first tree of its region.
    struct Spot {
        NodeId node;
        std::uint32_t depth : 29 = 0;
        std::uint32_t came_by : 2 = 0;     ///< a `Direction`
        std::uint32_t is_passable : 1 = 0; ///< it is open, and its ground is not solid, as a pillar is
    };

    const Spot& spot(Place place) const { return spots_[place.floor - 1][place.square]; }
    void add_region(Place seed, bool stands_apart);

    const rules::Index& index_;
    std::vector<Grid<Spot>> spots_;
    Pool<Node, Place> seeds_;
    std::vector<rules::Approach> borders_;
    std::vector<Square> queue_;
};

} // namespace lintel::prove
