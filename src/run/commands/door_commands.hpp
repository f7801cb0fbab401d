#pragma once

#include "run/mechanisms/doors.hpp"

namespace lintel::run {

/// Rejects a door that is not there, or is open.
Outcome check_shut(const World& world, Doorside door);
/// Rejects a shut door that `open_door` cannot open.
Outcome check_lock(const World& world, Doorside door);
/// The proof allows for a wedge in a timed door, but not in one that a mechanism shuts in any other way.
bool can_be_wedged(const rules::Gate& gate);

Rejection no_door(Doorside door);
Rejection doorway_occupied();

/// Those of every event about a door, and then `more`.
std::vector<Field> door_fields(std::vector<Field> more = {});

} // namespace lintel::run
