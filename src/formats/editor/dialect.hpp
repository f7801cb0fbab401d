#pragma once

#include "formats/editor/project.hpp"

/// A mapping in reverse: an export in the user's own layers, tiles, entities and fields.
namespace lintel::formats::editor {

/// Changes what `project_of` gave, wherever the mapping has a name. Warns if the same mapping would read the result as
/// another dungeon.
Project in_dialect(Project project, const model::Dungeon& dungeon, const Mapping& mapping,
                   const compile::Catalog& catalog, Diagnostics& losses);

/// The part of that which names the things, for a writer that paints the ground in its own way.
void name_things(Project& project, const Mapping& mapping);

} // namespace lintel::formats::editor
