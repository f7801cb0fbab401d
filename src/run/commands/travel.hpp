#pragma once

#include "run/world/world.hpp"

namespace lintel::run {

inline constexpr Milliseconds stairs_time = 1200;

/// Lets the time of a journey pass. False if the game ended before the party could make it.
bool spend_on_journey(World& world, Milliseconds time);

/// Takes the stairs or the chute on the party's square.
Outcome take_stairs(World& world);

} // namespace lintel::run
