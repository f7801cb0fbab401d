#pragma once

#include "prove/budget.hpp"
#include "prove/fast/dominance.hpp"

#include <optional>

namespace lintel::prove {

/// Looks for a state by the shortest way to each next item, and leaves out every state that is no greater than one
/// that it has seen. It misses nothing if whatever is greater can do all that `may_make` allows, and is as good a goal.
struct BestFirstSearch {
    const Network& network;
    const Usages& usages;
    const Order& order;
    std::function<bool(MoveId, const State&)> may_make;
    std::function<bool(const State&)> is_goal;

    std::optional<Play> from(const State& start, Budget& budget) const;
};

/// How many of the variables that never fall are set.
int count_gains(const Usages& usages, const Values& values);

State after_move(const Network& network, MoveId move, Values values, Budget& budget);

} // namespace lintel::prove
