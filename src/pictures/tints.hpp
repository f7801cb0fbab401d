#pragma once

#include "pictures/drawing.hpp"
#include "scene/scene.hpp"

namespace lintel::pictures {

/// A theme's palette, thinned so that a map still prints well. A liquid keeps its colour, which says what it is.
struct Tints {
    Colour floor = colours::paper;
    Colour stone = colours::stone;
    Colour hatching = colours::ink;
    Colour accent = colours::ink;
    Colour heading = colours::ink; ///< the accent, dark enough to read
};

Tints tints_of(const scene::Scene& scene);

} // namespace lintel::pictures
