#pragma once

#include "base/grid.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace lintel::cards {

/// `first` and the squares joined to it by unseen ones that `enters` allows, nearest first. Marks them as seen.
template <typename Test>
std::vector<Square> spread(Square first, Grid<std::uint8_t>& seen, Test enters) {
    std::vector<Square> region{first};
    seen[first] = 1;
    for (std::size_t index = 0; index < region.size(); ++index) {
        for (const Direction side : all_directions) {
            const Square next = step(region[index], side);
            if (seen.get(next, 1) == 0 && enters(next)) {
                seen[next] = 1;
                region.push_back(next);
            }
        }
    }
    return region;
}

/// The smallest rectangle round some squares, of which there is at least one.
inline Rect bounds_of(const std::vector<Square>& squares) {
    Square least = squares.front();
    Square most = least;
    for (const Square square : squares) {
        least = {std::min(least.x, square.x), std::min(least.y, square.y)};
        most = {std::max(most.x, square.x), std::max(most.y, square.y)};
    }
    return {least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

} // namespace lintel::cards
