#pragma once

#include "formats/editor/project.hpp"

#include <map>
#include <string>

namespace lintel::formats::editor {

/// Where an entity ended up in the dungeon.
struct Landing {
    Place at;
    int thing = -1; ///< an index into its floor's things; -1 if it became none
    std::string label;
};

/// Turns references between entities into what a sheet has: ids, links and places.
void resolve_references(model::Dungeon& dungeon, const std::map<std::string, Landing>& by_handle,
                        const compile::Catalog& catalog, Diagnostics& diagnostics);

} // namespace lintel::formats::editor
