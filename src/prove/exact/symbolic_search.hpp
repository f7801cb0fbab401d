#pragma once

#include "prove/budget.hpp"
#include "prove/model/network.hpp"

/// Searches that hold sets of states as decision diagrams, and assume nothing about the network.
namespace lintel::prove {

/// Finds all the states that can be reached, and then, backward, all those among them that can win.
Solution solve_symbolically(const Network& network, Question question, Budget& budget);

/// Where careful play can get to, and what it can set, each in some play or other. The nodes are `origin`s.
struct Reached {
    Flags<Node> nodes;
    Flags<Variable> variables;
};

Reached reach_symbolically(const Network& network, Budget& budget);

} // namespace lintel::prove
