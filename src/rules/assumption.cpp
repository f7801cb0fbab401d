#include "rules/assumption.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lintel::rules {

Assumption Assumption::at(Kind kind, Place place) {
    constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"fight", "winning the fight"},
        {"bargain", "bargaining with the monster"},
        {"secret_door", "finding the secret door"},
        {"lock", "picking the lock"},
        {"stuck", "forcing the door"},
        {"trap", "escaping the trap"},
        {"goal", "a goal"},
    });
    const auto [prefix, phrase] = spellings.at(static_cast<std::size_t>(kind));
    return {kind, fmt::format("{}:{}:{},{}", prefix, place.floor, place.square.x, place.square.y),
            fmt::format("{} at {}", phrase, describe(place))};
}

std::vector<std::string> tags_of(std::span<const Assumption> assumptions) {
    std::vector<std::string> tags(assumptions.size());
    std::ranges::transform(assumptions, tags.begin(), &Assumption::tag);
    return tags;
}

} // namespace lintel::rules
