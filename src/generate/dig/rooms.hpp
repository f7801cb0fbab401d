#pragma once

#include "generate/plan.hpp"

namespace lintel::generate {

/// Chooses a room's `bounds` so that each link meets them, and settles where its links cross their walls.
/// With `fills_plot` it keeps to the outline that a drawn layout gives it.
void place_room(FloorPlan& floor, RoomId room, bool fills_plot, Random& random);

/// Opens the squares of a placed room, in a shape that leaves every threshold open, and chooses its `focus`.
void shape_room(FloorPlan& floor, RoomId room, model::Floor& map, Random& random);

} // namespace lintel::generate
