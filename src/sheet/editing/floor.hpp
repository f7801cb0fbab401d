#pragma once

#include "compile/piece.hpp"
#include "document/text.hpp"
#include "model/dungeon.hpp"

#include <set>

namespace lintel::sheet {

/// What editing a floor needs to know of the file that it stands in.
struct TypedFile {
    const compile::Catalog& catalog;
    document::Lines lines;
    std::set<int> remarked_lines; ///< those with a comment at their end, or one on the line above
};

/// Changes a floor's table, from which `before` was read, so that it holds `after`. A new floor's table is empty.
void edit_floor(Table& written, const model::Floor& before, const model::Floor& after, const TypedFile& file);

} // namespace lintel::sheet
