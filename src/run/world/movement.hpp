#pragma once

#include "rules/barriers.hpp"
#include "run/world/world.hpp"

namespace lintel::run {

Point centre_of(const rules::Pace& pace, Square square);
int speed_of(const rules::Pace& pace, Gait gait);
/// From one square's centre to the next.
Milliseconds step_time(const rules::Pace& pace, Gait gait);

/// Whether the party's powers, lent ones included, meet a condition such as `Hazard::safe`.
bool has_power(const World& world, const rules::Condition& condition);
/// The same, but a loan counts only if it lasts that long.
bool keeps_power(const World& world, const rules::Condition& condition, Milliseconds until);
/// Whether the party can stand there unharmed.
bool is_safe(const World& world, Place place);
/// The hazard that keeps the party out of a square, or null.
const rules::Hazard* barrier_at(const World& world, Place place);
/// Whether a barrier stops the party now. Unlike the careful party it waits for doors, and may walk into harm.
/// One whose toll it can pay does not.
bool stops_party(const World& world, const rules::Barrier& barrier);
/// Whether the party could take this step now: no barrier stops it, unless a subsystem rules otherwise.
bool can_step(const World& world, Place from, Direction direction);

/// Takes the party to the centre of the next square, as time passes. False if the way was barred when it got to the
/// edge, in which case it has walked back.
bool walk(World& world, Direction direction, Gait gait);

/// Moves the party along a vector of two whole numbers, each at most a million, sliding on what bars the way.
void stride(World& world, Point toward, Gait gait, Milliseconds duration);
/// Makes a step or a leap that the caller has judged, and starts a slide if that ends on ice.
void come_onto(World& world, const rules::Move& move);
/// Moves the party at once to a point on its floor, with the effects of a step if that is on another square.
void jump(World& world, Square square, Point position);

} // namespace lintel::run
