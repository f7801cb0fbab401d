#pragma once

#include "scene/scene.hpp"

#include <vector>

namespace lintel::scene {

/// For each square of each floor, the fewest secret doors on a way to it from the start.
std::vector<Grid<int>> secret_depths(const Scene& scene);

} // namespace lintel::scene
