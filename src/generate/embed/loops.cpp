#include "generate/embed/loops.hpp"

#include "generate/span.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

/// Loops and shortcuts are judged by what lies near in the tree. Looking no farther keeps the work linear.
constexpr int horizon = 12;

int steps_in_tree(const FloorPlan& floor, RoomId one, RoomId other) {
    int steps = 0;
    for (; one != other && steps < horizon; ++steps) {
        RoomId& later = one > other ? one : other; // it cannot be the other's ancestor
        later = floor.links[floor.rooms[later].way_in].outer;
    }
    return steps;
}

/// `sparing` keeps the rooms that hold keys as dead ends, which more puzzles fit.
bool takes_another_link(const FloorPlan& floor, RoomId id, Direction side, bool sparing) {
    const Room& room = floor.rooms[id];
    const auto is_parallel = [&](LinkId link) { return axis_along(floor.links[link].toward) == axis_along(side); };
    const auto is_extra = [&](LinkId link) { return floor.links[link].kind != Link::Kind::tree; };
    switch (room.use) {
    case Use::cavern:
        return !is_extra(room.links.back());
    case Use::junction:
        return std::ranges::none_of(room.links, is_parallel);
    case Use::boss:
    case Use::mid_boss:
    case Use::arena:
        return false;
    case Use::key:
    case Use::exit:
        return !sparing && std::ranges::none_of(room.links, is_extra);
    case Use::plain:
    case Use::entrance:
        break;
    }
    return room.links.size() < 4 && std::ranges::count_if(room.links, is_extra) < 2;
}

model::Thing secret_door() {
    return {.piece = "door", .fields = {{"secret", true}}};
}

/// Makes a border a loop or a shortcut, if it is to be either.
bool open_border(const FloorPlan& floor, Link& border, const Settings& settings, Random& random) {
    if (floor.rooms[border.outer].zone > floor.rooms[border.inner].zone) {
        std::swap(border.outer, border.inner);
        border.toward = opposite(border.toward);
    }
    const ZoneId outer = floor.rooms[border.outer].zone;
    const ZoneId inner = floor.rooms[border.inner].zone;
    const int saved = steps_in_tree(floor, border.outer, border.inner);
    if (outer == inner) {
        if (!settings.loops.roll(random) || (saved < 3 && random.chance(1, 2))) {
            return false;
        }
        border.kind = Link::Kind::loop;
        border.door = settings.secret_doors.roll(random) ? std::optional(secret_door()) : std::nullopt;
        return true;
    }
    if (saved < 3 || !lies_behind(floor, inner, outer) || !settings.shortcuts.roll(random)) {
        return false;
    }
    border.kind = Link::Kind::shortcut;
    border.door = {.piece = "door", .fields = {{"opens_from", name_of(border.toward)}}};
    return true;
}

/// Nothing that the party needs lies in a side room, so one that is a dead end may be hidden.
void hide_treasure_rooms(FloorPlan& floor, Rate rate, Random& random) {
    for (const Room& room : floor.rooms) {
        const bool is_dead_end =
            room.is_side_room && room.use == Use::plain && room.links.size() == 1 && !room.is_building;
        if (is_dead_end && !floor.links[room.way_in].door && rate.roll(random)) {
            floor.links[room.way_in].door = secret_door();
        }
    }
}

} // namespace

bool lies_behind(const FloorPlan& floor, ZoneId zone, ZoneId ancestor) {
    for (int steps = 0; zone && zone != ancestor && steps < horizon; ++steps) {
        zone = floor.zones[zone].parent;
    }
    return zone == ancestor;
}

void add_loops(FloorPlan& floor, std::vector<Link> borders, const Settings& settings, Random& random) {
    random.shuffle(borders);
    const int tree_links = floor.links.size();
    Pool<Zone, std::uint8_t> has_shortcut(floor.zones.size());
    for (const bool sparing : {true, false}) {
        for (Link& border : borders) {
            if (!sparing && floor.links.size() - tree_links > tree_links / 12) {
                break;
            }
            const ZoneId deeper = std::max(floor.rooms[border.outer].zone, floor.rooms[border.inner].zone);
            const bool crosses = floor.rooms[border.outer].zone != floor.rooms[border.inner].zone;
            if (border.kind != Link::Kind::tree || (crosses && has_shortcut[deeper] != 0) ||
                !takes_another_link(floor, border.outer, border.toward, sparing) ||
                !takes_another_link(floor, border.inner, border.toward, sparing) ||
                !open_border(floor, border, settings, random)) {
                continue;
            }
            has_shortcut[deeper] |= crosses ? 1U : 0U;
            const LinkId id = floor.links.add(border);
            floor.rooms[border.outer].links.push_back(id);
            floor.rooms[border.inner].links.push_back(id);
        }
    }
    hide_treasure_rooms(floor, settings.secret_doors, random);
}

} // namespace lintel::generate
