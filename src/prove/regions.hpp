#pragma once

#include "prove/network.hpp"
#include "rules/rules.hpp"

#include <map>
#include <vector>

namespace lintel::prove {

/// Divides the open squares into regions within which the party moves freely. Each becomes a node.
class Regions {
public:
    /// Each of `apart` is a region of its own.
    Regions(const rules::Rules& rules, const std::vector<Place>& apart);

    /// A step from one region into another. None leads onto ground that is never safe, or off it but from `apart`.
    struct Border {
        Place from;
        Direction toward{};
    };

    /// None for rock.
    NodeId at(Place place) const;
    /// The first square of each region, in reading order.
    const Pool<Node, Place>& seeds() const { return seeds_; }
    /// Once only: a vast dungeon has millions, and the search has no use for them.
    std::vector<Border> take_borders() { return std::move(borders_); }

    /// The triggers that wake when the party comes to `to` from `from`, or from nowhere.
    std::vector<rules::TriggerId> woken(std::optional<Place> from, Place to) const;
    /// Whether anything that takes a step of its own stands between two neighbours.
    bool is_parted(Place from, Direction toward) const;

private:
    void fill(Place seed);
    const std::vector<rules::TriggerId>& zones_at(Place place) const;

    const rules::Rules& rules_;
    Flags<rules::Gate> is_plain_;
    Flags<rules::Ground> is_solid_; ///< never safe, like a pillar
    std::map<Place, std::vector<rules::TriggerId>> zones_;
    std::vector<Grid<NodeId>> nodes_;
    Pool<Node, Place> seeds_;
    std::vector<Border> borders_;
    std::vector<Square> pending_;
    int apart_count_ = 0;
};

} // namespace lintel::prove
