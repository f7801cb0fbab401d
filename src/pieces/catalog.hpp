#pragma once

#include "compile/piece.hpp"

namespace lintel::pieces {

/// Every built-in piece.
const compile::Catalog& catalog();

} // namespace lintel::pieces
