#pragma once

#include "rules/barriers.hpp"
#include "run/world/world.hpp"

#include <vector>

namespace lintel::guide {

/// Squares of one floor, each beside the last.
using Path = std::vector<Square>;

run::Gait fastest_gait(const rules::Pace& pace);

/// Whether the square is safe without any power that has only been lent.
bool is_safe_for_good(const run::World& world, Place place);

/// Whether the party's own powers, with none that is lent, get it past a barrier that is no gate.
bool passes_for_good(const run::World& world, const rules::Barrier& barrier);

/// Whether the party could get through a gate as things are, without spending anything. True for no gate.
bool opens_freely(const run::World& world, rules::GateId gate, Direction toward);

/// How long it takes to make a step ready: to find and open its doors, and to clear its rubble.
Milliseconds time_to_prepare(const run::World& world, Place from, Direction direction);

/// The careful party's quickest way to a square of its floor, round traps where there is a way round.
/// It starts on the party's square, and is empty if there is no way.
Path find_route(const run::World& world, Square to);

} // namespace lintel::guide
