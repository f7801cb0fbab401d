#pragma once

#include "cards/read.hpp"

namespace lintel::cards {

/// Whether one of a card's maps is the name of a file, or a table of `file` and `level`. A drawing has several rows.
bool names_a_file(const Value& map);

/// The map in a file of another format, such as Tiled's or LDtk's, as the table of a sheet's `[[floor]]`. Each value
/// has the position of `map` in the card. Null if there is a fault. `mapping` is the name of a file, or null.
Value read_map_file(const Reading& reading, const Value& map, const Value& mapping);

} // namespace lintel::cards
