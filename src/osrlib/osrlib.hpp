#pragma once

#include "compile/piece.hpp"
#include "formats/formats.hpp"
#include "run/wire/wire.hpp"
#include "scene/scene.hpp"

#include <vector>

/// Adventures of osrlib, a B/X rules engine. It plugs in as a format, some pieces and an extension of the runtime.
namespace lintel::osrlib {

/// Each level becomes a floor, and the town a last floor of one square.
formats::JsonFormat format();
/// A stamped adventure. `rules` and `scene` are the dungeon's own. What osrlib cannot hold is said in `losses`.
Value write(const model::Dungeon& dungeon, const rules::Rules& rules, const scene::Scene& scene, Diagnostics& losses);

std::vector<compile::Piece> pieces();

/// Plays an adventure. In any other game its commands are rejected.
run::Extension extension();

} // namespace lintel::osrlib
