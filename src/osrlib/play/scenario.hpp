#pragma once

#include "osrlib/adventure.hpp"
#include "run/world/world.hpp"

namespace lintel::osrlib {

/// Null if the game is not an adventure's.
const Adventure* adventure_of(const run::World& world);

/// Makes a new game that of its adventure: the party is in town, and osrlib's rules work the doors and the stairs.
void begin_adventure(run::World& world, const Adventure& adventure);

} // namespace lintel::osrlib
