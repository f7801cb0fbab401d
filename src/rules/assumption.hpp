#pragma once

#include "base/geometry.hpp"
#include "rules/variables.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::rules {

/// Something that a proof takes on trust.
struct Assumption {
    enum class Kind { fight, bargain, secret_door, lock, stuck, trap, goal, given };

    Kind kind = Kind::given;
    std::string tag;   ///< for programs: "fight:1:4,2", "flag:bridge"
    std::string words; ///< for people, after "It counts on": "winning the fight at floor 1 (4, 2)"

    /// Of any kind but `given`.
    static Assumption at(Kind kind, Place place);
    /// The same in an area of a graph: "fight:great_hall".
    static Assumption in(Kind kind, std::string_view area, std::string_view label);
    /// That a variable is set from outside the dungeon.
    static Assumption given(const Variable& variable) { return {Kind::given, variable.name(), variable.label}; }
};

std::vector<std::string> tags_of(std::span<const Assumption> assumptions);

} // namespace lintel::rules
