#include "formats/gltf/mesh.hpp"

#include "base/diagnostic.hpp"

#include <fmt/format.h>

namespace lintel::formats::gltf {

void Mesh::add_face(const Material& material, const Face& face) {
    constexpr std::size_t most = 1'000'000;
    if (++count_ > most) {
        throw Refusal("limit.gltf", fmt::format("A floor is over the limit of {} faces in one mesh.", most));
    }
    faces_[material].push_back(face);
}

void Mesh::add_sheet(const Material& material, Point least, Point most, bool faces_up) {
    const Point south_west{least.x, least.y, most.z};
    const Point north_east{most.x, least.y, least.z};
    add_face(material, {least, faces_up ? south_west : north_east, Point{most.x, least.y, most.z},
                        faces_up ? north_east : south_west});
}

void Mesh::add_box(const Material& material, Point least, Point most) {
    add_sheet(material, least, most, false);
    add_sheet(material, {least.x, most.y, least.z}, most);
    const std::array<Point, 5> feet{
        {least, {least.x, least.y, most.z}, {most.x, least.y, most.z}, {most.x, least.y, least.z}, least}};
    for (std::size_t side = 0; side < 4; ++side) {
        const Point from = feet[side];
        const Point to = feet[side + 1];
        add_face(material, {from, to, Point{to.x, most.y, to.z}, Point{from.x, most.y, from.z}});
    }
}

void Mesh::add_drum(const Material& material, Point base, int bottom_width, int top_width, int height) {
    // An octagon that is 1000 across its flats.
    constexpr std::array<Square, 8> octagon{
        {{-500, -207}, {-500, 207}, {-207, 500}, {207, 500}, {500, 207}, {500, -207}, {207, -500}, {-207, -500}}};
    const auto corner = [&](std::size_t index, int width, int rise) {
        const Square unit = octagon[index % octagon.size()];
        return Point{base.x + unit.x * width / 1000, base.y + rise, base.z + unit.y * width / 1000};
    };
    const auto low = [&](std::size_t index) { return corner(index, bottom_width, 0); };
    const auto high = [&](std::size_t index) { return corner(index, top_width, height); };
    for (std::size_t side = 0; side < octagon.size(); ++side) {
        add_face(material, bottom_width == 0 ? Face{high(side + 1), high(side), low(side), low(side)}
                                             : Face{low(side), low(side + 1), high(side + 1), high(side)});
    }
    for (std::size_t first = 1; first < 7; first += 2) {
        if (top_width != 0) {
            add_face(material, {high(0), high(first), high(first + 1), high(first + 2)});
        }
        if (bottom_width != 0) {
            add_face(material, {low(0), low(first + 2), low(first + 1), low(first)});
        }
    }
}

} // namespace lintel::formats::gltf
