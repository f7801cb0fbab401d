#pragma once

#include "base/diagnostic.hpp"
#include "model/dungeon.hpp"

/// Names as people type them, compared with the dungeon's own and the built-in ones.
namespace lintel::pieces {

/// Where no monster or item has exactly the name that a dungeon uses, puts in the one that differs only in letter case
/// or spacing: "Cave Troll" becomes "cave_troll". Gives the warning `name.unknown` for each near miss.
Diagnostics match_names(model::Dungeon& dungeon);

/// The warning `name.unknown` for each name in `starts_with` that nothing asks for, and that is near one that counts.
Diagnostics check_names_brought(const model::Dungeon& dungeon);

} // namespace lintel::pieces
