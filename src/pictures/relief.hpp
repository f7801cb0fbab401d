#pragma once

#include "pictures/ground.hpp"

/// The heights of a cavern.
namespace lintel::pictures {

/// The commonest height stays white. Each level above it gets a warm coat, and each level below a cool one.
void shade_heights(Drawing& drawing, const scene::Plan& plan, Rect window);

/// Contours, cliffs, and the height of each terrace.
void mark_heights(Drawing& drawing, const scene::Plan& plan, Rect window, Finish finish);

} // namespace lintel::pictures
