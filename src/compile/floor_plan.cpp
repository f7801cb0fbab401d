#include "compile/floor_plan.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::compile {
namespace {

using Spots = Grid<FloorPlan::Spot>;

// Until rooms are numbered, a square's `room` holds a mark: `in_block` if it lies in a two-by-two block of floor, a
// `drawn_mark` if it lies in the `rects` of a `[[floor.room]]`, and otherwise 0.
constexpr int in_block = -1;

constexpr int drawn_mark(int content) {
    return -2 - content;
}

void mark_plan_edge(Spots& spots, Square at, Direction side, std::uint8_t FloorPlan::Spot::* edges) {
    if (spots.contains(at)) {
        spots[at].*edges |= rules::side_bit(side);
    }
    if (const Square beyond = step(at, side); spots.contains(beyond)) {
        spots[beyond].*edges |= rules::side_bit(opposite(side));
    }
}

/// Sets `open`, and marks each square that lies in a two-by-two block of floor.
void mark_open_squares(const model::Floor& floor, Spots& spots) {
    const std::size_t width = spots.width();
    const auto tiles = floor.tiles.cells();
    const auto cells = spots.cells();
    const auto fits = [&](std::size_t at) { return tiles[at].shape == model::Shape::floor && !cells[at].doorway; };
    for (std::size_t row = 0; row < cells.size(); row += width) {
        bool left_fits = false;
        for (std::size_t at = row; at < row + width; ++at) {
            if (!tiles[at].is_open()) {
                left_fits = false;
                continue;
            }
            cells[at].open = true;
            const bool column_fits = fits(at) && row > 0 && fits(at - width);
            if (column_fits && left_fits) {
                cells[at].room = cells[at - 1].room = cells[at - width].room = cells[at - width - 1].room = in_block;
            }
            left_fits = column_fits;
        }
    }
}

Rect clipped(Rect rect, Rect bounds) {
    const auto end = [](int start, int length, int limit) {
        return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{start} + length, 0, limit));
    };
    const int left = std::clamp(rect.x, 0, bounds.width);
    const int top = std::clamp(rect.y, 0, bounds.height);
    return {left, top, end(rect.x, rect.width, bounds.width) - left, end(rect.y, rect.height, bounds.height) - top};
}

/// Where rects overlap, the first keeps the square.
void mark_drawn_rooms(const model::Floor& floor, Spots& spots) {
    if (std::ranges::all_of(floor.rooms, [](const model::RoomContent& room) { return room.rects.empty(); })) {
        return;
    }
    // How far right to jump from each square to one that no rect has covered, so that none is looked at twice.
    Grid<std::uint16_t> jumps(spots.width() + 1, spots.height());
    const auto uncovered = [&](Square square) {
        while (jumps[square] != 0) {
            jumps[square] += jumps[step(square, Direction::east, jumps[square])];
            square.x += jumps[square];
        }
        return square;
    };
    for (int content = 0; content < std::ssize(floor.rooms); ++content) {
        for (const Rect drawn : floor.rooms[content].rects) {
            const Rect rect = clipped(drawn, spots.bounds());
            for (int y = rect.y; y < rect.y + rect.height; ++y) {
                for (Square at = uncovered({rect.x, y}); at.x < rect.x + rect.width; at = uncovered(at)) {
                    jumps[at] = 1;
                    spots[at].room = spots[at].open && !spots[at].doorway ? drawn_mark(content) : 0;
                }
            }
        }
    }
}

/// Adds the squares of a row from `first` to the column `last`.
void annex(FloorPlan::Room& room, Square first, int last) {
    Rect& bounds = room.bounds;
    const int right = std::max(bounds.x + bounds.width, last + 1);
    const int bottom = std::max(bounds.y + bounds.height, first.y + 1);
    bounds.x = std::min(bounds.x, first.x);
    bounds.width = right - bounds.x;
    bounds.height = bottom - bounds.y;
    room.squares += last - first.x + 1;
}

bool is_parted(FloorPlan::Spot spot, Direction side) {
    return ((spot.walls | spot.door_edges) & rules::side_bit(side)) != 0;
}

/// Squares side by side in one row that belong to one room.
struct Stretch {
    Square first;
    int last = 0;
    int mark = 0;
    int joins = 0; ///< an earlier stretch of the same block room, or else itself
};

int earliest_joined(std::vector<Stretch>& stretches, int index) {
    while (stretches[index].joins != index) {
        index = stretches[index].joins = stretches[stretches[index].joins].joins;
    }
    return index;
}

/// Joins the last stretch to those of the row before that it opens onto.
void join_to_north(const Spots& spots, std::vector<Stretch>& stretches) {
    const int own = static_cast<int>(stretches.size()) - 1;
    const Stretch stretch = stretches[own];
    if (stretch.first.y == 0) {
        return;
    }
    int met = 0;
    for (const FloorPlan::Spot& spot :
         std::span(&spots[step(stretch.first, Direction::north)], stretch.last - stretch.first.x + 1)) {
        const int north = spot.room;
        if (north != met && north > 0 && stretches[north - 1].mark == in_block && !is_parted(spot, Direction::south)) {
            met = north;
            const int one = earliest_joined(stretches, north - 1);
            const int other = earliest_joined(stretches, own);
            stretches[std::max(one, other)].joins = std::min(one, other);
        }
    }
}

/// In reading order. Each square's `room` becomes the number of its stretch, from 1.
std::vector<Stretch> find_stretches(Spots& spots) {
    std::vector<Stretch> stretches;
    stretches.reserve(spots.cells().size() / 8);
    for (int y = 0; y < spots.height(); ++y) {
        const auto row = spots.cells().subspan(static_cast<std::size_t>(y) * spots.width(), spots.width());
        for (int x = 0; x < std::ssize(row); ++x) {
            const int mark = row[x].room;
            if (mark == 0) {
                continue;
            }
            const int index = static_cast<int>(stretches.size());
            const Square first{x, y};
            for (row[x].room = index + 1;
                 x + 1 < std::ssize(row) && row[x + 1].room == mark && !is_parted(row[x], Direction::east);) {
                row[++x].room = index + 1;
            }
            stretches.push_back({first, x, mark, index});
            if (mark == in_block) {
                join_to_north(spots, stretches);
            }
        }
    }
    return stretches;
}

} // namespace

FloorPlan::FloorPlan(const model::Floor& floor, const Catalog& catalog)
    : spots_(floor.tiles.width(), floor.tiles.height()) {
    mark_barriers(floor, catalog);
    mark_open_squares(floor, spots_);
    mark_drawn_rooms(floor, spots_);
    find_rooms(floor);
    apply_chosen_numbers(floor);
}

void FloorPlan::mark_barriers(const model::Floor& floor, const Catalog& catalog) {
    for (const model::Thing& thing : floor.things) {
        const Piece* piece = catalog.find(thing.piece);
        if (piece == nullptr || !Rect{-1, -1, spots_.width() + 2, spots_.height() + 2}.contains(thing.at)) {
            continue;
        }
        if (piece->layer == Layer::edge && thing.side) {
            mark_plan_edge(spots_, thing.at, *thing.side, &Spot::walls);
        } else if (piece->layer == Layer::square_or_edge && thing.side) {
            mark_plan_edge(spots_, thing.at, *thing.side, &Spot::door_edges);
        } else if (piece->layer == Layer::square_or_edge && floor.is_open(thing.at)) {
            spots_[thing.at].doorway = true;
        }
    }
}

void FloorPlan::find_rooms(const model::Floor& floor) {
    const auto found = [&](Square first, int content) -> Room& {
        const int number = static_cast<int>(rooms_.size()) + 1;
        return rooms_.emplace_back(Room{number, first, {first.x, first.y, 1, 1}, 0, content});
    };
    std::vector<int> drawn_numbers(floor.rooms.size());
    const std::vector<Stretch> stretches = find_stretches(spots_);
    for (int index = 0; index < std::ssize(stretches); ++index) {
        const Stretch stretch = stretches[index];
        int number = 0;
        if (stretch.mark != in_block) {
            const int content = drawn_mark(stretch.mark); // applied twice, it gives the index back
            number = drawn_numbers[content] != 0 ? drawn_numbers[content] : found(stretch.first, content).number;
            drawn_numbers[content] = number;
        } else {
            number =
                stretch.joins == index ? found(stretch.first, -1).number : spots_[stretches[stretch.joins].first].room;
        }
        for (Spot& spot : std::span(&spots_[stretch.first], stretch.last - stretch.first.x + 1)) {
            spot.room = number;
        }
        annex(rooms_[number - 1], stretch.first, stretch.last);
    }
    for (int content = 0; content < std::ssize(floor.rooms); ++content) {
        const model::RoomContent& said = floor.rooms[content];
        const int number = said.at && said.rects.empty() ? spot(*said.at).room : 0;
        if (number > 0 && rooms_[number - 1].content < 0) {
            rooms_[number - 1].content = content;
        }
    }
}

/// The rooms with no number of their own take those that are left, in reading order.
void FloorPlan::apply_chosen_numbers(const model::Floor& floor) {
    if (std::ranges::none_of(floor.rooms, [](const model::RoomContent& room) { return room.number.has_value(); })) {
        return;
    }
    std::vector<int> renumbered(rooms_.size() + 1);
    std::vector<std::uint8_t> taken(rooms_.size() + 1);
    for (const Room& room : rooms_) {
        const int chosen = room.content < 0 ? 0 : floor.rooms[room.content].number.value_or(0);
        if (chosen >= 1 && chosen <= std::ssize(rooms_) && taken[chosen] == 0) {
            taken[chosen] = 1;
            renumbered[room.number] = chosen;
        }
    }
    int next = 1;
    for (Room& room : rooms_) {
        for (; renumbered[room.number] == 0; ++next) {
            renumbered[room.number] = taken[next] == 0 ? next : 0;
        }
        room.number = renumbered[room.number];
    }
    std::ranges::sort(rooms_, {}, &Room::number);
    for (Spot& spot : spots_.cells()) {
        spot.room = renumbered[spot.room];
    }
}

std::optional<Direction> FloorPlan::frame_of(Square square) const {
    for (const Direction way : {Direction::north, Direction::west}) {
        const Direction beside = clockwise(way);
        if (is_open(step(square, way)) && is_open(step(square, opposite(way))) && !is_open(step(square, beside)) &&
            !is_open(step(square, opposite(beside)))) {
            return way;
        }
    }
    return std::nullopt;
}

/// For a line of sight that passes exactly through a corner of `from`. Rock or a thin wall on either way round the
/// corner blocks it. Doors block it only if both ways have one.
bool FloorPlan::sees_past_corner(Square from, Direction across, Direction along) const {
    const auto is_clear = [&](Direction first, Direction second) {
        return adjoins(from, first) && adjoins(step(from, first), second);
    };
    const auto has_door = [&](Direction first, Direction second) {
        const Square between = step(from, first);
        return has_door_on_edge(from, first) || is_doorway(between) || has_door_on_edge(between, second);
    };
    return is_clear(across, along) && is_clear(along, across) && !(has_door(across, along) && has_door(along, across));
}

bool FloorPlan::sees(Square from, Square to) const {
    if (!is_open(from) || !is_open(to)) {
        return false;
    }
    const Direction across = to.x > from.x ? Direction::east : Direction::west;
    const Direction along = to.y > from.y ? Direction::south : Direction::north;
    const int width = std::abs(to.x - from.x);
    const int height = std::abs(to.y - from.y);
    for (Square at = from; at != to;) {
        if (at != from && is_doorway(at)) {
            return false;
        }
        // The line leaves this square east or west if `lead` is negative, and north or south if it is positive.
        const int lead = (2 * std::abs(at.x - from.x) + 1) * height - (2 * std::abs(at.y - from.y) + 1) * width;
        const Direction way = lead < 0 ? across : along;
        if (lead == 0 ? !sees_past_corner(at, across, along) : !adjoins(at, way) || has_door_on_edge(at, way)) {
            return false;
        }
        at = step(lead == 0 ? step(at, across) : at, way);
    }
    return true;
}

std::optional<Square> FloorPlan::blind_approach(Square trap) const {
    for (const Direction out : all_directions) {
        if (!adjoins(trap, out)) {
            continue;
        }
        const Square beside = step(trap, out);
        bool leads_on = false;
        bool seen = false;
        for (const Direction onward : all_directions) {
            if (onward != opposite(out) && adjoins(beside, onward)) {
                leads_on = true;
                seen = seen || sees(step(beside, onward), trap);
            }
        }
        if (leads_on && !seen) {
            return beside;
        }
    }
    return std::nullopt;
}

} // namespace lintel::compile
