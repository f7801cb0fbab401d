#include "pieces/catalog.hpp"

#include "pieces/pieces.hpp"

namespace lintel::pieces {

const compile::Catalog& catalog() {
    static const compile::Catalog built_in({
#define LINTEL_PIECE(make) make(),
#include "pieces/catalog.def"
#undef LINTEL_PIECE
    });
    return built_in;
}

} // namespace lintel::pieces
