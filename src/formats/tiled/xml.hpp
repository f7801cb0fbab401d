#pragma once

#include "base/value.hpp"

#include <string_view>

namespace lintel::formats::tiled {

/// A map, a tileset or a template, in the shape that Tiled gives it in JSON. Objects get their lines if `placed`.
Value parse_xml(std::string_view text, bool placed);

} // namespace lintel::formats::tiled
