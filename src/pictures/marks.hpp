#pragma once

#include "pictures/atlas.hpp"
#include "pictures/drawing.hpp"

/// What is drawn over the ground.
namespace lintel::pictures {

/// A thing's symbol, in the colour of its first badge.
void draw_symbol(Drawing& drawing, const scene::Sprite& sprite, Point at, Direction facing, int percent = 100);
/// The name of the figure that `draw_symbol` uses.
std::string_view figure_name(const scene::Sprite& sprite);

/// White letters on a patch of colour: square for a badge, round for a step. `size` is that of the letters.
void draw_badge(Drawing& drawing, const scene::Badge& badge, Point centre, int size);
void draw_step_number(Drawing& drawing, int number, bool loses, Point centre, int size);

/// The symbols of the things within a window.
void draw_things(Drawing& drawing, const scene::Plan& plan, Rect window);

/// For the referee: lines of fire, badges, where stairs lead, and the numbers of the rooms.
void draw_annotations(Drawing& drawing, const Atlas& atlas, const Chart& chart, Rect window);

/// The solution's line goes under the things, and its numbers over them.
void draw_route(Drawing& drawing, const Atlas& atlas, const Chart& chart);
void draw_steps(Drawing& drawing, const Atlas& atlas, const Chart& chart);

} // namespace lintel::pictures
