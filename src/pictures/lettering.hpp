#pragma once

#include "pictures/drawing.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace lintel::pictures {

/// One line of valid UTF-8 that can do nothing but show: white space becomes single spaces, and control characters,
/// direction overrides and broken bytes become U+FFFD.
std::string printable(std::string_view text);

/// The font families of a face, best first, as CSS and Pango both take them.
std::string_view families_of(Face face);

/// The room that printable text is given. The core has no fonts, so this is a generous estimate.
int width_of(std::string_view text, int size, Face face);

/// Printable lines no wider than `width`. If there would be more than `most`, the last ends in an ellipsis.
std::vector<std::string> wrapped(std::string_view text, int width, int size, Face face, int most);

} // namespace lintel::pictures
