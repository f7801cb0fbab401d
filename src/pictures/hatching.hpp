#pragma once

#include "pictures/drawing.hpp"
#include "scene/plan.hpp"

namespace lintel::pictures {

/// Bundles of short pen strokes along the walls. Each depends only on where it lies and on the open squares beside
/// it, so two windows agree where they overlap, and the hatching tells nothing of a room that was left out.
Path hatching(const scene::Plan& plan, Rect window);

} // namespace lintel::pictures
