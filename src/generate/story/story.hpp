#pragma once

#include "compile/piece.hpp"
#include "generate/request.hpp"

namespace lintel::generate {

/// Writes a finished dungeon's adventure from the deck's lore: its premise and tables, and the numbers, names and
/// descriptions of what is there. It reads only the dungeon, and changes nothing that the proof or a game depends on.
void write_story(model::Dungeon& dungeon, const Request& request, const compile::Catalog& catalog);

} // namespace lintel::generate
