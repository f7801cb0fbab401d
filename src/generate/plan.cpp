#include "generate/plan.hpp"

#include "generate/span.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::generate {
namespace {

/// The exit nearest the middle of a map's side that a link can meet, with the map lying over `map`.
std::optional<int> exit_for(const FloorPlan& floor, const Link& link, std::uint32_t exits, Span map) {
    const std::uint32_t narrow = exits;
    for (int aside = breadth_of(floor.door_width).first; aside <= breadth_of(floor.door_width).last; ++aside) {
        exits &= aside < 0 ? narrow << static_cast<unsigned>(-aside) : narrow >> static_cast<unsigned>(aside);
    }
    std::optional<int> best;
    const Span shared = map.shared_with({link.first, link.last});
    for (int at = shared.first; at <= shared.last; ++at) {
        const bool is_exit = ((exits >> static_cast<unsigned>(at - map.first)) & 1U) != 0;
        if (is_exit && (!best || std::abs(at - map.middle()) < std::abs(*best - map.middle()))) {
            best = at;
        }
    }
    return best;
}

/// Links on the north and south decide only the map's column, and the others only its row.
/// The map stays `within` a part of the plot.
std::optional<int> slide(const FloorPlan& floor, RoomId id, const Footprint& footprint, Axis axis, Rect within) {
    const Room& room = floor.rooms[id];
    const Span plot = span_of(room.plot, axis);
    const int length = axis == Axis::x ? footprint.width : footprint.height;
    std::optional<int> best;
    int least_cost = 0;
    const Span range = plot.shared_with(span_of(within, axis));
    for (Span map{range.first, range.first + length - 1}; map.last <= range.last; ++map.first, ++map.last) {
        int cost = std::abs(map.middle() - plot.middle());
        const bool meets_all = std::ranges::all_of(room.links, [&](LinkId link) {
            const Direction side = floor.links[link].side_of(id);
            if (axis_along(side) != axis) {
                return true;
            }
            const auto exit =
                exit_for(floor, floor.links[link], footprint.exits.at(static_cast<std::size_t>(side)), map);
            cost += 2 * std::abs(exit.value_or(0) - map.middle());
            return exit.has_value();
        });
        if (meets_all && (!best || cost < least_cost)) {
            best = map.first;
            least_cost = cost;
        }
    }
    return best;
}

/// Out in the open, which keeps clear of tunnels and of the buildings' doors.
std::vector<Square> open_ground(const model::Floor& map, const FloorPlan& floor) {
    const Room& cavern = floor.rooms[floor.cavern];
    Grid<std::uint8_t> indoors(map.tiles.width(), map.tiles.height());
    for (const LinkId link : cavern.links) {
        for (const Square square : squares_of(floor.rooms[floor.links[link].other(floor.cavern)].plot)) {
            indoors[square] = 1;
        }
    }
    std::vector<Square> squares;
    for (const Square square : squares_of(grown(cavern.bounds, -1))) {
        bool is_clear = indoors[square] == 0 && map.tiles[square].terrain == 0 && square != cavern.focus;
        for (const Square near : squares_of(grown(rect_of(square), 1))) {
            is_clear = is_clear && map.tiles[near].is_open();
        }
        if (is_clear) {
            squares.push_back(square);
        }
    }
    return squares;
}

} // namespace

std::optional<Square> fit(const FloorPlan& floor, RoomId room, const Footprint& footprint) {
    const auto fit_within = [&](Rect within) {
        const auto x = slide(floor, room, footprint, Axis::x, within);
        const auto y = x ? slide(floor, room, footprint, Axis::y, within) : std::nullopt;
        return y ? std::optional(Square{*x, *y}) : std::nullopt;
    };
    const std::optional<Square> anywhere = fit_within(floor.rooms[room].plot);
    const std::optional<model::Thing>& stairs = floor.rooms[room].stairs;
    if (!anywhere || !stairs) {
        return anywhere;
    }
    for (const Square footing : footprint.footings) {
        const Rect over_stairs{stairs->at.x - footing.x, stairs->at.y - footing.y, footprint.width, footprint.height};
        if (const std::optional<Square> origin = fit_within(over_stairs)) {
            return origin;
        }
    }
    return std::nullopt;
}

void claim(FloorPlan& floor, RoomId room, const Footprint& footprint, Square origin) {
    Room& claimed = floor.rooms[room];
    claimed.claimed = true;
    claimed.bounds = {origin.x, origin.y, footprint.width, footprint.height};
    claimed.focus = claimed.bounds.centre();
    for (const LinkId id : claimed.links) {
        Link& link = floor.links[id];
        const Direction side = link.side_of(room);
        const std::uint32_t exits = footprint.exits.at(static_cast<std::size_t>(side));
        link.first = link.last = exit_for(floor, link, exits, span_of(claimed.bounds, axis_along(side))).value();
    }
}

Square threshold(const FloorPlan& floor, RoomId room, LinkId link) {
    return on_edge(floor.rooms[room].bounds, floor.links[link].side_of(room), floor.links[link].first);
}

std::vector<Square> free_squares(const Plan& plan, const FloorPlan& floor, RoomId room) {
    const Room& dug = floor.rooms[room];
    const model::Floor& map = plan.dungeon.floor(floor.number);
    if (dug.use == Use::cavern) {
        return open_ground(map, floor);
    }
    std::vector<Square> squares;
    if (dug.claimed || dug.use == Use::junction) {
        return squares;
    }
    squares.reserve(area_of(dug.bounds));
    for (const Square square : squares_of(dug.bounds)) {
        if (map.tiles[square].is_open() && map.tiles[square].terrain == 0 && square != dug.focus) {
            squares.push_back(square);
        }
    }
    for (const LinkId link : dug.links) {
        std::erase(squares, threshold(floor, room, link));
    }
    for (const model::Thing& extra : dug.extras) {
        std::erase(squares, extra.at);
    }
    return squares;
}

} // namespace lintel::generate
