#include "base/geometry.hpp"

#include <fmt/format.h>

namespace lintel {

std::string_view name_of(Direction direction) {
    constexpr std::array<std::string_view, 4> names{"north", "east", "south", "west"};
    return names.at(static_cast<std::size_t>(direction));
}

std::optional<Direction> direction_named(std::string_view name) {
    for (const Direction direction : all_directions) {
        if (name_of(direction) == name) {
            return direction;
        }
    }
    return std::nullopt;
}

std::optional<Direction> direction_between(Square from, Square to) {
    for (const Direction direction : all_directions) {
        if (step(from, direction) == to) {
            return direction;
        }
    }
    return std::nullopt;
}

std::string describe(Place place) {
    return fmt::format("floor {} ({}, {})", place.floor, place.square.x, place.square.y);
}

} // namespace lintel
