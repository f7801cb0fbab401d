#pragma once

#include "prove/analysis.hpp"
#include "prove/dungeon_network.hpp"

namespace lintel::prove {

/// Rooms and parts that no careful play reaches and, unless only the verdict is wanted, locks with a way round.
Diagnostics find_warnings(const DungeonNetwork& dungeon, const Analysis& analysis, const Options& options);

} // namespace lintel::prove
