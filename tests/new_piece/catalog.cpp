#include "pieces/catalog.hpp"

#include "pieces/pieces.hpp"

// The linker takes this in place of src/pieces/catalog.cpp, so the whole product runs with one more line in its
// catalog.
namespace lintel::pieces {

Piece bell();

const compile::Catalog& catalog() {
    static const compile::Catalog with_bell({
#define LINTEL_PIECE(make) make(),
#include "pieces/catalog.def"
        LINTEL_PIECE(bell)
#undef LINTEL_PIECE
    });
    return with_bell;
}

} // namespace lintel::pieces
