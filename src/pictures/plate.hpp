#pragma once

#include "pictures/atlas.hpp"
#include "pictures/drawing.hpp"
#include "pictures/ground.hpp"
#include "pictures/labels.hpp"

namespace lintel::pictures {

/// Ornate, unless the atlas has so much wall or so much to strew that the file would be huge.
Finish finish_for(const Atlas& atlas);

/// The part of a floor within a window, with all that the view shows on it.
void draw_map(Drawing& drawing, const Atlas& atlas, const Chart& chart, Rect window, Finish finish,
              int number_size = usual_number_size);

/// One floor, ready to print: the title, the map, and under it the rooms, locks, steps and legend.
Drawing draw_plate(const Atlas& atlas, const Chart& chart, Finish finish, int least_width = 0);

/// The same without the rooms and locks, for a page that faces the notes. The map is then printed larger.
Drawing draw_facing_plate(const Atlas& atlas, const Chart& chart, Finish finish);

/// One floor and its legend, for a page that has the rest in words.
Drawing draw_inset(const Atlas& atlas, const Chart& chart, Finish finish);

/// Every floor's plate on one sheet.
Poster draw_poster(const Atlas& atlas);

} // namespace lintel::pictures
