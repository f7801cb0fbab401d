#pragma once

#include "formats/importing.hpp"

#include <string>

/// Projects of the editor LDtk.
namespace lintel::formats::ldtk {

bool recognises(const Value& document);

model::Dungeon read(const Value& project, Importing& job);

/// A project of version 1.5.3, with a level for each floor and no other files.
std::string write(const model::Dungeon& dungeon, const compile::Catalog& catalog, Diagnostics& losses);

} // namespace lintel::formats::ldtk
