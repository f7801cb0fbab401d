#include "formats/editor/obstacles.hpp"

#include "base/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::formats::editor {

Obstacles::Obstacles(model::Floor& floor, int number, Coverage& coverage)
    : floor_(floor), number_(number), coverage_(coverage), rock_(floor.tiles.width(), floor.tiles.height()),
      pending_(floor.tiles.width(), floor.tiles.height()) {}

void Obstacles::note_laid(const Sense& sense, Square square, const Layer& layer) {
    Rock& rock = rock_[square];
    if (sense.is_rock()) {
        // A hidden layer of rock is the usual way to draw collisions.
        rock = std::max(rock, layer.is_hidden ? Rock::solid : Rock::painted);
        return;
    }
    if (!sense.is_floor() && sense.piece == nullptr) {
        return;
    }
    const bool is_doorway = sense.is_door() && !layer.is_hidden;
    if ((rock != Rock::none && !is_doorway) || (sense.is_floor() && floor_.tiles[square].terrain != 0)) {
        const bool is_plain = !layer.is_hidden && rock != Rock::solid && (sense.is_floor() || sense.is_terrain());
        (is_plain ? covered_ : breached_).add(square);
    }
    rock = Rock::none;
}

bool Obstacles::blocks(Square from, Direction way) const {
    const Square to = step(from, way);
    const Pending edge = pending_.get(std::max(from, to));
    return !floor_.is_open(to) || pending_[to].is_reached ||
           (from.y == to.y ? edge.has_west_wall : edge.has_north_wall);
}

bool Obstacles::add_thin_walls(Box box) {
    const bool is_upright = box.width() < box.height();
    const double middle = is_upright ? (box.left + box.right) / 2 : (box.top + box.bottom) / 2;
    if (std::min(box.width(), box.height()) > 2 * tolerance || std::max(box.width(), box.height()) <= 0.5 ||
        !is_on_grid(middle)) {
        return false;
    }
    const Rect reach = squares_reached(box);
    const Rect line = is_upright ? Rect{nearest_line(middle), reach.y, 1, reach.height}
                                 : Rect{reach.x, nearest_line(middle), reach.width, 1};
    for (const Square square : squares_of(overlap(line, rock_.bounds()))) {
        (is_upright ? pending_[square].has_west_wall : pending_[square].has_north_wall) = true;
    }
    return true;
}

void Obstacles::add_rock(Box box, const Layer& layer, bool collides) {
    const Rect reach = overlap(squares_reached(box), rock_.bounds());
    coverage_.add({0, 0, std::max(reach.width, 1), std::max(reach.height, 1)});
    if (add_thin_walls(box)) {
        return;
    }
    const bool is_point = box.width() == 0 && box.height() == 0;
    for (const Square square : squares_of(reach)) {
        if (is_point || covers_centre(box, square)) {
            floor_.tiles[square] = {model::Shape::rock, floor_.tiles[square].height};
            rock_[square] = std::max(rock_[square], collides || layer.is_hidden ? Rock::solid : Rock::painted);
        } else {
            pending_[square].is_reached = true;
        }
    }
}

void Obstacles::add_rock(const Outline& outline, Box bounds, Square shift, const Layer& layer, bool collides) {
    const Rect under = squares_reached(bounds);
    const Rect reach = overlap({under.x - 1, under.y - 1, under.width + 2, under.height + 2}, rock_.bounds());
    coverage_.add({0, 0, reach.width * reach.height, static_cast<int>(outline.points.size())});
    for (const Square square : squares_of(reach)) {
        const double x = square.x - shift.x + 0.5;
        const double y = square.y - shift.y + 0.5;
        constexpr double inner = 0.5 - tolerance;
        if (outline.encloses({x, y})) {
            add_rock(Box{}.moved(square.x, square.y), layer, collides);
        } else {
            Pending& pending = pending_[square];
            pending.is_reached = pending.is_reached || outline.crosses({x - inner, y - inner, x + inner, y + inner});
            pending.has_west_wall = pending.has_west_wall || outline.crosses({x - 1, y, x, y});
            pending.has_north_wall = pending.has_north_wall || outline.crosses({x, y - 1, x, y});
        }
    }
}

/// Whether two of its neighbours have no way to each other through the eight squares round it.
bool Obstacles::is_bottleneck(Square square) const {
    const auto is_free = [&](Square other) { return floor_.is_open(other) && !solid_things_.contains(other); };
    int neighbours = 0;
    int joined = 0;
    for (const Direction side : all_directions) {
        const Direction next = clockwise(side);
        if (is_free(step(square, side))) {
            ++neighbours;
            joined += is_free(step(square, next)) && is_free(step(step(square, side), next)) ? 1 : 0;
        }
    }
    return neighbours - joined > 1;
}

void Obstacles::warn_of_what_may_block(const std::set<Square>& occupied, Diagnostics& diagnostics) const {
    for (const Square square : solid_things_) {
        if (is_bottleneck(square)) {
            warn_unclear(diagnostics, "The party is taken to walk over this thing, but it collides and fills the way.",
                         "Move it aside, or remove its collision shapes.", Place{number_, square});
            break;
        }
    }
    Tally bare;
    for (const Square square : drawn_obstacles_) {
        if (floor_.is_open(square) && floor_.tiles[square].terrain == 0 && !occupied.contains(square)) {
            bare.add(square);
        }
    }
    if (bare.count > 0) {
        warn_unclear(diagnostics,
                     fmt::format("On {} of floor, a layer that is left out as decoration draws an obstacle.",
                                 counted(bare.count, "square")),
                     R"(Paint it in the IntGrid, or give its layer a line in the mapping, such as "rock" or "ignore".)",
                     Place{number_, bare.first});
    }
}

void Obstacles::finish(const std::function<void(const model::Thing&)>& add_wall, Diagnostics& diagnostics) {
    // The party is a square wide, so it does not fit through the rest of a square. But a thing needs its floor.
    std::set<Square> occupied;
    for (const model::Thing& thing : floor_.things) {
        occupied.insert(thing.at);
    }
    for (const Square square : pending_.squares()) {
        if (pending_[square].is_reached && floor_.is_open(square)) {
            part_covered_.add(square);
            floor_.tiles[square] = occupied.contains(square) ? floor_.tiles[square] : model::Tile{};
        }
    }
    for (const Square square : pending_.squares()) {
        const auto add = [&](bool has_wall, Direction side) {
            if (has_wall && floor_.is_open(square) && floor_.is_open(step(square, side))) {
                add_wall({.piece = "wall", .at = square, .side = side});
            }
        };
        add(pending_[square].has_north_wall, Direction::north);
        add(pending_[square].has_west_wall, Direction::west);
    }
    warn_of_what_may_block(occupied, diagnostics);
    if (covered_.count > 0) {
        note_assumed(diagnostics,
                     fmt::format("On {}, a layer covers rock or terrain, and only the top one counts.",
                                 counted(covered_.count, "square")),
                     Place{number_, covered_.first});
    }
    if (breached_.count > 0) {
        warn_unclear(
            diagnostics,
            fmt::format("On {}, an upper layer is taken to open the way, but what is under it may still block.",
                        counted(breached_.count, "square")),
            "Erase the rock or terrain there, or erase what is on top, or ignore its layer in the mapping.",
            Place{number_, breached_.first});
    }
    if (part_covered_.count > 0) {
        warn_unclear(diagnostics,
                     fmt::format("A shape covers only a part of {}, and is taken to fill {}.",
                                 counted(part_covered_.count, "square"), part_covered_.count == 1 ? "it" : "them"),
                     "Snap the object or the collision shape to the grid.", Place{number_, part_covered_.first});
    }
}

} // namespace lintel::formats::editor
