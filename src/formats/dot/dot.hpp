#pragma once

#include "base/diagnostic.hpp"
#include "formats/dot/mission.hpp"
#include "rules/rules.hpp"

#include <string>
#include <string_view>

/// Mission graphs in Graphviz's language, labelled as in the Video Game Level Corpus.
namespace lintel::formats {

bool looks_like_dot(std::string_view text);

/// Throws a `Refusal` for bad syntax. A missing or second start and a missing goal go in `diagnostics`.
Mission read_dot(std::string_view text, Diagnostics& diagnostics);

std::string write_dot(const Mission& mission);

/// The dungeon's mission graph. What its labels cannot say, and so might change the verdict, is said in `losses`.
std::string write_dot(const rules::Rules& rules, Diagnostics& losses);

} // namespace lintel::formats
