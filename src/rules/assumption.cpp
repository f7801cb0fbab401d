#include "rules/assumption.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lintel::rules {
namespace {

/// The start of its tag, and its words.
std::pair<std::string_view, std::string_view> spelling_of(Assumption::Kind kind) {
    constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"fight", "winning the fight"},
        {"bargain", "bargaining with the monster"},
        {"secret_door", "finding the secret door"},
        {"lock", "picking the lock"},
        {"stuck", "forcing the door"},
        {"trap", "escaping the trap"},
        {"goal", "a goal"},
    });
    return spellings.at(static_cast<std::size_t>(kind));
}

} // namespace

Assumption Assumption::in(Kind kind, std::string_view area, std::string_view label) {
    const auto [prefix, phrase] = spelling_of(kind);
    return {kind, fmt::format("{}:{}", prefix, area), fmt::format("{} in {}", phrase, label)};
}

Assumption Assumption::at(Kind kind, Place place) {
    const auto [prefix, phrase] = spelling_of(kind);
    return {kind, fmt::format("{}:{}:{},{}", prefix, place.floor, place.square.x, place.square.y),
            fmt::format("{} at {}", phrase, describe(place))};
}

std::vector<std::string> tags_of(std::span<const Assumption> assumptions) {
    std::vector<std::string> tags(assumptions.size());
    std::ranges::transform(assumptions, tags.begin(), &Assumption::tag);
    return tags;
}

} // namespace lintel::rules
