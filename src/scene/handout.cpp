#include "scene/plan.hpp"
#include "scene/players_view.hpp"

#include <algorithm>

namespace lintel::scene {
namespace {

Rect spanning(Rect one, Rect other) {
    if (one.width == 0 || other.width == 0) {
        return one.width == 0 ? other : one;
    }
    const Square least{std::min(one.x, other.x), std::min(one.y, other.y)};
    return {least.x, least.y, std::max(one.x + one.width, other.x + other.width) - least.x,
            std::max(one.y + one.height, other.y + other.height) - least.y};
}

/// Rooms get the bounds of what is left of them.
void crop(Floor& floor, Rect window) {
    for (Room& room : floor.rooms) {
        room.bounds = {};
    }
    Grid<Tile> tiles(window.width, window.height);
    for (const Square square : tiles.squares()) {
        tiles[square] = floor.tiles.get({square.x + window.x, square.y + window.y});
        if (const int room = tiles[square].room; room != 0) {
            floor.rooms[room - 1].bounds = spanning(floor.rooms[room - 1].bounds, {square.x, square.y, 1, 1});
        }
    }
    floor.tiles = std::move(tiles);
    for (Sprite& sprite : floor.sprites) {
        sprite.at = {sprite.at.x - window.x, sprite.at.y - window.y};
    }
}

} // namespace

Scene handout(PlayersView view, std::optional<int>& wanted) {
    std::vector<int> order = view.known_floors;
    order.insert(order.end(), view.secret_floors.begin(), view.secret_floors.end());
    const std::optional<int> asked = wanted;
    std::vector<Floor> floors;
    Rect open;
    for (int number = 1; number <= std::ssize(order); ++number) {
        Floor& floor = view.scene.floors[order[number - 1] - 1];
        if (floor.number == asked) {
            wanted = number;
        } else if (number > std::ssize(view.known_floors)) {
            continue;
        }
        floor.number = number;
        open = spanning(open, Plan(floor).open_bounds());
        floors.push_back(std::move(floor));
    }
    for (Floor& floor : floors) {
        crop(floor, {open.x - 1, open.y - 1, open.width + 2, open.height + 2});
    }
    view.scene.floors = std::move(floors);
    return std::move(view.scene);
}

} // namespace lintel::scene
