#pragma once

#include "prove/model/model.hpp"

#include <span>

namespace lintel::prove {

/// The fewest squares from one place to another on its floor, leaving a region only as one of `crossings` does.
std::vector<Square> find_path(const Model& model, const Values& values, Place from, Place to,
                              std::span<const rules::Move* const> crossings);

} // namespace lintel::prove
