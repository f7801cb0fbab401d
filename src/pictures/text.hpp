#pragma once

#include "pictures/atlas.hpp"

namespace lintel::pictures {

/// A floor in glyphs, with its legend. Every line starts with a space or a digit.
std::string text_map(const Atlas& atlas, const Chart& chart);

/// The same for a puzzle's room, with the letters that its rules and answers use.
std::string text_diagram(const Chart& chart, const scene::Room& room);

} // namespace lintel::pictures
