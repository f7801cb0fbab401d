#pragma once

#include "formats/editor/project.hpp"

#include <map>
#include <string>

namespace lintel::formats::editor {

/// Where an entity ended up in the dungeon.
struct Landing {
    enum class Role {
        other,
        ignored, ///< a lamp, say: a signal that reaches it does nothing
        relay
    };

    std::optional<Place> at; ///< none if its layer is ignored
    int thing = -1;          ///< an index into its floor's things; -1 if it became none
    int copies = 1;          ///< a long door may be several things in a row
    std::string label;
    Role role = Role::other;
    Value targets;       ///< of a relay
    bool refers = false; ///< to other entities
    SourcePosition source;
};

/// Turns references between entities into what a sheet has: ids, links and places.
void resolve_references(model::Dungeon& dungeon, const std::map<std::string, Landing>& by_handle,
                        const compile::Catalog& catalog, Diagnostics& diagnostics);

} // namespace lintel::formats::editor
