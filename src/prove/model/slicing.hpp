#pragma once

#include "prove/budget.hpp"
#include "prove/model/network.hpp"

/// Reductions that take out what no verdict depends on. Nodes, variables and triggers keep their numbers.
namespace lintel::prove {

/// Decides the tests that no play can change, stops each rising count where its tests stop looking, and drops each
/// effect on which no way and no win depends (the cone of influence). The same places are reached as before.
/// Each `observed` variable keeps its tests, and is set whenever it would have been.
Network slice(Network network, std::span<const VariableId> observed = {});

/// Also drops each dead end in which nothing happens, and from which the party can always return. That may leave the
/// key to its door unread, and so on. Only the verdict is kept, and the moves that set an `observed` variable.
Network slice_dead_ends(const Network& network, Budget& budget, std::span<const VariableId> observed = {});

} // namespace lintel::prove
