#pragma once

#include "pictures/atlas.hpp"
#include "pictures/drawing.hpp"

namespace lintel::pictures {

/// White letters on a patch of colour: square for a badge, round for a step. `size` is that of the letters.
void draw_badge(Drawing& drawing, const scene::Badge& badge, Point centre, int size);
void draw_step_number(Drawing& drawing, int number, bool loses, Point centre, int size);

inline constexpr int usual_number_size = 78;

/// Badges, the solution's numbers, where stairs lead, and the numbers of the rooms. Each keeps clear of the others.
void draw_labels(Drawing& drawing, const Atlas& atlas, const Chart& chart, Rect window,
                 int number_size = usual_number_size);

} // namespace lintel::pictures
