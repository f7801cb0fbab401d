#pragma once

#include "osrlib/format/reader.hpp"

#include <string>

namespace lintel::osrlib {

/// The payload for a dungeon that came from osrlib.
Table restore(const model::Dungeon& dungeon, const rules::Rules& rules, Diagnostics& losses);
/// The payload for any other, from its primitives.
Table translate(const rules::Rules& rules, const scene::Scene& scene, Diagnostics& losses);

inline Value cell_value(Square square) {
    return List{square.x, square.y};
}

/// For a north or a west side.
std::string edge_key(Square square, Direction side);

void report_loss(Diagnostics& losses, std::string message);

} // namespace lintel::osrlib
