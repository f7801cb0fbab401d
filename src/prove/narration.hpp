#pragma once

#include "prove/dungeon_network.hpp"
#include "prove/walk.hpp"

namespace lintel::prove {

/// The steps of a walk that a person or the bot needs to be told. Its last move is always one of them.
std::vector<Step> narrate(const DungeonNetwork& dungeon, const Walk& walk, Detail detail);

} // namespace lintel::prove
