#pragma once

#include "prove/model/usage.hpp"

namespace lintel::prove {

/// The level of a decision diagram that holds each variable, and each node's bit for "the party is here".
/// Any order gives the same answers, but a poor one gives diagrams of exponential size.
struct LevelOrder {
    Pool<Node, int> of_node;         ///< -1 if no move leads there
    Pool<Variable, int> of_variable; ///< -1 if nothing changes it
    int count = 0;
};

/// The nodes follow a depth-first walk from the start, smallest branch first. A variable lies beside the door that
/// reads it. Counts, and what can end the game anywhere, lie at the bottom.
LevelOrder order_levels(const Network& network, const Usages& usages);

} // namespace lintel::prove
