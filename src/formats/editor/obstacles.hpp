#pragma once

#include "formats/editor/project.hpp"
#include "formats/exchange.hpp"

#include <functional>
#include <set>

namespace lintel::formats::editor {

/// Follows what blocks the way on one floor while its layers are laid, from the bottom up. It reports what an upper
/// layer opens again, and settles the squares that a shape covers only in part.
class Obstacles {
public:
    Obstacles(model::Floor& floor, int number, Coverage& coverage);

    /// Whether rock was drawn here. A square may also be rock because it is empty.
    bool has_rock(Square square) const { return rock_[square] != Rock::none; }

    /// Whether rock or a thin wall will stop a step from a square of the floor.
    bool blocks(Square from, Direction way) const;

    /// Call it just before a layer changes a square.
    void note_laid(const Sense& sense, Square square, const Layer& layer);
    /// A box that lies thinly along a line of the grid makes thin walls, and any other makes rock.
    void add_rock(Box box, const Layer& layer, bool collides);
    /// The same for any other shape, whose points are moved by `shift`. No way leads across its outline.
    void add_rock(const Outline& outline, Box bounds, Square shift, const Layer& layer, bool collides);
    /// A shape decided what this square is, although it covers only a part of it.
    void note_part_covered(Square square) { part_covered_.add(square); }
    /// The party walks over this thing, but it has collision shapes.
    void note_solid_thing(Square square) { solid_things_.insert(square); }
    /// Decoration draws an obstacle here. That is in doubt only if the square ends up as bare floor.
    void note_drawn_obstacle(Square square) { drawn_obstacles_.insert(square); }

    /// Call it once the things are placed. It passes on the thin walls that are still to be added.
    void finish(const std::function<void(const model::Thing&)>& add_wall, Diagnostics& diagnostics);

private:
    enum class Rock : std::uint8_t {
        none,
        painted, ///< floor may well be painted over it
        solid    ///< a game stops the player here, whatever is drawn on top
    };

    /// What waits until all the layers are laid.
    struct Pending {
        bool is_reached = false; ///< by rock that leaves the centre free
        bool has_north_wall = false;
        bool has_west_wall = false;
    };

    struct Tally {
        int count = 0;
        Square first;

        void add(Square square) { first = count++ == 0 ? square : first; }
    };

    bool add_thin_walls(Box box);
    bool is_bottleneck(Square square) const;
    void warn_of_what_may_block(const std::set<Square>& occupied, Diagnostics& diagnostics) const;

    model::Floor& floor_;
    int number_;
    Coverage& coverage_;
    Grid<Rock> rock_;
    Grid<Pending> pending_;
    std::set<Square> solid_things_;
    std::set<Square> drawn_obstacles_;
    Tally covered_;
    Tally breached_;
    Tally part_covered_;
};

} // namespace lintel::formats::editor
