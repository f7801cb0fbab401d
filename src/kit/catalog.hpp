#pragma once

#include "compile/piece.hpp"

namespace lintel::kit {

/// The built-in pieces, and those of the plug-ins.
const compile::Catalog& catalog();

} // namespace lintel::kit
