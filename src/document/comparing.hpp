#pragma once

#include "base/value.hpp"

#include <optional>
#include <string>
#include <vector>

namespace lintel::document {

/// Equal for two values exactly when TOML holds them as the same, whatever the order of their keys.
std::string fingerprint(const Value& value);

/// For each item of a changed list, the index of the old item that it stands for, if any. The indices rise.
using Alignment = std::vector<std::optional<std::size_t>>;

/// An item that has an old item's `source` is that item. The others are paired by how much they have in common.
Alignment align(const List& before, const List& after);

} // namespace lintel::document
