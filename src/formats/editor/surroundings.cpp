#include "formats/editor/surroundings.hpp"

#include "base/words.hpp"
#include "formats/exchange.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

namespace lintel::formats::editor {
namespace {

bool is_thin_wall(const model::Thing& thing, const compile::Catalog& catalog) {
    return thing.side && catalog.find(thing.piece)->layer == compile::Layer::edge;
}

/// The open squares that are joined to a thing or to a room that is drawn, through every door.
Grid<std::uint8_t> inside_of(const model::Floor& floor, const compile::Catalog& catalog) {
    Grid<std::uint8_t> inside(floor.tiles.width(), floor.tiles.height());
    std::vector<Square> open;
    const auto enter = [&](Square square) {
        if (floor.is_open(square) && inside[square] == 0) {
            inside[square] = 1;
            open.push_back(square);
        }
    };
    std::set<std::pair<Square, Direction>> walls;
    for (const model::Thing& thing : floor.things) {
        if (is_thin_wall(thing, catalog)) {
            walls.insert({{thing.at, *thing.side}, {step(thing.at, *thing.side), opposite(*thing.side)}});
        } else {
            enter(thing.at);
        }
    }
    for (const model::RoomContent& room : floor.rooms) {
        enter(room.rects.empty() ? room.at.value_or(Square{}) : room.rects.front().centre());
    }
    while (!open.empty()) {
        const Square from = open.back();
        open.pop_back();
        for (const Direction way : all_directions) {
            if (!walls.contains({from, way})) {
                enter(step(from, way));
            }
        }
    }
    return inside;
}

class Walls {
public:
    Walls(model::Floor& floor, const compile::Catalog& catalog) : floor_(floor), inside_(inside_of(floor, catalog)) {
        for (const model::Thing& thing : floor.things) {
            const compile::Piece& piece = *catalog.find(thing.piece);
            if (thing.side) {
                barred_.insert({thing.at, *thing.side});
                barred_.insert({step(thing.at, *thing.side), opposite(*thing.side)});
            } else if (piece.layer != compile::Layer::mark) {
                is_passive_[thing.at] = piece.layer == compile::Layer::square && piece.traits.has(Trait::walkable) &&
                                        !piece.traits.has_any({Trait::automatic, Trait::goal, Trait::creature});
            }
        }
    }

    /// The sides of a square of rock on which the party can stand.
    std::vector<Direction> faces_of(const model::Thing& thing) const {
        std::vector<Direction> faces;
        for (const Direction side : all_directions) {
            if (thing.side.value_or(side) == side && is_plain(step(thing.at, side))) {
                faces.push_back(side);
            }
        }
        // Beyond an outer wall there is often open space that is no part of the level.
        const auto is_outside = [&](Direction side) { return inside_[step(thing.at, side)] == 0; };
        if (!std::ranges::all_of(faces, is_outside)) {
            std::erase_if(faces, is_outside);
        }
        return faces;
    }

    /// The squares near a wall that the party reaches from one of them for nothing, the nearest first.
    std::vector<Square> nook(Square wall, Square front) const {
        constexpr int reach = 2;
        std::vector<Square> squares{front};
        for (std::size_t index = 0; index < squares.size(); ++index) {
            for (const Direction way : all_directions) {
                const Square next = step(squares[index], way);
                if (std::abs(next.x - wall.x) <= reach && std::abs(next.y - wall.y) <= reach && is_plain(next) &&
                    !barred_.contains({squares[index], way}) &&
                    floor_.tiles[next].height == floor_.tiles[front].height && std::ranges::count(squares, next) == 0) {
                    squares.push_back(next);
                }
            }
        }
        return squares;
    }

    bool move_to_first_free(model::Thing& thing, const std::vector<Square>& squares) {
        const auto free = std::ranges::find_if(squares, [&](Square each) { return !is_passive_.contains(each); });
        if (free != squares.end()) {
            thing.at = *free;
            thing.side.reset();
            is_passive_[*free] = true;
        }
        return free != squares.end();
    }

private:
    bool is_plain(Square square) const {
        const auto found = is_passive_.find(square);
        return floor_.is_open(square) && floor_.tiles[square].terrain == 0 &&
               (found == is_passive_.end() || found->second);
    }

    const model::Floor& floor_;
    Grid<std::uint8_t> inside_;
    std::map<Square, bool> is_passive_; ///< for each square that holds a thing: whether the party simply walks over it
    std::set<std::pair<Square, Direction>> barred_;
};

} // namespace

bool may_be_on_wall(const compile::Piece& piece) {
    return piece.field("ranged") != nullptr && !piece.traits.has(Trait::held);
}

void move_off_walls(model::Floor& floor, int number, const compile::Catalog& catalog, Diagnostics& diagnostics) {
    const auto is_on_wall = [&](const model::Thing& thing) {
        return !floor.is_open(thing.at) && may_be_on_wall(*catalog.find(thing.piece));
    };
    if (std::ranges::none_of(floor.things, is_on_wall)) {
        return;
    }
    Walls walls(floor, catalog);
    std::vector<Square> moved;
    for (model::Thing& thing : floor.things) {
        const Square wall = thing.at;
        const auto is_open_on = [&](Direction side) { return floor.is_open(step(wall, side)); };
        if (!is_on_wall(thing) || std::ranges::none_of(all_directions, is_open_on)) {
            continue; // and the compiler reports one that is deep in the rock
        }
        const auto report = [&](std::string_view fault, std::string advice) {
            diagnostics.push_back({.code = "import.side",
                                   .message = fmt::format("This {} is on a wall, and {}.", thing.piece, fault),
                                   .advice = std::move(advice),
                                   .place = Place{number, wall},
                                   .source = thing.source});
        };
        const auto report_no_floor = [&] {
            report("there is no free square of plain floor in front of it",
                   "Move it along the wall, away from doors, terrain and other things.");
        };
        const std::vector<Direction> faces = walls.faces_of(thing);
        if (faces.empty()) {
            report_no_floor();
            continue;
        }
        const std::vector<Square> nook = walls.nook(wall, step(wall, faces.front()));
        const auto other = std::ranges::find_if(
            faces, [&](Direction side) { return std::ranges::count(nook, step(wall, side)) == 0; });
        if (other != faces.end()) {
            report(fmt::format("could be used from the {} or from the {}", name_of(faces.front()), name_of(*other)),
                   R"(Give it a field side, such as "south", in the editor or in its line of the mapping.)");
        }
        if (walls.move_to_first_free(thing, nook)) {
            moved.push_back(thing.at);
        } else {
            report_no_floor();
        }
    }
    if (!moved.empty()) {
        note_assumed(diagnostics,
                     fmt::format("What is on a wall is taken to be used from the floor in front of it: {}.",
                                 counted(std::ssize(moved), "thing")),
                     Place{number, moved.front()});
    }
}

void fill_outside(model::Floor& floor, const compile::Catalog& catalog) {
    const Grid<std::uint8_t> inside = inside_of(floor, catalog);
    std::erase_if(floor.things, [&](const model::Thing& thing) {
        return is_thin_wall(thing, catalog) &&
               (inside.get(thing.at) == 0 || inside.get(step(thing.at, *thing.side)) == 0);
    });
    for (const Square square : inside.squares()) {
        if (inside[square] == 0) {
            floor.tiles[square] = {};
        }
    }
}

} // namespace lintel::formats::editor
