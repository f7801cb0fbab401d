#pragma once

#include "compile/piece.hpp"

#include <string>
#include <string_view>

namespace lintel::compile {

/// For a name that is no piece's: the piece that was probably meant, or else the ones that there are.
std::string advice_on_piece(std::string_view typed, const Catalog& catalog);

} // namespace lintel::compile
