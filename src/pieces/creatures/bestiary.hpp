#pragma once

#include "compile/lowering.hpp"

namespace lintel::pieces {

/// Gathers the kinds of monster, the items, the chests' loot and the party into `Rules::bestiary`.
void lower_bestiary(compile::Lowering& lowering);

} // namespace lintel::pieces
