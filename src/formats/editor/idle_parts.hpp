#pragma once

#include "compile/piece.hpp"
#include "model/dungeon.hpp"

namespace lintel::formats::editor {

/// Warns of a key or a lever that nothing asks for, beside a door that asks for nothing. A game's code often joins the
/// two, and a proof with the door left open would be worthless.
void warn_of_idle_parts(const model::Dungeon& dungeon, const compile::Catalog& catalog, Diagnostics& diagnostics);

} // namespace lintel::formats::editor
