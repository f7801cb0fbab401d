#pragma once

#include "model/dungeon.hpp"

#include <string>
#include <vector>

namespace lintel::backend {

struct Upkeep {
    bool changed = false;           ///< the dungeon is no longer just what the edit made it
    std::vector<std::string> notes; ///< what the user should hear of that
};

/// A sheet ties some things together by position: a room's notes hang on one square, and stairs pair up in their
/// order. This mends the ties that an edit on the map broke in passing.
Upkeep keep_ties(const model::Dungeon& before, model::Dungeon& after);

} // namespace lintel::backend
