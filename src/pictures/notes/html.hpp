#pragma once

#include "pictures/notes/document.hpp"

#include <functional>

namespace lintel::pictures {

/// An article's aside and blocks, without its title. `diagram` gives the markup of a room's diagram.
std::string html_of(const Article& article, const std::function<std::string(const scene::Room&)>& diagram);

} // namespace lintel::pictures
