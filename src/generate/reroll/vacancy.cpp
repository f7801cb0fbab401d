#include "generate/reroll/vacancy.hpp"

#include "cards/regions.hpp"
#include "generate/span.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

/// The square of a map's edge that an entrance faces. It is off the map if the two are not in line.
Square faced_by(const Vacancy::Entrance& entrance, Rect map) {
    const Direction side = opposite(entrance.inward);
    return on_edge(map, side, axis_along(side) == Axis::x ? entrance.outside.x : entrance.outside.y);
}

} // namespace

Vacancy::Vacancy(const model::Floor& floor, const compile::FloorPlan& plan, const compile::FloorPlan::Room& room)
    : claims_(floor.tiles.width(), floor.tiles.height()) {
    Grid<std::uint8_t> taken(claims_.width(), claims_.height());
    for (const model::Thing& thing : floor.things) {
        if (taken.contains(thing.at)) {
            taken[thing.at] = 1;
        }
    }
    claim_room(floor, plan, room);
    claim_niches(plan, taken);
    bounds_ = cards::bounds_of(squares_);
    find_entrances(floor, plan, taken);
}

void Vacancy::claim_room(const model::Floor& floor, const compile::FloorPlan& plan,
                         const compile::FloorPlan::Room& room) {
    for (int content = 0; content < std::ssize(floor.rooms); ++content) {
        for (const Rect rect : content == room.content ? std::span<const Rect>() : floor.rooms[content].rects) {
            for (const Square square : squares_of(clipped_to(claims_.bounds(), rect))) {
                claims_[square] = Claim::other;
            }
        }
    }
    const auto is_inner_door = [&](Square square) {
        return plan.is_doorway(square) && room.bounds.contains(square) &&
               std::ranges::all_of(all_directions, [&](Direction side) {
                   return !plan.is_open(step(square, side)) || plan.spot(step(square, side)).room == room.number;
               });
    };
    for (const Square square : claims_.squares()) {
        if (plan.spot(square).room == room.number || is_inner_door(square)) {
            claims_[square] = Claim::room;
            squares_.push_back(square);
        } else if (plan.is_open(square)) {
            claims_[square] = Claim::other;
        }
    }
}

/// A niche is too narrow to count as part of the room, but it leads nowhere and holds nothing.
void Vacancy::claim_niches(const compile::FloorPlan& plan, const Grid<std::uint8_t>& taken) {
    Grid<std::uint8_t> seen(claims_.width(), claims_.height());
    const auto is_outside = [&](Square square) { return plan.is_open(square) && !holds(square); };
    const auto is_bare = [&](Square square) { return taken[square] == 0 && plan.spot(square).room == 0; };
    for (const Square square : std::vector(squares_)) {
        for (const Direction side : all_directions) {
            if (const Square next = step(square, side); is_outside(next) && seen[next] == 0) {
                const std::vector<Square> beyond = cards::spread(next, seen, is_outside);
                if (std::ranges::all_of(beyond, is_bare)) {
                    squares_.insert(squares_.end(), beyond.begin(), beyond.end());
                }
            }
        }
    }
    for (const Square square : squares_) {
        claims_[square] = Claim::room;
    }
}

void Vacancy::find_entrances(const model::Floor& floor, const compile::FloorPlan& plan,
                             const Grid<std::uint8_t>& taken) {
    const auto runs_on = [&](Square square, Direction out) {
        const Square next = step(square, out);
        return taken[square] == 0 && floor.tiles[square].terrain == 0 && plan.spot(square).room == 0 &&
               !plan.is_open(step(square, clockwise(out))) && !plan.is_open(step(square, opposite(clockwise(out)))) &&
               plan.is_open(next) && plan.spot(next).room == 0 && claims_[next] == Claim::other &&
               floor.tiles[next].height == floor.tiles[square].height;
    };
    for (const Square square : squares_) {
        for (const Direction out : all_directions) {
            Square outside = step(square, out);
            if (!plan.is_open(outside) || holds(outside)) {
                continue;
            }
            for (; runs_on(outside, out); outside = step(outside, out)) {
                claims_[outside] = Claim::passage;
            }
            entrances_.push_back({square, outside, opposite(out)});
        }
    }
}

/// A wall must stay between a new square and all that is another's, but for the entrances that face it.
bool Vacancy::may_dig(Square square) const {
    if (holds(square)) {
        return true;
    }
    for (const Square near : squares_of(grown(rect_of(square), 1))) {
        const auto faces_it = [&](const Entrance& entrance) {
            const Square ahead = step(near, entrance.inward);
            return entrance.outside == near &&
                   (axis_along(entrance.inward) == Axis::x ? ahead.y == square.y : ahead.x == square.x);
        };
        if (claims_.get(near, Claim::other) == Claim::other && std::ranges::none_of(entrances_, faces_it)) {
            return false;
        }
    }
    return true;
}

bool Vacancy::fits(const cards::Placing& placing, std::span<const Square> anchors) const {
    const cards::Drawing& drawing = *placing.drawing;
    const Rect map = placing.bounds();
    const auto is_met = [&](const Entrance& entrance) {
        const Square end = faced_by(entrance, map);
        const int length = steps_between(entrance.outside, end);
        const auto ends_there = [&](cards::Drawing::Exit exit) {
            return placing(exit.at) == end && placing.orientation(exit.side) == opposite(entrance.inward);
        };
        bool is_clear = map.contains(end) && length > 0 && step(entrance.outside, entrance.inward, length) == end &&
                        std::ranges::any_of(drawing.exits, ends_there);
        for (int steps = 1; is_clear && steps < length; ++steps) {
            const Square square = step(entrance.outside, entrance.inward, steps);
            is_clear = claims_[square] == Claim::passage || may_dig(square);
        }
        return is_clear;
    };
    const auto is_plain = [&](Square anchor) {
        return (drawing.puzzle.empty() && placing(drawing.prize) == anchor) ||
               std::ranges::any_of(drawing.free, [&](Square free) { return placing(free) == anchor; });
    };
    if (!std::ranges::all_of(entrances_, is_met) || !std::ranges::all_of(anchors, is_plain)) {
        return false;
    }
    bool is_clear = true;
    for (const Square square : squares_of(map)) {
        is_clear = is_clear && may_dig(square);
    }
    return is_clear;
}

std::optional<cards::Placing> Vacancy::place(const cards::Drawing& drawing, cards::Orientation orientation,
                                             std::span<const Square> anchors, Rect within) const {
    const Rect map = cards::Placing{&drawing, orientation}.bounds();
    const Rect area = clipped_to(claims_.bounds(), within);
    if (map.width > area.width || map.height > area.height) {
        return std::nullopt;
    }
    const auto offset_of = [&](const cards::Placing& placing) {
        return steps_between(placing.bounds().centre(), bounds_.centre());
    };
    std::optional<cards::Placing> best;
    for (const Square origin : squares_of({area.x, area.y, area.width - map.width + 1, area.height - map.height + 1})) {
        const cards::Placing placing{&drawing, orientation, origin};
        if (overlap(placing.bounds(), bounds_) && (!best || offset_of(placing) < offset_of(*best)) &&
            fits(placing, anchors)) {
            best = placing;
        }
    }
    return best;
}

void Vacancy::make_way_for(const cards::Placing& placing, model::Floor& floor) const {
    const std::uint8_t height = floor.tiles[squares_.front()].height;
    for (const Square square : squares_) {
        floor.tiles[square] = {};
    }
    for (const Entrance& entrance : entrances_) {
        // Passages side by side would count as a room.
        const bool is_wide = std::ranges::any_of(entrances_, [&](const Entrance& other) {
            return other.inward == entrance.inward && steps_between(other.outside, entrance.outside) == 1;
        });
        const Square end = faced_by(entrance, placing.bounds());
        for (Square at = step(entrance.outside, entrance.inward); at != end; at = step(at, entrance.inward)) {
            if (!floor.is_open(at)) {
                floor.tiles[at] = {is_wide ? model::Shape::corridor : model::Shape::floor, height};
            }
        }
    }
    for (const Square square : squares_of(placing.bounds())) {
        floor.tiles[square].height = height;
    }
}

} // namespace lintel::generate
