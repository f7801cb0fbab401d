#pragma once

#include "generate/names.hpp"
#include "generate/plan.hpp"

#include <optional>

namespace lintel::generate {

/// Step 3: cuts each floor's tree into zones, puts a lock on each cut, and gives rooms their uses and prizes.
///
/// The zones are taken in an order, the exit's branch last, and each one's key lies in an earlier zone, so the dungeon
/// can be won. A small key lies on the way to its own door. Whoever stands at such a door has therefore been able to
/// fetch a key for it, whichever others they have opened, and no order of spending strands them.
void lock(Plan& plan, const std::optional<model::Thing>& tool, Ids& ids);

} // namespace lintel::generate
