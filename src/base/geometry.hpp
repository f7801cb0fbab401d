#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lintel {

enum class Direction : std::uint8_t { north, east, south, west };

inline constexpr std::array all_directions{Direction::north, Direction::east, Direction::south, Direction::west};

constexpr Direction opposite(Direction direction) {
    return static_cast<Direction>((static_cast<int>(direction) + 2) % 4);
}

constexpr Direction clockwise(Direction direction) {
    return static_cast<Direction>((static_cast<int>(direction) + 1) % 4);
}

std::string_view name_of(Direction direction);
std::optional<Direction> direction_named(std::string_view name);

/// `x` counts right and `y` down, from 0. Squares sort in reading order.
struct Square {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Square, Square) = default;
    friend constexpr std::strong_ordering operator<=>(Square left, Square right) {
        return left.y != right.y ? left.y <=> right.y : left.x <=> right.x;
    }
};

/// By `Direction`.
inline constexpr std::array<Square, 4> step_offsets{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

constexpr Square step(Square from, Direction direction, int count = 1) {
    const Square offset = step_offsets[static_cast<std::size_t>(direction)];
    return {from.x + count * offset.x, from.y + count * offset.y};
}

/// The fewest steps between two squares with nothing in the way.
constexpr int steps_between(Square from, Square to) {
    return (from.x < to.x ? to.x - from.x : from.x - to.x) + (from.y < to.y ? to.y - from.y : from.y - to.y);
}

/// Whether neighbours whose heights differ by so much are too steep to walk between.
constexpr bool is_cliff(int rise) {
    return rise > 1 || rise < -1;
}

/// The way from a square to its neighbour, if they are neighbours.
std::optional<Direction> direction_between(Square from, Square to);

/// A square of a dungeon. Floors count from 1, in the code as on the sheet.
struct Place {
    int floor = 1;
    Square square;

    friend constexpr auto operator<=>(const Place&, const Place&) = default;
};

constexpr Place step(Place from, Direction direction) {
    return {from.floor, step(from.square, direction)};
}

/// "floor 2 (4, 7)"
std::string describe(Place place);

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    constexpr bool contains(Square square) const {
        return square.x >= x && square.y >= y && square.x - x < width && square.y - y < height;
    }
    constexpr Square centre() const { return {x + width / 2, y + height / 2}; }

    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

} // namespace lintel
