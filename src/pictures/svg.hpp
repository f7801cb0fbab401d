#pragma once

#include "pictures/drawing.hpp"

namespace lintel::pictures {

/// For the content of an XML or HTML element.
std::string xml_escaped(std::string_view text);

std::string svg_of(const Poster& poster, int units_per_pixel = 4);

} // namespace lintel::pictures
