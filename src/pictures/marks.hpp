#pragma once

#include "pictures/atlas.hpp"
#include "pictures/drawing.hpp"

/// What is drawn over the ground.
namespace lintel::pictures {

/// A thing's symbol, in the colour of its first badge.
void draw_symbol(Drawing& drawing, const scene::Sprite& sprite, Point at, Direction facing, int percent = 100);
/// The name of the figure that `draw_symbol` uses.
std::string_view figure_name(const scene::Sprite& sprite);

/// The middle of its square, or of its edge.
Point position_of(const scene::Sprite& sprite);
/// Doors and guns turn. Other symbols stay upright.
Direction facing_of(const scene::Plan& plan, const scene::Sprite& sprite);

/// The symbols of the things within a window.
void draw_things(Drawing& drawing, const scene::Plan& plan, Rect window);
void draw_lines_of_fire(Drawing& drawing, const scene::Plan& plan, Rect window);

/// The solution's line, which goes under the things.
void draw_route(Drawing& drawing, const Atlas& atlas, const Chart& chart);

} // namespace lintel::pictures
