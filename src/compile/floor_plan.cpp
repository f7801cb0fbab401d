#include "compile/floor_plan.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::compile {
namespace {

using Spots = Grid<FloorPlan::Spot>;

// Until rooms are numbered, a square's `room` is 0, this, or the `drawn_mark` of the content whose rects hold it.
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

void mark_blocks(const model::Floor& floor, Spots& spots) {
    const std::size_t width = spots.width();
    const auto tiles = floor.tiles.cells();
    const auto cells = spots.cells();
    const auto fits = [&](std::size_t at) { return tiles[at].shape == model::Shape::floor && !cells[at].doorway; };
    for (std::size_t row = width; row < cells.size(); row += width) {
        bool left_fits = false;
        for (std::size_t at = row; at < row + width; ++at) {
            const bool column_fits = fits(at) && fits(at - width);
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

void annex(FloorPlan::Room& room, Square square) {
    Rect& bounds = room.bounds;
    const int right = std::max(bounds.x + bounds.width, square.x + 1);
    const int bottom = std::max(bounds.y + bounds.height, square.y + 1);
    bounds.x = std::min(bounds.x, square.x);
    bounds.width = right - bounds.x;
    bounds.height = bottom - bounds.y;
    ++room.squares;
}

/// Numbers the room a row at a time. `seeds` is lent, and left empty.
void flood_room(Spots& spots, FloorPlan::Room& room, std::vector<Square>& seeds) {
    const auto leads_on = [&](Square from, Direction side) {
        const Square next = step(from, side);
        return ((spots[from].walls | spots[from].door_edges) & rules::side_bit(side)) == 0 && spots.contains(next) &&
               spots[next].room == in_block;
    };
    seeds.push_back(room.first);
    while (!seeds.empty()) {
        Square at = seeds.back();
        seeds.pop_back();
        if (spots[at].room != in_block) {
            continue;
        }
        while (leads_on(at, Direction::west)) {
            --at.x;
        }
        for (bool more = true; more; ++at.x) {
            spots[at].room = room.number;
            annex(room, at);
            if (leads_on(at, Direction::north)) {
                seeds.push_back(step(at, Direction::north));
            }
            if (leads_on(at, Direction::south)) {
                seeds.push_back(step(at, Direction::south));
            }
            more = leads_on(at, Direction::east);
        }
    }
}

} // namespace

FloorPlan::FloorPlan(const model::Floor& floor, const Catalog& catalog)
    : spots_(floor.tiles.width(), floor.tiles.height()) {
    std::ranges::transform(floor.tiles.cells(), spots_.cells().begin(),
                           [](model::Tile tile) { return Spot{.open = tile.is_open()}; });
    mark_barriers(floor, catalog);
    mark_blocks(floor, spots_);
    mark_drawn_rooms(floor, spots_);
    find_rooms(floor);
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
        } else if (piece->layer == Layer::square_or_edge && is_open(thing.at)) {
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
    std::vector<Square> seeds;
    for (const Square square : spots_.squares()) {
        std::int32_t& mark = spots_[square].room;
        if (mark == in_block) {
            flood_room(spots_, found(square, -1), seeds);
        } else if (mark < 0) {
            const int content = drawn_mark(mark); // it is its own inverse
            if (drawn_numbers[content] == 0) {
                drawn_numbers[content] = found(square, content).number;
            }
            mark = drawn_numbers[content];
            annex(rooms_[mark - 1], square);
        }
    }
    for (int content = 0; content < std::ssize(floor.rooms); ++content) {
        const model::RoomContent& said = floor.rooms[content];
        const int number = said.at && said.rects.empty() ? spot(*said.at).room : 0;
        if (number > 0 && rooms_[number - 1].content < 0) {
            rooms_[number - 1].content = content;
        }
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

/// The line runs through the very corner of `from`. It touches all that meets there, but a door that it only touches
/// is not crossed.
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
        // Below 0, the line leaves this square by a side; above, by its top or bottom.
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
