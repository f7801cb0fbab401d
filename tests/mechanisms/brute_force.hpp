#pragma once

#include "mechanisms/level.hpp"

namespace lintel::oracle {

struct Answer {
    std::string verdict;
    int missable = 0; ///< how many chests and tools that are not required can be lost
};

/// Visits every situation, square by square. Empty if there are too many.
std::optional<Answer> search(const Level& level);

} // namespace lintel::oracle
