#pragma once

#include "generate/plan.hpp"

#include <string_view>

namespace lintel::generate {

/// Turns the plan of one floor into squares: the rooms that no card claimed, the cavern with its lake of `liquid`,
/// the passages and their doors. It sets each room's `bounds` and `focus`, and lays no prize.
void dig(Plan& plan, FloorPlan& floor, std::string_view liquid);

/// Paints terrain, or stands a door or a trigger, on a square of a passage.
void put_barrier(model::Thing barrier, Square at, model::Floor& map);

} // namespace lintel::generate
