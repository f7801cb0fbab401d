#pragma once

#include "print/tabletop.hpp"

namespace lintel::print {

/// The pixels of a scene that one drawing unit takes. A cell of Foundry's grid always has 100.
int foundry_scale(const Tabletop& tabletop);

/// A version 13 scene. Its `walls` end with the board's doors, in their order.
Table foundry_scene(const Tabletop& tabletop, const pictures::Chart& chart, const Board& board,
                    const std::string& picture_name);

} // namespace lintel::print
