#pragma once

#include "generate/stock/site.hpp"

#include <vector>

namespace lintel::generate {

/// A framed square that is the only way into part of a floor. Whatever opens a door there is sound if it lies a plain
/// walk from `before`.
struct Gateway {
    Square doorway;
    Square before;
};

/// Those at the entrances of rooms, where a door may be hung or a plain one replaced.
std::vector<Gateway> find_gateways(const Site& site);

/// The squares that a plain walk reaches from a gateway without going through it, nearest first.
struct Stroll {
    struct Stop {
        Square square;
        int steps = 0;     ///< to the doorway
        int previous = -1; ///< the next stop on the way there
    };

    std::vector<Stop> stops;

    Stroll(const Site& site, Gateway gateway, int most_steps);

    /// From a stop to the square before the doorway.
    std::vector<Square> walk_from(int stop) const;
};

} // namespace lintel::generate
