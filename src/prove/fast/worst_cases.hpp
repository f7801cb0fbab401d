#pragma once

#include "prove/exact/symbolic_search.hpp"
#include "prove/fast/analysis.hpp"
#include "prove/fast/dominance.hpp"

#include <optional>

/// Searches for levels with counts that are spent and refilled. They rest on `Dominance`, and may decline.
namespace lintel::prove {

/// Whether the network has such a count, and too many nodes for an exact engine to be quick about it.
bool suits_worst_cases(const Network& network);

/// Finds some worst cases, such that each state that can be reached is at least one of them. The network is proven if
/// they can all win.
Solution solve_worst_cases(const Analysis& analysis, const Dominance& dominance, Question question, Budget& budget);

/// Where careful play can get to, from the best cases.
std::optional<Reached> reach_best_cases(const Network& network, const Dominance& dominance, Budget& budget);

} // namespace lintel::prove
