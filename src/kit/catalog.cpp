#include "kit/catalog.hpp"

#include "osrlib/osrlib.hpp"
#include "pieces/catalog.hpp"

#include <algorithm>

namespace lintel::kit {

const compile::Catalog& catalog() {
    static const compile::Catalog all = [] {
        std::vector<compile::Piece> pieces = pieces::catalog().pieces();
        std::ranges::move(osrlib::pieces(), std::back_inserter(pieces));
        return compile::Catalog(std::move(pieces));
    }();
    return all;
}

} // namespace lintel::kit
