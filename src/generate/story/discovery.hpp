#pragma once

#include "compile/overview.hpp"

#include <vector>

namespace lintel::generate {

/// For each floor, the numbers of its rooms in the order that a party finds them. It starts at the way in, follows each
/// branch to its end, and leaves a locked door until it has been everywhere else and has the key.
std::vector<std::vector<int>> order_of_discovery(const compile::Overview& overview);

} // namespace lintel::generate
