#pragma once

#include "prove/model/network.hpp"

/// Rewritings of a network that keep its verdict, and give the searches less to branch on.
/// Each leaves alone whatever does not meet its premises.
namespace lintel::prove {

/// A move that wakes triggers becomes one plain move for each mixture of them that fires. It takes a few triggers that
/// can fire again and again, and changes that none listens to. A teleporter is then travel, and so can be free.
Network inline_triggers(Network network);

/// A door of a mission graph takes its key only as the party goes through. If the party can come straight back, and
/// go on again, with nothing happening either way, then it might as well have stayed where it was. That is the form
/// that the key search takes.
Network unlock_in_place(Network network);

} // namespace lintel::prove
