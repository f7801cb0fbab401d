#pragma once

#include "scene/scene.hpp"

#include <cstdint>

namespace lintel::scene {

/// Whether it is only for other programs: no picture shows it, and it takes up no square.
inline bool is_marker(const Sprite& sprite) {
    return sprite.look.hidden && sprite.look.traits.has(Trait::ambient) && !sprite.look.traits.has(Trait::arrival);
}

/// A floor, indexed by square: what stands where, and what lies on each edge.
class Plan {
public:
    explicit Plan(const Floor& floor);

    const Floor& floor() const { return *floor_; }
    Tile tile(Square square) const { return floor_->tiles.get(square); }
    bool is_open(Square square) const { return floor_->tiles.contains(square) && floor_->tiles[square].open; }

    /// The thing on a square, or null. A mark counts only where nothing else stands.
    const Sprite* on(Square square) const;
    /// The door that fills a square, or null.
    const Sprite* doorway(Square square) const;
    /// The thin wall or door on an edge, or null.
    const Sprite* between(Square square, Direction side) const;
    /// Whether there is a step to take, once every door is open.
    bool joins(Square square, Direction side) const;

    /// The smallest rectangle round the open squares, which is empty if there are none.
    Rect open_bounds() const;

private:
    /// Indices into the floor's sprites.
    struct Cell {
        std::int32_t on = -1;
        std::int32_t north = -1;
        std::int32_t west = -1;
    };

    const Sprite* sprite(std::int32_t index) const { return index < 0 ? nullptr : &floor_->sprites[index]; }

    const Floor* floor_;
    Grid<Cell> cells_;
};

} // namespace lintel::scene
