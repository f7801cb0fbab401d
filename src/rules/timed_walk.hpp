#pragma once

#include "rules/index.hpp"

#include <vector>

/// The walk from a timed door's lever to the door. It is made of careful steps that spend nothing and set off nothing.
/// A door that stays open can be opened beforehand, and costs no time; one that shuts again costs `door_time`.
namespace lintel::rules {

/// To open or shut a door.
inline constexpr Milliseconds door_time = 600;
/// For the player to turn round at the lever, and to find the way.
inline constexpr Milliseconds turning_time = 1500;

/// The most steps that can be walked from the lever into the doorway before a timer ends, with no door on the way.
int most_steps_within(Milliseconds timer, const Pace& pace);

/// The square from which the walk goes through the door.
Approach near_side_of(const Gate& timed);

enum class WalkEnd {
    through, ///< in the doorway, or just past a door on an edge
    beside   ///< on the near side, with the time of one more step to spare
};

/// The squares of the quickest walk that can be made now, from the lever on. Empty if none is in time.
std::vector<Square> timed_walk(const Index& index, GateId timed, WalkEnd end, const Values& values);

struct TimedWalkNeeds {
    Condition needs;
    bool is_partial = false; ///< there were too many walks to try, so one may also be in time when `needs` fails
};

/// When `timed_walk` finds a walk.
TimedWalkNeeds needs_of_timed_walk(const Index& index, GateId timed, WalkEnd end);

} // namespace lintel::rules
