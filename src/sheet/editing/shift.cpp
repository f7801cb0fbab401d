#include "sheet/editing/shift.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::sheet {
namespace {

/// A large floor is compared at a sample of its squares, so that all the offsets together take about this many steps.
constexpr std::size_t most_comparisons = 4'000'000;

/// Equal for squares that look alike, and 0 for rock.
Grid<int> looks_of(const model::Floor& floor) {
    Grid<int> looks(floor.tiles.width(), floor.tiles.height());
    for (const Square square : floor.tiles.squares()) {
        looks[square] = static_cast<int>(floor.tiles[square].shape) + (floor.tiles[square].terrain > 0 ? 4 : 0);
    }
    for (const model::Thing& thing : floor.things) {
        if (looks.contains(thing.at)) {
            looks[thing.at] += 8 * static_cast<int>(thing.piece.size());
        }
    }
    return looks;
}

} // namespace

Square shift_between(const model::Floor& before, const model::Floor& after) {
    const int wider = after.tiles.width() - before.tiles.width();
    const int taller = after.tiles.height() - before.tiles.height();
    if (wider == 0 && taller == 0) {
        return {};
    }
    const Rect offsets{std::min(wider, 0), std::min(taller, 0), std::abs(wider) + 1, std::abs(taller) + 1};
    const Grid<int> old_looks = looks_of(before);
    const Grid<int> new_looks = looks_of(after);
    std::vector<Square> open;
    for (const Square square : old_looks.squares()) {
        if (old_looks[square] != 0) {
            open.push_back(square);
        }
    }
    const std::size_t sample = most_comparisons / (static_cast<std::size_t>(offsets.width) * offsets.height);
    const auto matches_at = [&](Square offset) {
        int matches = 0;
        for (std::size_t index = 0; index < open.size(); index += open.size() / sample + 1) {
            const Square square = open[index];
            matches += new_looks.get({square.x + offset.x, square.y + offset.y}) == old_looks[square] ? 1 : 0;
        }
        return matches;
    };
    Square best;
    int most = matches_at(best);
    for (const Square offset : squares_of(offsets)) {
        if (const int matches = matches_at(offset); matches > most) {
            most = matches;
            best = offset;
        }
    }
    return best;
}

} // namespace lintel::sheet
