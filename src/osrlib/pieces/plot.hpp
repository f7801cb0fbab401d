#pragma once

#include "osrlib/pieces/wiring.hpp"

namespace lintel::osrlib {

/// Fights are the referee's, but a trigger or a quest may wait for one. This keeps only those encounters, and turns
/// the spawning of such a monster into the flag "spawned:TEMPLATE" and an encounter that waits for that.
void keep_awaited_fights(Story& story);

/// Gives the triggers and quests to the adventure, and their listeners to the wiring.
void lower_plot(const Story& story, Adventure& adventure, Ledger& ledger, Wiring& wiring);

} // namespace lintel::osrlib
