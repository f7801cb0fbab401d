#pragma once

#include "base/random.hpp"
#include "generate/graph/network.hpp"
#include "generate/request.hpp"

#include <vector>

namespace lintel::generate {

/// A cell of a grid for each node, with those that are joined side by side where they can be. The nodes are shared out
/// evenly between the floors, which must have room for them, and `first` is on the first.
std::vector<Place> arrange(const Network& network, int first, Size cells, int floors, Random& random);

} // namespace lintel::generate
