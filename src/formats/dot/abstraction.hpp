#pragma once

#include "formats/dot/mission.hpp"
#include "rules/rules.hpp"

#include <string>
#include <vector>

namespace lintel::formats::dot {

struct Abstraction {
    Mission mission;
    std::vector<std::string> switches; ///< what S1, S2 and so on stand for
};

/// A dungeon without its squares.
Abstraction abstract(const rules::Rules& rules, Diagnostics& losses);

} // namespace lintel::formats::dot
