#pragma once

#include "base/value.hpp"

#include <string>
#include <string_view>

namespace lintel::document {

/// Throws a `Refusal` for bad syntax, with its line and column, and for nesting past the limit.
Value parse_json(std::string_view text);

/// On one line, or with `indent` spaces for each level. Keys keep their order.
std::string print_json(const Value& value, int indent = -1);

} // namespace lintel::document
