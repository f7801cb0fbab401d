#pragma once

#include "osrlib/pieces/story.hpp"
#include "rules/rules.hpp"

namespace lintel::osrlib {

/// Adds the story to rules that have their squares and walls: as primitives for the proof, and as `Rules::adventure`
/// for play.
void lower_story(Story story, rules::Rules& rules);

} // namespace lintel::osrlib
