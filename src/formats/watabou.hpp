#pragma once

#include "formats/importing.hpp"

/// The JSON export of Watabou's One Page Dungeon, with the keys and keyholes of its notes as real locks.
namespace lintel::formats::watabou {

bool recognises(const Value& document);

model::Dungeon read(const Value& document, Importing& job);

} // namespace lintel::formats::watabou
