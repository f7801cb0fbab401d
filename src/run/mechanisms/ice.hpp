#pragma once

#include "run/world/world.hpp"

/// Ice outside a puzzle. A slide takes time, and until it ends the party can do nothing else.
namespace lintel::run {

/// For a party that has just come onto ice in this direction.
void slide(World& world, Direction toward);
/// Lets time pass until the party is at rest.
void finish_slide(World& world);

} // namespace lintel::run
