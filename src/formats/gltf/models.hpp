#pragma once

#include "formats/gltf/masonry.hpp"

#include <string_view>

/// Simple stand-ins for things, for a game to replace. Each is built round the middle of its square, on the ground, and
/// heads north.
namespace lintel::formats::gltf {

/// For a `scene::Look`'s symbol. Empty for one that has no model. `ceiling` is its height above this ground.
Mesh model_of(std::string_view symbol, int tint, int ceiling, const Materials& materials);

/// The leaf of a door runs east from its hinge, which is at (0, 0, 0).
Mesh leaf_of(art::DoorStyle style, int tint, int height, const Materials& materials);

} // namespace lintel::formats::gltf
