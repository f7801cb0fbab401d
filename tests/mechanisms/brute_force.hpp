#pragma once

#include "mechanisms/level.hpp"

namespace lintel::oracle {

struct Answer {
    std::string verdict;
    int missable = 0; ///< how many chests and tools that are not required can be lost
    std::vector<Situation> situations;
};

/// Visits every situation, square by square. Empty if there are too many.
std::optional<Answer> search(const Level& level, const std::optional<Situation>& from = std::nullopt);

/// With the party put on a square, or in an area.
Situation placed(const Level& level, const Situation& now, int at);

} // namespace lintel::oracle
