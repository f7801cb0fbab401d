#pragma once

#include "prove/model/network.hpp"

/// Rewritings of a sliced network that keep its verdict, and give the searches less to branch on.
/// Each leaves alone whatever does not meet its premises.
namespace lintel::prove {

/// A door of a mission graph takes its key only as the party goes through. If the party can come straight back, and
/// go on again, with nothing happening either way, then it might as well have stayed where it was. That is the form
/// that the key search takes.
Network unlock_in_place(Network network);

/// Makes switches part of the node: there is a copy of each node for each of their settings, and to flip one is to
/// travel. A switch is a variable of few values that only repeatable moves change, and that no trigger knows of.
Network fold_switches(Network network, std::span<const VariableId> observed = {});

} // namespace lintel::prove
