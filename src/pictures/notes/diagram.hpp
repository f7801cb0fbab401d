#pragma once

#include "pictures/atlas.hpp"
#include "pictures/drawing.hpp"

namespace lintel::pictures {

/// A puzzle's room as it is first set, with the letters that its rules and answers use.
Drawing draw_diagram(const Chart& chart, const scene::Room& room);

} // namespace lintel::pictures
