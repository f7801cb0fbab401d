#include "generate/dig/cavern.hpp"

#include "generate/dig/noise.hpp"
#include "generate/span.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

void fill_rect(Grid<std::uint8_t>& grid, Rect rect, std::uint8_t value) {
    for (const Square square : squares_of(rect)) {
        grid[square] = value;
    }
}

/// An ellipse with a ragged edge, made of 2 x 2 blocks so that all of it is one room. Whatever the noise, it holds the
/// middle half of the plot each way, on which tunnels and buildings rely.
Grid<std::uint8_t> ragged_ellipse(int width, int height, Random& random) {
    const Noise bays(width, height, std::max(6, std::min(width, height) / 3), random);
    const Noise crags(width, height, 3, random);
    const auto squared = [](int at, int length) { // 0 in the middle, 1000 at the edge
        const std::int64_t offset = 2 * at + 2 - length;
        return static_cast<int>(offset * offset * 1000 / (std::int64_t{length} * length));
    };
    Grid<std::uint8_t> open(width, height);
    constexpr int core = 520;
    for (const Square block : squares_of({0, 0, width - 1, height - 1})) {
        const int distance = squared(block.x, width) + squared(block.y, height);
        if (distance < core || distance < 860 + (bays.at(block) * 460 + crags.at(block) * 120) / Noise::amplitude) {
            fill_rect(open, {block.x, block.y, 2, 2}, 1);
        }
    }
    return open;
}

/// Each stands wholly in the lake or wholly on land, so that it blocks no narrow shore.
void raise_stalagmites(Grid<std::uint8_t>& open, const Grid<int>& heights, Random& random) {
    for (int tries = area_of(open.bounds()) / 90; tries > 0; --tries) {
        Rect column{0, 0, 1, 1};
        column.x = random.between(2, open.width() - 4);
        column.y = random.between(2, open.height() - 4);
        column.width = random.chance(1, 3) ? 2 : 1;
        column.height = random.chance(1, 3) ? 2 : 1;
        const bool is_wet = heights[{column.x, column.y}] == 0;
        bool stands_clear = true;
        for (const Square square : squares_of(grown(column, 2))) {
            stands_clear = stands_clear && open[square] != 0 &&
                           (!grown(column, 1).contains(square) || (heights[square] == 0) == is_wet);
        }
        if (stands_clear) {
            fill_rect(open, column, 0);
        }
    }
}

Hollow hollow_of(const FloorPlan& floor, Random& random) {
    const Rect plot = floor.rooms[floor.cavern].plot;
    Hollow hollow{.open = ragged_ellipse(plot.width, plot.height, random)};
    for (const Room& room : floor.rooms) {
        if (room.is_building) {
            const Rect walls =
                grown({room.bounds.x - plot.x, room.bounds.y - plot.y, room.bounds.width, room.bounds.height}, 1);
            fill_rect(hollow.open, grown(walls, 2), 1);
            fill_rect(hollow.open, walls, 0);
            hollow.buildings.push_back(walls);
            hollow.dry_land = {walls.x - 1, walls.y - 1};
        }
    }
    hollow.open = joined_to(hollow.dry_land, hollow.open);
    return hollow;
}

} // namespace

Grid<std::uint8_t> joined_to(Square from, const Grid<std::uint8_t>& passable) {
    Grid<std::uint8_t> joined(passable.width(), passable.height());
    joined[from] = 1;
    for (std::vector<Square> waiting{from}; !waiting.empty();) {
        const Square square = waiting.back();
        waiting.pop_back();
        for (const Direction direction : all_directions) {
            const Square next = step(square, direction);
            if (passable.get(next) != 0 && joined[next] == 0) {
                joined[next] = 1;
                waiting.push_back(next);
            }
        }
    }
    return joined;
}

void dig_cavern(FloorPlan& floor, model::Floor& map, std::string_view liquid, Random& random) {
    Room& cavern = floor.rooms[floor.cavern];
    const auto on_floor = [&](Square square) { return Square{cavern.plot.x + square.x, cavern.plot.y + square.y}; };
    Hollow hollow = hollow_of(floor, random);
    const Relief relief = relief_of(hollow, random);
    raise_stalagmites(hollow.open, relief.heights, random);

    map.has_heights = true;
    for (model::Tile& tile : map.tiles.cells()) {
        tile.height = static_cast<std::uint8_t>(relief.rim);
    }
    const model::Thing lake{.piece = std::string(liquid)};
    for (const Square square : hollow.open.squares()) {
        model::Tile& tile = map.tiles[on_floor(square)];
        tile.height = static_cast<std::uint8_t>(relief.heights[square]);
        if (hollow.open[square] != 0) {
            tile.shape = model::Shape::floor;
        }
        if (tile.is_open() && tile.height == 0) {
            map.paint(on_floor(square), lake);
        }
    }
    cavern.focus = on_floor(hollow.dry_land);
    map.rooms.push_back({.at = cavern.focus, .name = "Great cavern"});
}

} // namespace lintel::generate
