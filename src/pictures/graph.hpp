#pragma once

#include "pictures/atlas.hpp"
#include "pictures/drawing.hpp"

namespace lintel::pictures {

/// A graph sheet: a box for each area, in rows by its distance from the start, and a line for each passage.
Drawing draw_graph(const Atlas& atlas);

/// The same in words, as a list of areas with the passages that leave each.
std::string text_of_graph(const scene::Scene& scene);

} // namespace lintel::pictures
