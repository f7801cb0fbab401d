#pragma once

#include "run/wire/wire.hpp"

#include <vector>

/// Monsters, combat, items and spells: all of play that the proof takes on trust or leaves out.
namespace lintel::creatures {

/// For a `run::Game`. They depend on each other, so a game has all or none.
std::vector<run::Extension> extensions();

} // namespace lintel::creatures
