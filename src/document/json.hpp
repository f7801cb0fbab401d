#pragma once

#include "base/value.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace lintel::document {

/// Throws a `Refusal` for bad syntax, with its line and column, and for nesting past the limit.
Value parse_json(std::string_view text);
/// The same, and each table has its position.
Value parse_placed_json(std::string_view text);
/// As the first, but each item of the top-level list `long_list` is handed over and not kept.
Value parse_json(std::string_view text, std::string_view long_list, const std::function<void(Value)>& take_item);

/// On one line, or with `indent` spaces for each level. Keys keep their order.
std::string print_json(const Value& value, int indent = -1);

/// For writing a line piece by piece.
void append_json(std::string& out, const Value& value);
void append_json_text(std::string& out, std::string_view text);

} // namespace lintel::document
