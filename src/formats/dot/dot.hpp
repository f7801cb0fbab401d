#pragma once

#include "base/diagnostic.hpp"
#include "rules/mission.hpp"

#include <string_view>

/// Mission graphs in Graphviz's language, labelled as in the Video Game Level Corpus.
namespace lintel::formats {

bool looks_like_dot(std::string_view text);

/// Throws a `Refusal` for bad syntax. A missing or second start and a missing goal go in `diagnostics`.
rules::Mission read_dot(std::string_view text, Diagnostics& diagnostics);

} // namespace lintel::formats
