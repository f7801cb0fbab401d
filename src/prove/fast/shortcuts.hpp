#pragma once

#include "prove/budget.hpp"
#include "prove/fast/analysis.hpp"

#include <optional>

/// Ways to keep a few one-way passages from making the search of a dungeon with many small keys exponential.
/// Each gives a network with the same moves, or nothing if its premises hold nowhere.
namespace lintel::prove {

/// Subgraph summaries: an irreversible move becomes a win if the party cannot lose beyond it, whatever it brought.
/// The result has a way to lose if and only if the original has.
std::optional<Network> summarise_safe_parts(const Analysis& analysis, Budget& budget);

/// Each door stands unlocked whose kind of key can never run out. If the result has no way to lose, nor has the
/// original.
std::optional<Network> unlock_affordable_doors(const Analysis& analysis, Budget& budget);

} // namespace lintel::prove
