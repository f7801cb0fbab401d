#include "pieces/pieces.hpp"

namespace lintel::pieces {

Piece marker() {
    return {.name = "marker",
            .summary = "It does nothing, and is not drawn. It takes an `id`, a `name` and `props` to your own game: a "
                       "spawn point, a camera zone. It may share its square.",
            .layer = Layer::mark,
            .traits = {Trait::walkable, Trait::ambient, Trait::squareless},
            .preferred_glyph = 'N',
            .look = [](const Thing&, Staging&) { return scene::Look{.legend = "Marker", .hidden = true}; }};
}

} // namespace lintel::pieces
