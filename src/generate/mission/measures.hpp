#pragma once

#include "generate/generate.hpp"

#include <array>
#include <string_view>

namespace lintel::generate {

/// How designed a dungeon's order of play is.
struct Measures {
    int either_order = 0;     ///< 1 if two locks that every win needs can be opened in either order
    int returns = 0;          ///< 1 if every win opens a lock with something from a floor below it
    int tool_obstacles = 0;   ///< passages that take the dungeon's tool
    int locks = 0;            ///< that the walkthrough opens
    int locks_seen_first = 0; ///< of those, the ones whose room it enters before it can open them
    int dead_ends = 0;
    int bare_dead_ends = 0; ///< with nothing to take, use or climb
    int stairs = 0;
    int stairs_in_line = 0; ///< with the same x and y on both floors
};

struct Measure {
    std::string_view name;
    int Measures::* value;
};

inline constexpr std::array all_measures{
    Measure{"either_order", &Measures::either_order},         Measure{"returns", &Measures::returns},
    Measure{"tool_obstacles", &Measures::tool_obstacles},     Measure{"locks", &Measures::locks},
    Measure{"locks_seen_first", &Measures::locks_seen_first}, Measure{"dead_ends", &Measures::dead_ends},
    Measure{"bare_dead_ends", &Measures::bare_dead_ends},     Measure{"stairs", &Measures::stairs},
    Measure{"stairs_in_line", &Measures::stairs_in_line}};

/// The first three are of the mission, which the map has been checked against, and are 0 for the user's own floors.
/// The others are of the finished map.
Measures measure(const Generated& dealt, const compile::Catalog& catalog);

} // namespace lintel::generate
