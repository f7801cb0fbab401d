#include "generate/dig/rooms.hpp"
#include "generate/span.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

/// Odd where it can be, so that a door can stand in the middle of the wall.
int side_within(int plot, int percent) {
    const int side = std::clamp((plot * percent + 50) / 100, std::min(plot, 3), std::min(plot, 21));
    if (side % 2 == 1 || side < 4) {
        return side;
    }
    return side < plot ? side + 1 : side - (side > 4 ? 1 : 0);
}

/// How much of its plot a room takes, in hundredths of each side.
int share_of_plot(const Room& room, bool fills_plot, Random& random) {
    if (fills_plot || room.is_building || room.use == Use::boss || room.use == Use::mid_boss ||
        room.use == Use::arena || room.extras.size() > 1) {
        return 100;
    }
    if (room.use == Use::plain && room.links.size() == 1) {
        return random.between(35, 75);
    }
    return room.links.size() > 2 ? random.between(70, 100) : random.between(50, 95);
}

Span crossing_of(const Link& link) {
    return {link.first, link.last};
}

/// Where a room of about `length` lies along one axis of its plot.
Span extent_along(const FloorPlan& floor, const Room& room, Axis axis, int length, Random& random) {
    const Span plot = span_of(room.plot, axis);
    const auto is_along = [&](LinkId link) { return axis_along(floor.links[link].toward) == axis; };

    // It is centred on its first link, which is the way in if that lies on this axis. Failing a link, it leans
    // toward its way in, which keeps the corridor short.
    const int stairs = room.stairs ? span_of(rect_of(room.stairs->at), axis).first : plot.middle();
    int middle = stairs;
    if (const auto first = std::ranges::find_if(room.links, is_along); first != room.links.end()) {
        middle = crossing_of(floor.links[*first]).nearest(middle);
        const int centred = 2 * std::min(middle - plot.first, plot.last - middle) + 1;
        length = centred < length && centred >= std::max(5, length - 2) ? centred : length;
    } else if (room.way_in && room.links.size() == 1 && !room.stairs) {
        const int lean = random.between(0, (plot.length() - length + 1) / 2);
        middle += floor.links[room.way_in].wall < middle ? -lean : lean;
    }
    const int start = std::clamp(middle - length / 2, plot.first, plot.last - length + 1);
    Span extent{start, start + length - 1};

    const int margin = room.use == Use::junction ? 0 : 1 + floor.door_width / 2;
    if (room.stairs) {
        extent = {std::min(extent.first, stairs - 1), std::max(extent.last, stairs + 1)};
    }
    for (const LinkId link : room.links) {
        if (is_along(link)) {
            extent.first = std::min(extent.first, floor.links[link].last - margin);
            extent.last = std::max(extent.last, floor.links[link].first + margin);
        }
    }
    return extent.shared_with(plot);
}

/// The middle of this room's wall if that leaves the other room some width, else as near the other's middle as may be.
void settle_link(FloorPlan& floor, RoomId id, Link& link) {
    const Room& room = floor.rooms[id];
    const Axis axis = axis_along(link.toward);
    const Span wall = span_of(room.bounds, axis);
    const Span other = span_of(floor.rooms[link.other(id)].plot, axis);
    Span allowed = crossing_of(link).shared_with(wall.inset(1));
    allowed = allowed.empty() ? crossing_of(link).shared_with(wall) : allowed;
    const bool is_central = allowed.contains(wall.middle()) && other.inset(2).contains(wall.middle());
    const Span roomy = allowed.shared_with(wall.inset(2));
    const Span chosen = roomy.empty() || room.use == Use::cavern ? allowed : roomy;
    link.first = link.last = is_central && room.use != Use::cavern ? wall.middle() : chosen.nearest(other.middle());
}

} // namespace

void place_room(FloorPlan& floor, RoomId room, Filling filling, Random& random) {
    Room& placed = floor.rooms[room];
    placed.bounds = placed.plot;
    if (placed.use == Use::junction ||
        (placed.use != Use::cavern && !placed.is_building && filling != Filling::whole)) {
        const int share = share_of_plot(placed, filling == Filling::outline, random);
        for (const Axis axis : {Axis::x, Axis::y}) {
            const int stretch = share == 100 ? 0 : random.between(-12, 12);
            const int length =
                placed.use == Use::junction ? 1 : side_within(span_of(placed.plot, axis).length(), share + stretch);
            placed.bounds = with_span(placed.bounds, axis, extent_along(floor, placed, axis, length, random));
        }
    }
    for (const LinkId link : placed.links) {
        settle_link(floor, room, floor.links[link]);
    }
}

} // namespace lintel::generate
