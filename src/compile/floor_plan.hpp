#pragma once

#include "base/grid.hpp"
#include "compile/piece.hpp"
#include "model/dungeon.hpp"
#include "rules/rules.hpp"

#include <cstdint>
#include <vector>

namespace lintel::compile {

/// The rooms, doorways and thin walls of one floor. The floor may have faults: a misplaced thing is left out.
/// The plan is a copy, so it outlives the floor and does not follow changes to it.
class FloorPlan {
public:
    struct Spot {
        bool open = false;
        bool doorway = false;        ///< a door fills the square
        std::uint8_t walls = 0;      ///< a `rules::side_bit` for each edge with a thin wall
        std::uint8_t door_edges = 0; ///< and for each edge with a door
        std::int32_t room = 0;       ///< its number; 0 for rock, a corridor or a doorway
    };

    struct Room {
        int number = 0; ///< from 1, in reading order but for those that their content numbers
        Square first;   ///< in reading order
        Rect bounds;
        int squares = 0;
        int content = -1; ///< the first of the floor's `rooms` that speaks of it, if any does
    };

    FloorPlan(const model::Floor& floor, const Catalog& catalog);

    const Grid<Spot>& spots() const { return spots_; }
    /// Rock, for a square that is off the map.
    Spot spot(Square square) const { return spots_.get(square); }
    bool is_open(Square square) const { return spot(square).open; }
    bool is_doorway(Square square) const { return spot(square).doorway; }

    const std::vector<Room>& rooms() const { return rooms_; }
    /// Null for rock, a corridor or a doorway.
    const Room* room_at(Square square) const {
        const int number = spot(square).room;
        return number > 0 ? &rooms_[number - 1] : nullptr;
    }

    /// Whether both squares are open with no thin wall between. Doors, ground and heights have no say.
    bool adjoins(Square from, Direction direction) const {
        const Spot here = spot(from);
        return here.open && (here.walls & rules::side_bit(direction)) == 0 && is_open(step(from, direction));
    }
    bool has_door_on_edge(Square square, Direction side) const {
        return (spot(square).door_edges & rules::side_bit(side)) != 0;
    }

    /// For a square with open squares on two opposite sides and rock on the other two: north or west, whichever is
    /// open.
    std::optional<Direction> frame_of(Square square) const;

    /// Whether the line between two centres crosses no door and touches no rock or thin wall.
    /// A door on either of the two squares is not crossed.
    bool sees(Square from, Square to) const;

    /// A square beside `trap` by way of which the party could come to it without having seen it from 2 steps away.
    std::optional<Square> blind_approach(Square trap) const;

private:
    void mark_barriers(const model::Floor& floor, const Catalog& catalog);
    void find_rooms(const model::Floor& floor);
    void apply_chosen_numbers(const model::Floor& floor);
    bool sees_past_corner(Square from, Direction across, Direction along) const;

    Grid<Spot> spots_;
    std::vector<Room> rooms_;
};

} // namespace lintel::compile
