#pragma once

#include "formats/editor/project.hpp"
#include "formats/importing.hpp"

#include <string>

/// Projects of the editor LDtk.
namespace lintel::formats::ldtk {

bool recognises(const Value& document);

editor::Project read_project(const Value& project, Importing& job);
model::Dungeon read(const Value& project, Importing& job);

/// A project of version 1.5.3, with a level for each floor and no other files.
std::string write(const model::Dungeon& dungeon, const compile::Catalog& catalog, Diagnostics& losses,
                  const Mapping& mapping = {});

} // namespace lintel::formats::ldtk
