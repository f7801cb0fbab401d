#pragma once

#include "base/diagnostic.hpp"
#include "base/value.hpp"
#include "model/dungeon.hpp"

#include <initializer_list>
#include <span>
#include <string_view>

namespace lintel::osrlib {

/// A thing with those of the fields `keys` that say something: osrlib writes out every default, and a sheet does not.
model::Thing thing_from(std::string_view piece, const Value& source, std::initializer_list<std::string_view> keys);

/// The map of one level, whose size is within the limits. A cell that nothing opens or names is rock; `arrivals`
/// are those that other levels and triggers lead to.
model::Floor read_level(const Value& level, std::span<const Square> arrivals, Diagnostics& faults);

} // namespace lintel::osrlib
