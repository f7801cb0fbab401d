#pragma once

#include "base/value.hpp"
#include "document/splice.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace lintel::document {

/// The fewest changes that make a TOML text hold `after`, where `before` is what `parse_toml` gave for it. Make `after`
/// by changing a copy of `before`: the items of a list are then known by their `source`.
///
/// What did not change keeps its bytes, a table keeps its form (section, dotted keys or braces), and no comment is
/// deleted. A new table or list of tables is written as sections at the top of the file, and at each path of
/// `sections`, such as "floor.room".
std::vector<Splice> edit_toml(std::string_view text, const Value& before, const Value& after,
                              std::span<const std::string_view> sections = {});

} // namespace lintel::document
