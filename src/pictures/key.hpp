#pragma once

#include "pictures/atlas.hpp"
#include "pictures/drawing.hpp"

namespace lintel::pictures {

/// Lists a floor's rooms, locks, steps and symbols in columns, down from the top of `box`, in letters of `size`.
/// Returns where they end.
int draw_key(Drawing& drawing, const Atlas& atlas, const Chart& chart, Rect box, int size);
/// The same, for its steps and symbols.
int draw_short_key(Drawing& drawing, const Atlas& atlas, const Chart& chart, Rect box, int size);
/// The same, for its symbols alone.
int draw_legend(Drawing& drawing, const Chart& chart, Rect box, int size);

} // namespace lintel::pictures
