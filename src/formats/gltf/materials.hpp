#pragma once

#include "formats/art/palette.hpp"
#include "formats/gltf/mesh.hpp"

namespace lintel::formats::gltf {

/// Each keeps its name from one export to the next, so that an engine can put its own in its place.
struct Materials {
    explicit Materials(const art::Palette& palette)
        : wall_top{"wall_top", art::mixed(palette.rock, palette.wall, 35)}, stone{"stone", palette.rim},
          ceiling{"ceiling", palette.wall} {}

    Material wall_top;
    Material stone;
    Material ceiling;
    Material floor{.name = "floor", .texture = Material::Texture::paving};
    Material corridor{.name = "corridor", .texture = Material::Texture::cobbles};
    Material wall{.name = "wall", .texture = Material::Texture::bricks};
    Material wood{"wood", art::rgb(0x94582A)};
    Material iron{"iron", art::rgb(0x6A7284), Material::Finish::metal};
    Material gold{"gold", art::rgb(0xE8AE24), Material::Finish::metal};
    Material flame{"flame", art::rgb(0xFF9A2E), Material::Finish::glowing};
    Material magic{"magic", art::rgb(0x9A62E8), Material::Finish::glowing};
    Material water{"water", art::pool_colour("water").value(), Material::Finish::glossy};
    Material plant{"plant", art::rgb(0x46913C)};
    Material enemy{"enemy", art::rgb(0xC4332F)};
    Material ally{"ally", art::rgb(0x3568C4)};
    Material darkness{"darkness", art::rgb(0x0C0A12)};
    Material collision{.name = "collision", .finish = Material::Finish::invisible};

    /// For a lock and what opens it.
    static Material tint(int index) {
        return {"tint_" + std::to_string(index + 1), art::tints.at(index), Material::Finish::glossy};
    }
};

} // namespace lintel::formats::gltf
