#include "generate/dig/dig.hpp"

#include "generate/dig/cavern.hpp"
#include "generate/dig/rooms.hpp"

namespace lintel::generate {
namespace {

/// The squares of a link that lie in neither room.
struct Passage {
    Square outer_end;
    Square inner_end;
};

/// Digs from one room until it breaks through to the other. A cavern has no threshold, so it is never the first.
Passage dig_passage(const FloorPlan& floor, LinkId id, model::Floor& map) {
    const Link& link = floor.links[id];
    const RoomId from = link.outer == floor.cavern ? link.inner : link.outer;
    const Direction heading = link.side_of(from);
    const Square first = step(threshold(floor, from, id), heading);
    int length = 0;
    for (Square square = first; !map.tiles[square].is_open(); square = step(square, heading)) {
        map.tiles[square].shape = model::Shape::floor;
        ++length;
    }
    // A tunnel may graze the cavern before it gets there, so only its other end is sure to frame a door.
    const Square last = link.other(from) == floor.cavern ? first : step(first, heading, length - 1);
    return {first, last};
}

void put_door(model::Floor& map, model::Thing door, Square at) {
    door.at = at;
    if (cards::traits_of(door).has(Trait::lock)) {
        map.things.push_back(std::move(door));
    } else {
        map.paint(at, door);
    }
}

void hang_doors(const FloorPlan& floor, const Link& link, Passage passage, bool has_plain_door, model::Floor& map) {
    const bool from_junction = floor.rooms[link.outer].use == Use::junction;
    const bool to_junction = floor.rooms[link.inner].use == Use::junction;
    if (!link.door) {
        // At the room that it leads to, which leaves the corridor in one piece for a trap.
        if (has_plain_door || floor.rooms[link.inner].is_building) {
            put_door(map, {.piece = "door"}, to_junction ? passage.outer_end : passage.inner_end);
        }
        return;
    }
    // A lock is seen from the room before it. A long secret passage is hidden at both ends, or it would be a blind
    // alley.
    const bool is_secret = link.door->fields.contains("secret");
    put_door(map, *link.door, from_junction && !is_secret ? passage.inner_end : passage.outer_end);
    if (is_secret && link.kind == Link::Kind::loop && steps_between(passage.outer_end, passage.inner_end) > 2) {
        put_door(map, *link.door, passage.inner_end);
    }
}

} // namespace

void dig(Plan& plan, FloorPlan& floor, std::string_view liquid) {
    model::Floor& map = plan.dungeon.floor(floor.number);
    Random random = plan.random("dig", floor.number);
    const bool fills_plots = floor.layout->formula == cards::LayoutCard::Formula::drawn;
    for (const RoomId id : floor.rooms.ids()) {
        if (!floor.rooms[id].claimed) {
            place_room(floor, id, fills_plots, random);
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
