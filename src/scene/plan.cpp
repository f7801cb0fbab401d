#include "scene/plan.hpp"

#include <algorithm>

namespace lintel::scene {
namespace {

/// An edge is kept by the square to its south or east.
Square keeper_of(Square square, Direction side) {
    return side == Direction::south || side == Direction::east ? step(square, side) : square;
}

bool runs_across(Direction side) {
    return side == Direction::north || side == Direction::south;
}

} // namespace

Plan::Plan(const Floor& floor) : floor_(&floor), cells_(floor.tiles.width() + 1, floor.tiles.height() + 1) {
    for (int index = 0; index < static_cast<int>(floor.sprites.size()); ++index) {
        const Sprite& each = floor.sprites[index];
        if (!floor.tiles.contains(each.at) || is_marker(each)) {
            continue;
        }
        if (each.side) {
            Cell& cell = cells_[keeper_of(each.at, *each.side)];
            (runs_across(*each.side) ? cell.north : cell.west) = index;
        } else if (cells_[each.at].on < 0 || !each.look.traits.has(Trait::ambient)) {
            cells_[each.at].on = index;
        }
    }
}

const Sprite* Plan::on(Square square) const {
    return sprite(cells_.get(square).on);
}

const Sprite* Plan::doorway(Square square) const {
    const Sprite* found = on(square);
    return found != nullptr && found->is_door ? found : nullptr;
}

const Sprite* Plan::between(Square square, Direction side) const {
    const Cell cell = cells_.get(keeper_of(square, side));
    return sprite(runs_across(side) ? cell.north : cell.west);
}

bool Plan::joins(Square square, Direction side) const {
    if (!is_open(square) || !is_open(step(square, side))) {
        return false;
    }
    const Sprite* edge = between(square, side);
    return edge == nullptr || edge->is_door;
}

Rect Plan::open_bounds() const {
    Square least{floor_->tiles.width(), floor_->tiles.height()};
    Square most{-1, -1};
    for (const Square square : floor_->tiles.squares()) {
        if (floor_->tiles[square].open) {
            least = {std::min(least.x, square.x), std::min(least.y, square.y)};
            most = {std::max(most.x, square.x), std::max(most.y, square.y)};
        }
    }
    return most.x < 0 ? Rect{} : Rect{least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

} // namespace lintel::scene
