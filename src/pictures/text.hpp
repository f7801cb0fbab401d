#pragma once

#include "pictures/atlas.hpp"

namespace lintel::pictures {

/// A floor in glyphs, with its legend. Every line starts with a space or a digit.
std::string text_map(const Atlas& atlas, const Chart& chart);

} // namespace lintel::pictures
