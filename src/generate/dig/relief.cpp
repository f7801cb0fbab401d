#include "generate/dig/cavern.hpp"
#include "generate/dig/noise.hpp"
#include "generate/span.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::generate {
namespace {

/// Lowers each value until none is more than 1 above a neighbour's. Beyond the edge lies `outside`.
void wear_down(Grid<int>& grid, int outside) {
    for (const Square square : grid.squares()) {
        const int least =
            std::min(grid.get({square.x - 1, square.y}, outside), grid.get({square.x, square.y - 1}, outside));
        grid[square] = std::min(grid[square], least + 1);
    }
    for (int y = grid.height() - 1; y >= 0; --y) {
        for (int x = grid.width() - 1; x >= 0; --x) {
            const int least = std::min(grid.get({x + 1, y}, outside), grid.get({x, y + 1}, outside));
            grid[{x, y}] = std::min(grid[{x, y}], least + 1);
        }
    }
}

/// Raises each value until none is more than 1 below a neighbour's.
void bank_up(Grid<int>& grid, int outside) {
    const auto negate = [&] {
        for (int& value : grid.cells()) {
            value = -value;
        }
    };
    negate();
    wear_down(grid, -outside);
    negate();
}

/// The first method. Only the order of the values matters.
Grid<int> rolling_ground(const Hollow& hollow, Random& random) {
    Grid<int> ground(hollow.open.width(), hollow.open.height());
    const Noise hills(ground.width(), ground.height(), std::max(8, std::min(ground.width(), ground.height()) / 2),
                      random);
    for (const Square square : ground.squares()) {
        ground[square] = hills.at(square);
    }
    return ground;
}

/// The second: lower the farther from the cavern's own wall.
Grid<int> bowl(const Hollow& hollow) {
    Grid<int> ground(hollow.open.width(), hollow.open.height());
    const int far = ground.width() + ground.height();
    for (const Square square : ground.squares()) {
        ground[square] = hollow.open[square] != 0 ? far : 0;
    }
    for (const Rect building : hollow.buildings) {
        for (const Square square : squares_of(building)) {
            ground[square] = far;
        }
    }
    wear_down(ground, 0);
    for (int& value : ground.cells()) {
        value = -value;
    }
    return ground;
}

/// The least height of each square that keeps a dry way along every wall, and from each building to the shore.
Grid<int> least_heights(const Hollow& hollow) {
    const Grid<std::uint8_t>& open = hollow.open;
    Grid<int> least(open.width(), open.height(), 1);
    const auto is_open_row = [&](int x, int y) { return (open[{x - 1, y}] & open[{x, y}] & open[{x + 1, y}]) != 0; };
    for (const Square at : squares_of(grown(open.bounds(), -1))) {
        least[at] = is_open_row(at.x, at.y) && is_open_row(at.x, at.y - 1) && is_open_row(at.x, at.y + 1) ? 0 : 1;
    }
    for (const Rect building : hollow.buildings) {
        const Direction ashore = std::ranges::min(all_directions, {}, [&](Direction side) {
            return std::abs(edge_of(building, side) - edge_of(open.bounds(), side));
        });
        for (Square square = building.centre(); least.contains(square); square = step(square, ashore)) {
            least[square] = 1;
        }
    }
    return least;
}

/// Turns ground into heights from 0 to `top`, with about a third of what may be flooded at 0.
void terrace(Grid<int>& ground, const Hollow& hollow, const Grid<int>& least, int top) {
    std::vector<int> floodable;
    int highest = ground[hollow.dry_land];
    for (const Square square : ground.squares()) {
        if (least[square] == 0) {
            floodable.push_back(ground[square]);
        }
        highest = hollow.open[square] != 0 ? std::max(highest, ground[square]) : highest;
    }
    int shore = highest;
    if (!floodable.empty()) {
        const auto nth = floodable.begin() + std::ssize(floodable) * 3 / 10;
        std::ranges::nth_element(floodable, nth);
        shore = *nth;
    }
    const int range = std::max(1, highest - shore);
    for (int& value : ground.cells()) {
        value = std::clamp(((value - shore) * top + range - 1) / range, 0, top);
    }
}

/// Fills in the puddles and trickles that are one square wide, unless they are all the lake there is.
void round_lake(Grid<int>& heights) {
    Grid<int> rounded = heights;
    for (int& height : rounded.cells()) {
        height = std::max(height, 1);
    }
    bool has_lake = false;
    for (const Square at : squares_of({0, 0, heights.width() - 1, heights.height() - 1})) {
        if (heights[at] == 0 &&
            heights[{at.x + 1, at.y}] + heights[{at.x, at.y + 1}] + heights[{at.x + 1, at.y + 1}] == 0) {
            for (const Square square : squares_of({at.x, at.y, 2, 2})) {
                rounded[square] = 0;
            }
            has_lake = true;
        }
    }
    if (has_lake) {
        heights = std::move(rounded);
    }
}

/// An island that nobody could walk to.
void sink_islands(Grid<int>& heights, const Hollow& hollow) {
    Grid<std::uint8_t> dry = hollow.open;
    for (const Square square : heights.squares()) {
        dry[square] = heights[square] > 0 ? dry[square] : 0;
    }
    const Grid<std::uint8_t> mainland = joined_to(hollow.dry_land, dry);
    for (const Square square : heights.squares()) {
        heights[square] = dry[square] != 0 && mainland[square] == 0 ? 0 : heights[square];
    }
}

} // namespace

Relief relief_of(const Hollow& hollow, Random& random) {
    const int shorter = std::min(hollow.open.width(), hollow.open.height());
    const bool rolls = random.chance(1, 2);
    Relief relief{.heights = rolls ? rolling_ground(hollow, random) : bowl(hollow),
                  .rim = std::clamp(shorter / (rolls ? 9 : 7), 2, 4)};
    Grid<int>& heights = relief.heights;
    Grid<int> least = least_heights(hollow);
    bank_up(least, relief.rim);
    terrace(heights, hollow, least, relief.rim + (rolls ? 2 : 0));

    // A building takes the height of its middle, within what the ground round it can be banked up to meet.
    for (const Rect building : hollow.buildings) {
        int level = std::min(heights[building.centre()], relief.rim);
        for (const Square square : squares_of(grown(building, 1))) {
            level = std::max(level, least[square]);
        }
        for (const Square square : squares_of(grown(building, 1))) {
            heights[square] = least[square] = level;
        }
    }
    bank_up(least, relief.rim);
    for (const Square square : heights.squares()) {
        heights[square] = std::max(heights[square], least[square]);
    }
    wear_down(heights, relief.rim);
    round_lake(heights);
    sink_islands(heights, hollow);
    return relief;
}

} // namespace lintel::generate
