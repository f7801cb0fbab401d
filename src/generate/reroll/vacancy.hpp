#pragma once

#include "cards/drawing.hpp"
#include "compile/floor_plan.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace lintel::generate {

/// The space that one room of a finished floor leaves for another: its own squares, the straight passages up to it,
/// and the rock round it that is no other room's or corridor's wall.
class Vacancy {
public:
    struct Entrance {
        Square threshold; ///< the room's square
        Square outside;   ///< the nearest square that stays: a door, a bend, or the last of the passage
        Direction inward{};
    };

    Vacancy(const model::Floor& floor, const compile::FloorPlan& plan, const compile::FloorPlan::Room& room);

    /// Whether a square is the room's, with its niches and its inner doors.
    bool holds(Square square) const { return claims_.get(square) == Claim::room; }
    const std::vector<Square>& squares() const { return squares_; }
    const std::vector<Entrance>& entrances() const { return entrances_; }
    Rect bounds() const { return bounds_; }

    /// Where a map can lie `within` a rectangle, as near the old room's middle as may be. Each entrance must lead
    /// straight to an exit, and each of the `anchors` must be plain floor.
    std::optional<cards::Placing> place(const cards::Drawing& drawing, cards::Orientation orientation,
                                        std::span<const Square> anchors, Rect within) const;

    /// Fills the room with rock, and digs the passages up to where a map is about to be drawn.
    void make_way_for(const cards::Placing& placing, model::Floor& floor) const;

private:
    enum class Claim : std::uint8_t { rock, room, passage, other };

    void claim_room(const model::Floor& floor, const compile::FloorPlan& plan, const compile::FloorPlan::Room& room);
    void claim_niches(const compile::FloorPlan& plan, const Grid<std::uint8_t>& taken);
    void find_entrances(const model::Floor& floor, const compile::FloorPlan& plan, const Grid<std::uint8_t>& taken);
    bool may_dig(Square square) const;
    bool fits(const cards::Placing& placing, std::span<const Square> anchors) const;

    Grid<Claim> claims_;
    std::vector<Square> squares_;
    std::vector<Entrance> entrances_;
    Rect bounds_;
};

} // namespace lintel::generate
