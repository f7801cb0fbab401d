#pragma once

#include "prove/dungeon_network.hpp"

#include <span>

namespace lintel::prove {

/// The fewest squares from one place to another on its floor, leaving a region only as one of `crossings` does.
std::vector<Square> find_path(const DungeonNetwork& dungeon, Place from, Place to,
                              std::span<const Move* const> crossings);

} // namespace lintel::prove
