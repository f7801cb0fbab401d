#pragma once

#include "prove/play_search.hpp"

namespace lintel::prove {

/// Where careful play can get to, and what it can set, each in some play or other.
struct Tour {
    Flags<Node> nodes;
    Flags<Variable> variables;
};

class Tourist {
public:
    Tourist(const Analysis& analysis, Budget& budget);

    /// The answer is whole only for the nodes and variables that are `asked` about.
    Tour tour(const Tour& asked);
    /// Whether each of `nodes` can be reached without the `banned` moves.
    bool reaches_all(std::span<const NodeId> nodes, std::span<const MoveId> banned);

private:
    const Analysis& analysis_;
    Budget& budget_;
    Flags<Move> free_;
    Explorer explorer_;
};

} // namespace lintel::prove
