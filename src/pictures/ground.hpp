#pragma once

#include "pictures/drawing.hpp"
#include "pictures/tints.hpp"
#include "scene/plan.hpp"

namespace lintel::pictures {

enum class Finish {
    ornate, ///< hatched rock, shadows and textures
    plain   ///< solid rock and flat colour, for maps so large that the ornaments could not be seen
};

/// Rock, floor, liquids, heights, air, the grid and the walls. A window that cuts through the floor is drawn as if
/// walled in, so draw a square more than will be shown.
void draw_ground(Drawing& drawing, const scene::Plan& plan, Rect window, Finish finish, const Tints& tints);

/// How a kind of ground or air is coloured. A pillar or a statue has only its figure.
struct Wash {
    Colour fill;
    Colour line;
    const Figure* texture = nullptr;
    bool is_heap = false; ///< it has no outline, and its texture is turned from square to square
};

Wash wash_of(std::string_view symbol);

inline constexpr Colour darkness{0x2A2E45, 30};

} // namespace lintel::pictures
