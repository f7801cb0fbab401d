#include "pieces/pieces.hpp"

namespace lintel::pieces {

Piece wall() {
    return {.name = "wall",
            .summary = "A thin wall on one edge of a square.",
            .layer = Layer::edge,
            .preferred_glyph = '|',
            .lower = [](const Thing&,
                        Lowering& lowering) { lowering.rules().add_wall(lowering.at(), *lowering.placed().side); },
            .look = [](const Thing&, Staging&) { return scene::Look{.legend = "Thin wall"}; }};
}

} // namespace lintel::pieces
