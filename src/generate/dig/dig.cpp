#include "generate/dig/dig.hpp"

#include "generate/dig/cavern.hpp"
#include "generate/dig/rooms.hpp"
#include "pieces/catalog.hpp"

#include <algorithm>
#include <array>

namespace lintel::generate {
namespace {

/// The squares of a link that lie in neither room.
struct Passage {
    Square outer_end;
    Direction heading{};
    int length = 0; ///< as far as it is sure to have rock on both sides
    Span breadth;   ///< the lines beside its middle that are dug too

    Square at(int along, int aside = 0) const {
        const Direction along_wall = axis_along(heading) == Axis::x ? Direction::east : Direction::south;
        return step(step(outer_end, heading, along), along_wall, aside);
    }
};

/// Two such doors side by side would each have to be unlocked, or would give a secret away.
bool must_stand_alone(const model::Thing& door) {
    return std::ranges::any_of(std::array{"spends", "costs", "opens_from", "secret", "id"},
                               [&](const char* field) { return door.fields.contains(field); });
}

/// Digs each line beside the middle one that joins plain floor to plain floor, with rock on its far side.
void widen(Passage& passage, int door_width, model::Floor& map) {
    const auto dig_line = [&](int aside) {
        const auto is_plain = [&](Square square) { return map.is_open(square) && map.tiles[square].terrain == 0; };
        bool fits = is_plain(passage.at(-1, aside)) && is_plain(passage.at(passage.length, aside));
        for (int along = 0; along < passage.length; ++along) {
            fits = fits && !map.is_open(passage.at(along, aside + (aside < 0 ? -1 : 1)));
        }
        for (int along = 0; fits && along < passage.length; ++along) {
            map.tiles[passage.at(along)].shape = map.tiles[passage.at(along, aside)].shape = model::Shape::corridor;
        }
        return fits;
    };
    const Span wanted = breadth_of(door_width);
    while (passage.breadth.first > wanted.first && dig_line(passage.breadth.first - 1)) {
        --passage.breadth.first;
    }
    while (passage.breadth.last < wanted.last && dig_line(passage.breadth.last + 1)) {
        ++passage.breadth.last;
    }
}

/// A corridor of a user's graph is one square wide, so only the first square out of the room is as wide as a door.
void widen_mouth(const Passage& passage, int door_width, model::Floor& map) {
    for (int aside = breadth_of(door_width).first; aside <= breadth_of(door_width).last; ++aside) {
        map.tiles[passage.at(0, aside)].shape = model::Shape::corridor;
    }
}

/// Digs from one room until it breaks through to the other. A cavern has no threshold, so it is never the first.
Passage dig_passage(const FloorPlan& floor, LinkId id, model::Floor& map) {
    const Link& link = floor.links[id];
    const RoomId from = link.outer == floor.cavern ? link.inner : link.outer;
    Passage passage{.outer_end = step(threshold(floor, from, id), link.side_of(from)), .heading = link.side_of(from)};
    for (; !map.tiles[passage.at(passage.length)].is_open(); ++passage.length) {
        map.tiles[passage.at(passage.length)].shape = model::Shape::floor;
    }
    if (link.other(from) == floor.cavern) {
        passage.length = 1; // a tunnel may graze the cavern before it gets there
    } else if (floor.door_width > 1 && link.kind == Link::Kind::port && floor.rooms[from].use != Use::junction) {
        widen_mouth(passage, floor.door_width, map);
    } else if (floor.door_width > 1 && link.kind != Link::Kind::port && !(link.door && must_stand_alone(*link.door))) {
        widen(passage, floor.door_width, map);
    }
    return passage;
}

/// Across the whole breadth of the passage. Gives the squares.
std::vector<Square> put_across(const Passage& passage, Span along, const model::Thing& door, model::Floor& map) {
    std::vector<Square> squares;
    for (int at = along.first; at <= along.last; ++at) {
        for (int aside = passage.breadth.first; aside <= passage.breadth.last; ++aside) {
            put_barrier(door, squares.emplace_back(passage.at(at, aside)), map);
        }
    }
    return squares;
}

void hang_doors(const FloorPlan& floor, Link& link, const Passage& passage, bool has_plain_door, model::Floor& map) {
    constexpr int longest_obstacle = 3;
    const Span outer_end{0, 0};
    const Span inner_end{passage.length - 1, passage.length - 1};
    if (!link.door) {
        // At the room that it leads to, which leaves the corridor in one piece for a trap.
        if (link.kind != Link::Kind::port && (has_plain_door || floor.rooms[link.inner].is_building)) {
            put_across(passage, floor.rooms[link.inner].use == Use::junction ? outer_end : inner_end, {.piece = "door"},
                       map);
        }
        return;
    }
    // A lock is seen from the room before it. A long secret passage is hidden at both ends, or it would be a blind
    // alley.
    const bool is_secret = link.door->fields.contains("secret");
    Span taken = floor.rooms[link.outer].use == Use::junction && !is_secret ? inner_end : outer_end;
    if (!cards::traits_of(*link.door).has_any({Trait::lock, Trait::automatic, Trait::furniture}) &&
        !link.door->fields.contains("leapt_with")) {
        taken = Span{0, passage.length - 1}.shared_with(
            {taken.first - longest_obstacle + 1, taken.last + longest_obstacle - 1});
    }
    link.barred = put_across(passage, taken, *link.door, map);
    if (is_secret && link.door->fields.size() == 1 && link.kind == Link::Kind::loop && passage.length > 3) {
        put_across(passage, inner_end, *link.door, map);
    }
}

} // namespace

void put_barrier(model::Thing barrier, Square at, model::Floor& map) {
    barrier.at = at;
    if (pieces::catalog().find(barrier.piece)->layer == compile::Layer::terrain) {
        map.paint(at, barrier);
    } else {
        map.things.push_back(std::move(barrier));
    }
}

void dig(Plan& plan, FloorPlan& floor, std::string_view liquid) {
    model::Floor& map = plan.dungeon.floor(floor.number);
    Random random = plan.random("dig", floor.number);
    const bool is_drawn = floor.layout->formula == cards::LayoutCard::Formula::drawn;
    const Filling filling = !plan.settings.cell.empty() ? Filling::whole : is_drawn ? Filling::outline : Filling::any;
    for (const RoomId id : floor.rooms.ids()) {
        if (!floor.rooms[id].claimed) {
            place_room(floor, id, filling, random);
            if (id != floor.cavern) {
                shape_room(floor, id, map, random);
            }
        }
    }
    if (floor.cavern) {
        Random cavern_random = plan.random("cavern", floor.number);
        dig_cavern(floor, map, liquid, cavern_random);
    }
    for (const LinkId id : floor.links.ids()) {
        const Passage passage = dig_passage(floor, id, map);
        hang_doors(floor, floor.links[id], passage, plan.settings.doors.roll(random), map);
    }
    if (floor.cavern) {
        for (model::Tile& tile : map.tiles.cells()) {
            tile.height = tile.is_open() ? tile.height : 0;
        }
    }
}

} // namespace lintel::generate
