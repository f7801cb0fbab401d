#include "generate/embed/stairwells.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

namespace lintel::generate {
namespace {

constexpr int unreached_plot = 1'000'000;
constexpr int cost_of_a_tight_border = 3;
constexpr int cost_of_crowding = 200;

bool is_tight(const Sketch& sketch, const Link& border) {
    return std::ranges::any_of(std::array{border.outer, border.inner}, [&](RoomId end) {
        const Span inner = span_of(sketch.plots[end].plot, axis_along(border.toward)).inset(1);
        return !inner.contains(border.first) || !inner.contains(border.last);
    });
}

Rect shared_by(Rect one, Rect other) {
    for (const Axis axis : {Axis::x, Axis::y}) {
        one = with_span(one, axis, span_of(one, axis).shared_with(span_of(other, axis)));
    }
    return one;
}

bool is_solid_ground(Rect rect) {
    return rect.width > 0 && rect.height > 0;
}

/// Not the cavern, where a lake may come to lie, nor a building, unless the layout has no other room.
bool takes_stairs(const Sketch& sketch, RoomId id) {
    return sketch.plots[id].use != Use::cavern && (!sketch.plots[id].is_building || id == sketch.exit);
}

/// Stairs so near the boss would leave no room for the door of its lair, or for the key.
bool crowds_exit(const FloorSketch& floor, RoomId id, int distance) {
    const auto is_exit = [&](const auto& next) { return next.plot == floor.sketch.exit; };
    return floor.sketch.exit && (distance < 3 || std::ranges::any_of(floor.neighbours(id), is_exit));
}

std::vector<RoomId> possible_exits(const FloorSketch& floor, const Pool<Room, int>& from_entrance) {
    std::vector<RoomId> exits;
    for (const RoomId id : floor.sketch.plots.ids()) {
        const bool may_be_exit =
            floor.sketch.plots[floor.exit].is_building ? id == floor.exit : takes_stairs(floor.sketch, id);
        if (id != floor.sketch.entrance && may_be_exit && from_entrance[id] < unreached_plot) {
            exits.push_back(id);
        }
    }
    return exits;
}

int worth_as_entrance(const FloorSketch& floor, RoomId id, int to_exit, bool is_last) {
    return (floor.sketch.exit ? 15 * std::min(to_exit, 4) : 0) + (id == floor.sketch.entrance ? 10 : 0) -
           (is_last && crowds_exit(floor, id, to_exit) ? cost_of_crowding : 0);
}

/// Off the walls of both rooms if it can be, and near the middle of what they share.
Square square_within(Rect one, Rect other, Random& random) {
    const Rect inner = shared_by(grown(one, -1), grown(other, -1));
    Rect shared = is_solid_ground(inner) ? inner : shared_by(one, other);
    for (const Axis axis : {Axis::x, Axis::y}) {
        const Span span = span_of(shared, axis).inset(span_of(shared, axis).length() / 3);
        const int at = random.between(span.first, span.last);
        shared = with_span(shared, axis, {at, at});
    }
    return {shared.x, shared.y};
}

} // namespace

FloorSketch::FloorSketch(Sketch laid_out)
    : sketch(std::move(laid_out)), starts_(sketch.plots.size() + 1), neighbours_(2 * sketch.borders.size()) {
    for (const Link& border : sketch.borders) {
        ++starts_[border.outer.index];
        ++starts_[border.inner.index];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (int index = 0; index < std::ssize(sketch.borders); ++index) {
        const Link& border = sketch.borders[index];
        const bool tight = is_tight(sketch, border);
        neighbours_[--starts_[border.outer.index]] = {index, border.inner, tight};
        neighbours_[--starts_[border.inner.index]] = {index, border.outer, tight};
    }
}

Pool<Room, int> FloorSketch::distances_from(RoomId plot) const {
    Pool<Room, int> distances(sketch.plots.size(), unreached_plot);
    distances[plot] = 0;
    std::vector<RoomId> waiting{plot};
    for (std::size_t index = 0; index < waiting.size(); ++index) {
        const RoomId here = waiting[index];
        for (const Neighbour& next : neighbours(here)) {
            const int distance = distances[here] + (next.is_tight ? cost_of_a_tight_border : 1);
            if (distance < distances[next.plot]) {
                distances[next.plot] = distance;
                waiting.push_back(next.plot);
            }
        }
    }
    return distances;
}

RoomId FloorSketch::remotest(int reach) const {
    const Pool<Room, int> distances = distances_from(sketch.entrance);
    const Square entrance = sketch.plots[sketch.entrance].plot.centre();
    const auto rank = [&](RoomId id) {
        const bool suits = id != sketch.entrance && takes_stairs(sketch, id) && distances[id] < unreached_plot;
        return std::tuple(suits, distances[id] <= reach,
                          8 * distances[id] + steps_between(entrance, sketch.plots[id].plot.centre()));
    };
    RoomId best{0};
    for (const RoomId id : sketch.plots.ids()) {
        best = rank(id) > rank(best) ? id : best;
    }
    return best;
}

void join_floors(FloorSketch& upper, FloorSketch& lower, bool is_last, Random& random) {
    constexpr int enough_exits = 6;
    const Pool<Room, int> from_entrance = upper.distances_from(upper.sketch.entrance);
    const Pool<Room, int> to_exit = lower.distances_from(lower.sketch.exit ? lower.sketch.exit : lower.sketch.entrance);
    const int wished = from_entrance[upper.exit];
    const auto worth_as_exit = [&](RoomId id) {
        return (id == upper.sketch.exit ? 30 : 0) - 40 * std::abs(from_entrance[id] - wished) / std::max(wished, 4);
    };
    std::vector<RoomId> exits = possible_exits(upper, from_entrance);
    std::ranges::stable_sort(exits, std::greater(), worth_as_exit);

    struct Pair {
        int worth = -unreached_plot;
        RoomId exit;
        RoomId entrance;
    } best;
    const RoomId own_entrance = lower.sketch.entrance;
    for (int index = 0; index < std::ssize(exits) && (index < enough_exits || best.worth < -cost_of_crowding / 2);
         ++index) {
        const Rect above = upper.sketch.plots[exits[index]].plot;
        for (const RoomId id : lower.sketch.plots.ids()) {
            const Rect below = lower.sketch.plots[id].plot;
            if (!overlap(above, below) || !takes_stairs(lower.sketch, id) || to_exit[id] == unreached_plot ||
                (id == lower.sketch.exit && (is_last || lower.sketch.plots[id].is_building))) {
                continue;
            }
            const int worth = worth_as_exit(exits[index]) + worth_as_entrance(lower, id, to_exit[id], is_last) +
                              (overlap(grown(above, -1), grown(below, -1)) ? 25 : 0);
            best = worth > best.worth ? Pair{worth, exits[index], id} : best;
        }
    }
    if (!best.exit) {
        upper.stairs_down = upper.sketch.plots[upper.exit].plot.centre();
        lower.stairs_up = lower.sketch.plots[own_entrance].plot.centre();
        return;
    }
    upper.exit = best.exit;
    lower.sketch.entrance = best.entrance;
    lower.sketch.exit = lower.sketch.exit == best.entrance ? RoomId{} : lower.sketch.exit;
    upper.stairs_down = lower.stairs_up =
        square_within(upper.sketch.plots[best.exit].plot, lower.sketch.plots[best.entrance].plot, random);
}

} // namespace lintel::generate
