#pragma once

#include "prove/exact/symbolic_search.hpp"
#include "prove/fast/goal_search.hpp"

namespace lintel::prove {

/// Answers where careful play can get to. The nodes that it takes and gives are `origin`s.
class Reachability {
public:
    Reachability(const Analysis& analysis, Budget& budget);

    /// Finds one node of each of the `places`, and each of the `variables`, if play can. It may leave out the rest.
    Reached find(std::span<const std::vector<NodeId>> places, std::span<const VariableId> variables);
    /// Whether each of `nodes` can be reached without the `banned` moves.
    bool reaches_all(std::span<const NodeId> nodes, std::span<const MoveId> banned);

private:
    bool search(Closure& closure, std::span<const NodeId> nodes, std::span<const MoveId> banned);

    const Analysis& analysis_;
    Budget& budget_;
    Flags<Move> free_;
    Closure closure_;
};

} // namespace lintel::prove
