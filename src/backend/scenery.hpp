#pragma once

#include "base/value.hpp"
#include "scene/scene.hpp"

/// What the studio draws from, as JSON. studio/src/core/scene.ts has the types.
namespace lintel::backend {

Table coordinates_of(Place place);
Value value_of(const scene::Scene& scene);

/// The shapes of a map symbol, with their paths in SVG's notation. Null if there is no such symbol.
Value figure_named(std::string_view name);

} // namespace lintel::backend
