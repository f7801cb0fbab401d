#pragma once

#include "formats/gltf/materials.hpp"
#include "model/dungeon.hpp"
#include "scene/scene.hpp"

#include <vector>

namespace lintel::formats::gltf {

/// The rise from one of a sheet's heights to the next.
inline constexpr int height_units = 750;
/// How far pits and stairwells go down.
inline constexpr int shaft_units = 2400;
inline constexpr int thin_wall_units = 300;
inline constexpr int door_width = 2000;

/// What must fit a person, and so does not shrink with small squares.
struct Headroom {
    explicit Headroom(int square_mm);

    int door;
    int ceiling; ///< above a floor's highest ground
};

/// What stays put on one floor. Faces that lie side by side in one plane are merged.
struct Masonry {
    struct Terrain {
        Mesh surface; ///< empty for one that stands on the ground, such as a pillar
        Mesh barrier; ///< a block over all its squares
    };

    Mesh ground;
    Mesh walls; ///< with cliffs, thin walls and the frames of doors
    Mesh ceiling;
    Mesh collision;                ///< all three, with a ramp for each flight of steps, and no hole or pool
    std::vector<Terrain> terrains; ///< as in the floor
    int top = 0;                   ///< the height of the ceiling
};

Masonry masonry_of(const model::Floor& drawn, const scene::Floor& floor, const Materials& materials, Headroom headroom);

/// Whether its model takes the place of its square's ground, as that of stairs down does.
bool is_hole(const scene::Sprite& thing);

/// The middle of a thing's square, or of its edge, on the ground.
Point footing_of(const scene::Floor& floor, Square square, std::optional<Direction> side = {});

/// Whether a door is a block that fills its square or its edge, and has no frame or hinge. A secret door is one. So is
/// a door that is open to the side, since a player could walk round a leaf there.
bool is_slab(const scene::Floor& floor, const scene::Sprite& door);

/// The way in which a door is passed, or that a thing faces.
Direction heading_of(const scene::Sprite& thing);

} // namespace lintel::formats::gltf
