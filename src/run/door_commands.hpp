#pragma once

#include "run/doors.hpp"

namespace lintel::run {

/// The latch that the party could work by hand or by word from this side, or null. One that costs nothing comes first.
const rules::Latch* usable_latch(const World& world, rules::GateId gate, Direction toward);

Rejection doorway_occupied();

} // namespace lintel::run
