#pragma once

#include "generate/layout/layout.hpp"
#include "generate/plan.hpp"

#include <vector>

/// Step 2: the rooms are joined.
namespace lintel::generate {

/// Fills `floor` with rooms that a tree joins, each after its parent. Gives the borders that the tree did not use.
std::vector<Link> drill(const Sketch& sketch, Random& random, FloorPlan& floor);

/// After locking: opens some of those borders as loops and shortcuts that bypass no lock, and hides some doors.
void add_loops(FloorPlan& floor, std::vector<Link> borders, const Settings& settings, Random& random);

} // namespace lintel::generate
