#include "generate/dig/rooms.hpp"
#include "generate/span.hpp"

#include <algorithm>
#include <array>

namespace lintel::generate {
namespace {

/// A room is a rectangle less some of its corners, and perhaps less some pillars.
struct RoomShape {
    enum class Cut : std::uint8_t { square, slant, round };
    enum class Inside : std::uint8_t { clear, colonnade, core };

    Cut cut = Cut::square;
    unsigned corners = 0; ///< a bit for each of north-west, north-east, south-west and south-east
    int cut_width = 0;
    int cut_height = 0;
    Inside inside = Inside::clear;

    bool is_open(Rect bounds, Square square) const {
        const int left = square.x - bounds.x;
        const int top = square.y - bounds.y;
        const int right = bounds.width - 1 - left;
        const int bottom = bounds.height - 1 - top;
        return !is_cut(1U, left, top) && !is_cut(2U, right, top) && !is_cut(4U, left, bottom) &&
               !is_cut(8U, right, bottom) && !is_pillar(bounds, std::min(left, right), std::min(top, bottom));
    }

private:
    bool is_cut(unsigned corner, int x, int y) const {
        if ((corners & corner) == 0 || x >= cut_width || y >= cut_height) {
            return false;
        }
        return cut == Cut::square || (cut == Cut::slant ? x + y < cut_width : (x + 1) * (y + 1) <= cut_width);
    }

    /// Each aisle is two squares wide, so that all of it counts as room.
    bool is_pillar(Rect bounds, int x, int y) const {
        if (inside == Inside::core) {
            return x >= 3 && y >= 3;
        }
        const auto in_row = [](int at, int length) {
            return at % 3 == 2 && (2 * at + 3 < length || 2 * at + 1 == length);
        };
        const bool is_wide = bounds.width > bounds.height;
        const int row = std::min(bounds.width, bounds.height) == 7 ? 3 : 2; // seven has room for one row only
        return inside == Inside::colonnade &&
               (is_wide ? y == row && in_row(x, bounds.width) : x == row && in_row(y, bounds.height));
    }
};

constexpr unsigned all_corners = 15U;

constexpr unsigned corners_on(Direction side) {
    return std::array{3U, 10U, 12U, 5U}.at(static_cast<std::size_t>(side));
}

/// Too large to look right with nothing in it.
bool is_grand(Rect bounds) {
    const int shorter = std::min(bounds.width, bounds.height);
    return shorter >= 8 || (shorter != 6 && std::max(bounds.width, bounds.height) >= 11);
}

/// One draw of a shape that suits the size. Every arm that it leaves is three squares wide or more.
RoomShape draw_shape(Rect bounds, Direction back, Random& random) {
    using Cut = RoomShape::Cut;
    using Inside = RoomShape::Inside;
    const int shorter = std::min(bounds.width, bounds.height);
    const int deepest = (shorter - 3) / 2;
    const bool is_long = std::max(bounds.width, bounds.height) >= 15;
    const bool is_vast = shorter >= 9 && area_of(bounds) >= 120; // an ell or a tee would leave a bare expanse
    enum Style : std::uint8_t { plain, octagon, round, cross, apse, tee, ell, colonnade, cloister };
    const std::array weights{is_grand(bounds) ? 0 : 6,
                             3,
                             shorter >= 7 ? 4 : 0,
                             3,
                             3,
                             is_vast ? 0 : 2,
                             shorter >= 6 && !is_vast ? 2 : 0,
                             is_grand(bounds) ? (is_long ? 40 : 8) : 0,
                             shorter >= 9 ? 2 : 0};
    const auto style = static_cast<Style>(random.weighted(weights));
    const int some = random.between(1, deepest);
    switch (style) {
    case octagon:
        return {Cut::slant, all_corners, some, some};
    case round:
        return {shorter >= 11 ? Cut::round : Cut::slant, all_corners, shorter >= 11 ? deepest - 1 : 2,
                shorter >= 11 ? deepest - 1 : 2};
    case cross:
        return {Cut::square, all_corners, std::max(1, (bounds.width - 1) / 3), std::max(1, (bounds.height - 1) / 3)};
    case apse:
        return {Cut::slant, corners_on(back), deepest, deepest};
    case tee:
        return {Cut::square, corners_on(back), deepest, some};
    case ell:
        return {Cut::square, 1U << static_cast<unsigned>(random.below(4)), bounds.width / 2, bounds.height / 2};
    case colonnade:
        return {.inside = Inside::colonnade};
    case cloister:
        return {Cut::slant, all_corners, 1, 1, Inside::core};
    case plain:
        break;
    }
    return {};
}

RoomShape choose_shape(const FloorPlan& floor, RoomId id, Random& random) {
    const Room& room = floor.rooms[id];
    if (std::min(room.bounds.width, room.bounds.height) < 5 || room.is_building) {
        return {};
    }
    const Direction back =
        room.links.empty() ? Direction::north : opposite(floor.links[room.links.front()].side_of(id));
    const auto leaves_ways_open = [&](const RoomShape& shape) {
        const Span breadth = breadth_of(floor.door_width);
        const auto leaves_doorway = [&](LinkId link) {
            const Link& way = floor.links[link];
            return shape.is_open(room.bounds, on_edge(room.bounds, way.side_of(id), way.first + breadth.first)) &&
                   shape.is_open(room.bounds, on_edge(room.bounds, way.side_of(id), way.first + breadth.last));
        };
        return std::ranges::all_of(room.links, leaves_doorway) &&
               (!room.stairs || shape.is_open(room.bounds, room.stairs->at));
    };
    for (int tries = 0; tries < 3; ++tries) {
        const RoomShape shape = draw_shape(room.bounds, back, random);
        if (leaves_ways_open(shape) && (shape.inside != RoomShape::Inside::core || !room.prize)) {
            return shape;
        }
    }
    const RoomShape colonnade{.inside = RoomShape::Inside::colonnade};
    return is_grand(room.bounds) && leaves_ways_open(colonnade) ? colonnade : RoomShape{};
}

/// In a dead end, toward the back; elsewhere the middle. Never in a doorway.
Square choose_focus(const FloorPlan& floor, RoomId id, const model::Floor& map) {
    const Room& room = floor.rooms[id];
    if (room.stairs) {
        return room.stairs->at;
    }
    Square wish = room.bounds.centre();
    if (room.links.size() == 1) {
        const Direction back = opposite(floor.links[room.links.front()].side_of(id));
        const int depth = span_of(room.bounds, across(axis_along(back))).length();
        const Square end = on_edge(room.bounds, back, span_of(room.bounds, axis_along(back)).middle());
        wish = step(end, opposite(back), depth >= 5 ? 1 : 0);
    }
    const auto is_fit = [&](Square square) {
        return map.tiles[square].is_open() &&
               std::ranges::none_of(room.links, [&](LinkId link) { return threshold(floor, id, link) == square; });
    };
    if (is_fit(wish)) {
        return wish;
    }
    std::optional<Square> best;
    for (const Square square : squares_of(room.bounds)) {
        if ((!best || steps_between(square, wish) < steps_between(*best, wish)) && is_fit(square)) {
            best = square;
        }
    }
    return best.value_or(wish);
}

} // namespace

void shape_room(FloorPlan& floor, RoomId room, model::Floor& map, Random& random) {
    const RoomShape shape = choose_shape(floor, room, random);
    const Rect bounds = floor.rooms[room].bounds;
    for (const Square square : squares_of(bounds)) {
        if (shape.is_open(bounds, square)) {
            map.tiles[square].shape = model::Shape::floor;
        }
    }
    floor.rooms[room].focus = choose_focus(floor, room, map);
}

} // namespace lintel::generate
