#pragma once

#include "base/value.hpp"
#include "prove/prove.hpp"

#include <span>

/// A walkthrough or a counterexample, as JSON to step through. studio/src/core/route.ts has the types.
namespace lintel::backend {

/// How the dungeon stands before the first step.
Value opening_of(const rules::Rules& rules);

/// Each step has its path, and those entries of `opening_of` that it changes. Without `rules` it has none of those.
Value route_of(std::span<const prove::Step> steps, const rules::Rules* rules);

} // namespace lintel::backend
