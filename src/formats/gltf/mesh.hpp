#pragma once

#include "formats/art/image.hpp"

#include <array>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

namespace lintel::formats::gltf {

/// Shapes are designed in whole units, this many to a square's side: millimetres, at the default size. Only the file
/// has floats, each from one rounding, so its bytes are the same on every platform.
inline constexpr int square_units = 3000;

/// `x` is east, `y` is up and `z` is south.
struct Point {
    int x = 0;
    int y = 0;
    int z = 0;

    friend bool operator==(Point, Point) = default;
};

struct Material {
    enum class Finish { matt, metal, glossy, glowing, invisible };
    enum class Texture { none, paving, cobbles, bricks };

    std::string name;
    art::Colour colour = art::rgb(0xFFFFFF);
    Finish finish = Finish::matt;
    Texture texture = Texture::none;

    friend auto operator<=>(const Material&, const Material&) = default;
};

/// Flat faces, sorted by material.
class Mesh {
public:
    /// A triangle has its last corner twice.
    using Face = std::array<Point, 4>;

    /// The corners run anticlockwise, seen from the front. Throws a `Refusal` past the limit.
    void add_face(const Material& material, const Face& face);
    /// A level rectangle at the height of `least`.
    void add_sheet(const Material& material, Point least, Point most, bool faces_up = true);
    void add_box(const Material& material, Point least, Point most);
    /// An upright solid with eight sides, on the middle of its base. A width of 0 makes a point.
    void add_drum(const Material& material, Point base, int bottom_width, int top_width, int height);

    bool empty() const { return faces_.empty(); }
    const std::map<Material, std::vector<Face>>& faces() const { return faces_; }

private:
    std::map<Material, std::vector<Face>> faces_;
    std::size_t count_ = 0;
};

} // namespace lintel::formats::gltf
