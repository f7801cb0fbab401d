#pragma once

#include "pieces/pieces.hpp"

/// A door's locks, which a passage of a graph may have too.
namespace lintel::pieces {

void check_lock(const Thing& door, Inspection& inspection);
/// It stands where the current thing does.
rules::Gate gate_of(const Thing& door, Lowering& lowering);

} // namespace lintel::pieces
