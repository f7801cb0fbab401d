#pragma once

#include "pictures/drawing.hpp"
#include "scene/plan.hpp"

#include <set>

namespace lintel::pictures {

/// Bundles of short pen strokes along the walls. Each depends only on where it lies and on the open squares beside
/// it, so two windows agree where they overlap, and the hatching tells nothing of a room that was left out.
/// The squares of `cut_rock` are hatched all over.
Path hatching(const scene::Plan& plan, Rect window, const std::set<Square>& cut_rock);

} // namespace lintel::pictures
