#pragma once

#include "base/random.hpp"

#include <string>

namespace lintel::formats {

/// A small sheet of one or two floors, crowded with locks, keys, cliffs and hazards. It may break a rule.
std::string random_sheet(Random& random, bool has_mechanisms = false);

} // namespace lintel::formats
