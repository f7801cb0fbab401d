#pragma once

#include "prove/model/network.hpp"

namespace lintel::prove {

/// Makes switches part of the node: there is a copy of each node for each of their settings that moves lead to, and to
/// flip one is to travel. A switch is a variable that only repeatable moves change, and that no trigger knows of.
///
/// Those that go back to their first value when the party leaves, such as plates and the crates of a room that resets,
/// multiply only the nodes of their own room. Of the others, a few are taken.
Network fold_switches(Network network, std::span<const VariableId> observed = {});

} // namespace lintel::prove
