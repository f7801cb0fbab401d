#pragma once

#include "compile/floor_plan.hpp"
#include "model/dungeon.hpp"
#include "rules/rules.hpp"

#include <cstdint>
#include <vector>

namespace lintel::generate {

/// What stocking knows about one floor. It is read from the squares alone, so a drawn floor serves as well as a dug
/// one, and it counts on no power: whatever is not plain, level ground is taken for a wall.
/// Steps change the floor through it. The plan stays as it was first read: no step looks into what another has dug.
class Site {
public:
    enum Flag : std::uint8_t {
        walkable = 1U << 0U,    ///< safe, open ground, or a door that anyone can open
        taken = 1U << 1U,       ///< a thing stands here, or the party lands here
        by_entrance = 1U << 2U, ///< a room's square beside one of its entrances
        off_limits = 1U << 3U,  ///< nothing is laid or dug here
        delicate = 1U << 4U,    ///< near a trap or a thin wall, which a new door or passage could spoil
        on_race = 1U << 5U,     ///< part of the walk to a timed door
        arrival = 1U << 6U,     ///< the party may first come to the floor here
        level = 1U << 7U,       ///< open, at height 0 and with bare edges, as most squares are
    };

    struct Chamber {
        Rect bounds;
        int squares = 0;
        std::vector<Square> entrances; ///< the doorways and corridor squares beside it
        bool closed = false;           ///< pinned, a puzzle, filled with gas or the like
        bool has_ground = false;       ///< liquid or rubble
        bool has_arrival = false;
        bool has_start = false;
        bool has_stop = false; ///< stairs, a lift or a rest station: the party comes back to these, or wakes at them
        bool has_monsters = false;
        bool has_gas_trap = false;
    };

    /// What the floor cannot tell by itself.
    struct Outside {
        std::vector<Rect> reserved;   ///< rooms to leave alone, besides the pinned ones
        std::vector<Square> landings; ///< where chutes and the like end
        bool is_drawn = false;        ///< by the user: its things stay as they are, and any stairs may lead in
    };

    Site(model::Floor& floor, const compile::Catalog& catalog, const Outside& outside);

    model::Floor& floor() { return *floor_; }
    const model::Floor& floor() const { return *floor_; }
    const compile::FloorPlan& plan() const { return plan_; }
    TraitSet traits_of(const model::Thing& thing) const { return catalog_->traits_of(thing); }
    bool is_drawn() const { return is_drawn_; }
    const std::vector<Chamber>& chambers() const { return chambers_; }
    /// The open squares that lie in no room.
    const std::vector<Square>& passages() const { return passages_; }
    /// Null for rock, a corridor or a doorway.
    const Chamber* chamber_at(Square square) const {
        const int number = plan_.spot(square).room;
        return number > 0 ? &chambers_[number - 1] : nullptr;
    }

    bool has(Square square, unsigned flags) const { return (flags_.get(square) & flags) != 0; }
    /// Squares with one number had no lock between them before stocking. 0 for those that the party may never stand on.
    int region(Square square) const { return regions_.get(square); }
    /// Whether the neighbour is walkable, and the rules put no barrier in the way to it.
    bool leads(Square from, Direction direction) const;
    /// Whether a new thing may stand here: on empty ground that the party reaches, and not in a door's way.
    bool is_free(Square square) const { return region(square) != 0 && !has(square, taken | by_entrance | off_limits); }
    bool is_against_wall(Square square) const;
    /// Whether every walk through the square has a way close round it.
    bool is_avoidable(Square square) const;
    std::vector<Square> free_squares_of(const Chamber& chamber) const;

    void place(model::Thing thing, Square at);
    void paint(Square square, const model::Thing& terrain);
    /// In place of the door that is there, if any. No later step walks through it.
    void hang(model::Thing door, Square doorway);
    /// The same, for a doorway that has just been dug from a room's square.
    void hang_from(Square host, model::Thing door, Square doorway);
    void keep_clear_for_race(const std::vector<Square>& walk);

    std::vector<int> corridor_traps; ///< those that stocking laid, as indices into the floor's things

private:
    Chamber* edit_chamber(Square square);
    void mark(Rect rect, unsigned flags);
    void read_squares();
    void read_thing(const model::Thing& thing);
    void close_chambers();
    void find_regions();
    void flood(Square from, int region, std::vector<Square>& waiting);

    model::Floor* floor_;
    const compile::Catalog* catalog_;
    bool is_drawn_;
    compile::FloorPlan plan_;
    rules::Rules shape_; ///< the floor's rock, heights and thin walls, as floor 1. A door on an edge counts as a wall.
    Grid<std::uint8_t> flags_;
    Grid<int> regions_;
    std::vector<Chamber> chambers_; ///< in the order of the plan's rooms
    std::vector<Square> passages_;
};

} // namespace lintel::generate
