#pragma once

#include "generate/plan.hpp"

#include <vector>

namespace lintel::generate {

/// Opens some of the borders that the mission did not use as loops and shortcuts that bypass no lock, and hides some
/// doors.
void add_loops(FloorPlan& floor, std::vector<Link> borders, const Settings& settings, Random& random);

/// Whether every way to a zone is known to lead through another.
bool lies_behind(const FloorPlan& floor, ZoneId zone, ZoneId ancestor);

} // namespace lintel::generate
