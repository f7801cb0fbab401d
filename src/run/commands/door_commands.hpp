#pragma once

#include "run/mechanisms/doors.hpp"

namespace lintel::run {

/// Rejects a door that is not there, or is open.
Outcome check_shut(const World& world, Doorside door);
/// Rejects a shut door that `open_door` cannot open.
Outcome check_lock(const World& world, Doorside door);

Rejection no_door(Doorside door);
Rejection doorway_occupied();

/// Those of every event about a door, and then `more`.
std::vector<Field> door_fields(std::vector<Field> more = {});

} // namespace lintel::run
