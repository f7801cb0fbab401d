#pragma once

#include "base/word_filter.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// The prose that cards hold, from which the generator writes a dungeon's adventure.
namespace lintel::cards {

enum class Topic : std::uint8_t {
    holders,
    wants,
    throughout,
    hooks,
    rumours,
    wandering,
    doing,
    rooms,
    details,
    keys,
    levers,
    secrets,
    doors,
    chests
};

inline constexpr std::array<std::string_view, 14> topic_names{
    "holders", "wants",   "throughout", "hooks",  "rumours", "wandering", "doing",
    "rooms",   "details", "keys",       "levers", "secrets", "doors",     "chests"};

/// What may stand between braces. A line is dealt only where each of its blanks has a value.
inline constexpr auto blank_names = std::to_array<std::string_view>(
    {"dungeon",    "builders",  "prize", "boss",          "monsters",  "tool",        "guardian",    "trader",
     "key",        "key_room",  "lever", "lever_room",    "password",  "secret_room", "secret_clue", "secret_catch",
     "trap",       "trap_room", "power", "fountain_room", "rest_room", "hoard_room",  "lair_room",   "lair_monsters",
     "empty_room", "liquid",    "block", "blocks",        "ornament",  "ornaments"});

struct Line {
    Topic topic = Topic::details;
    std::string name; ///< of a room, a key or a lever
    std::string text; ///< for a secret door, its clue
    std::string more; ///< a rumour's `truth`, or a secret door's `catch`
    bool is_false = false;
    std::vector<std::string> with;    ///< words that must all be true of its room
    std::vector<std::string> without; ///< and words that none may be
    std::vector<std::string> blanks;  ///< of all its texts
    WordFilter with_filter;           ///< of `with`
};

} // namespace lintel::cards
