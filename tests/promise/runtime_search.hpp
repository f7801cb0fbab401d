#pragma once

#include "rules/rules.hpp"
#include "run/wire/wire.hpp"

#include <optional>
#include <string>
#include <vector>

namespace lintel::promise {

struct Searched {
    int states = 0;
    /// The commands that lead to a state whose hint is `lost`, if there is one.
    std::optional<std::vector<std::string>> losing_play;
};

/// Gives every command that a player has, in every state of the real runtime that they lead to. Two states count as one
/// if they differ only in the clock, by under two seconds of a timer or a breath, in a position within a square, in
/// where a monster is that is out of reach, or in whether a door is open that opens for nothing.
/// Play that takes harm from a hazard is not followed. The party may lose any fight, and is then revived.
/// With `strides` it moves just over each edge, and otherwise from centre to centre.
Searched search_runtime(const rules::Rules& rules, std::vector<run::Extension> extensions, bool strides);

} // namespace lintel::promise
