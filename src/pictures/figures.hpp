#pragma once

#include "pictures/drawing.hpp"
#include "scene/scene.hpp"

namespace lintel::pictures {

/// The map symbol of that name, or null. It lasts as long as the program.
const Figure* find_figure(std::string_view name);

/// Dark enough for white letters. Labels carry the meaning, so the colours may repeat.
Colour colour_of(const scene::Badge& badge);

} // namespace lintel::pictures
