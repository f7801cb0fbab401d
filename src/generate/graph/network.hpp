#pragma once

#include "cards/graph.hpp"

#include <vector>

namespace lintel::generate {

/// A user's graph in terms that a map has: rooms and forks, and corridors with doors, ledges and triggers in them.
struct Network {
    struct Corridor {
        int from = 0;
        int to = 0;
        /// In order from `from`; see `facing`. Every corridor is long enough for two, and then a trigger between
        /// ledges.
        std::vector<model::Thing> fittings;
        int passage = -1; ///< the graph's, if it stands for one
        int area = 0;     ///< if not: the one whose ways it gathers
    };

    int nodes = 0; ///< the graph's areas, and then the forks
    std::vector<Corridor> corridors;
};

/// A graph's trigger, or the one that stands for a toll.
bool is_trigger(const model::Thing& thing);

/// No room gets more than `most_ways` corridors. With `unlocks_in_passing`, as in DOT, a key cannot be spent on a door
/// whose passage is otherwise shut.
Network network_of(const cards::Graph& graph, int most_ways, bool unlocks_in_passing);

} // namespace lintel::generate
