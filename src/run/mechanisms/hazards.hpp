#pragma once

#include "rules/primitives.hpp"

namespace lintel::run {

/// How thick a hazard is on one of its squares, in percent. What comes from a vent thins out with each step from it.
int density_of(const rules::Hazard& hazard, Square square);

} // namespace lintel::run
