#pragma once

#include "generate/plan.hpp"

namespace lintel::generate {

/// How much of its plot a room takes: any share, enough to keep a drawn layout's outline, or all of a screen.
enum class Filling : std::uint8_t { any, outline, whole };

/// Chooses a room's `bounds` so that each link meets them, and settles where its links cross their walls.
void place_room(FloorPlan& floor, RoomId room, Filling filling, Random& random);

/// Opens the squares of a placed room, in a shape that leaves every threshold open, and chooses its `focus`.
void shape_room(FloorPlan& floor, RoomId room, model::Floor& map, Random& random);

} // namespace lintel::generate
