#pragma once

#include "base/value.hpp"

#include <string>
#include <string_view>

namespace lintel::document {

/// A table with its keys in the order they were written, and the position of every key and value.
/// Throws a `Refusal` for bad syntax and for nesting past the limit. The text comes from `decode_text`.
Value parse_toml(std::string_view text);

/// A whole file: the plain values first, then a section for each table and for each item of a list of tables.
/// TOML has no null, so these printers leave out a key that holds one, and print one in a list as `{}`.
std::string print_toml(const Table& table);

/// One value on one line: `{ piece = "lever", at = [1, 2] }`.
std::string print_toml_value(const Value& value);

/// `key = value` and a line end. Text of several lines and long lists are spread out.
std::string print_toml_entry(std::string_view key, const Value& value);

/// Bare where TOML allows it, else quoted.
std::string print_toml_key(std::string_view key);

} // namespace lintel::document
