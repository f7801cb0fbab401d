#pragma once

#include "prove/analysis.hpp"
#include "prove/explorer.hpp"

#include <optional>

/// Ways to keep one point of no return from making a whole dungeon's search exponential.
namespace lintel::prove {

/// The same network, with the same moves, in which each cut that cannot lose is a win and so cuts nothing.
/// A cut cannot lose if the party can go on to win, whatever it brought, and cannot lose beyond it either.
/// It has a way to lose if and only if the original has. Nothing, if no cut is like that.
std::optional<Network> seal_safe_cuts(const Analysis& analysis, Budget& budget);

/// The same network with its shutting doors always open, if the party is sure of a way round each once it has shut.
/// If that leaves no cut and no way to lose, the original has no way to lose.
std::optional<Network> prop_needless_doors(const Analysis& analysis, Budget& budget);

/// The same network with each door unlocked whose kind of key can never run out. If that has no way to lose, nor has
/// the original. Nothing, if there is no such kind.
std::optional<Network> unlock_affordable_doors(const Analysis& analysis, Budget& budget);

/// The same network with every cut a win. A way to lose in it is one in the original.
Network seal_every_cut(const Analysis& analysis);

} // namespace lintel::prove
