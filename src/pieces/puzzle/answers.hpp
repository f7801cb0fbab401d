#pragma once

#include "pieces/pieces.hpp"

namespace lintel::pieces {

/// Gives each puzzle's room its rules and its shortest solutions, if the staging has the lowered boards.
void stage_puzzles(Staging& staging);

} // namespace lintel::pieces
