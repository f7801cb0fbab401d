#pragma once

#include "base/diagnostic.hpp"
#include "base/value.hpp"
#include "model/dungeon.hpp"

namespace lintel::osrlib {

inline constexpr int written_schema = 3;
inline constexpr int newest_schema = 4;

/// Whether a JSON document is osrlib's: one of any kind in its envelope, or a bare adventure.
bool recognises(const Value& document);

/// Each level becomes a floor, and the town a last floor of one square. What is not played is said in `notes`.
/// Throws a `Refusal` for a newer schema and for a map that makes no sense; triggers, quests and gates are left to
/// the compiler, which checks them as it does a sheet's.
model::Dungeon read(const Value& document, Diagnostics& notes);

} // namespace lintel::osrlib
