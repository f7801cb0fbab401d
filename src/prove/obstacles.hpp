#pragma once

#include "prove/dungeon_network.hpp"
#include "prove/findings.hpp"

namespace lintel::prove {

/// What stops the party when it has gone as far as it can from a state.
std::vector<Obstacle> obstacles_after(const DungeonNetwork& dungeon, const Analysis& analysis, const State& state);

/// "the key a or the key b"
std::string describe_missing(const rules::Rules& rules, const Condition& clause);

} // namespace lintel::prove
