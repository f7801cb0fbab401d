#pragma once

#include "run/world.hpp"

namespace lintel::run {

/// The adventure's transition from the party's square: the passage on that side, or with no side the stairs.
const rules::Adventure::Transition* transition_here(const World& world, std::optional<Direction> side);
Outcome take_transition(World& world, const rules::Adventure::Transition& transition);

/// Takes the stairs or the chute on the party's square.
Outcome take_stairs(World& world);

} // namespace lintel::run
