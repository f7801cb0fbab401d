#pragma once

#include "base/value.hpp"
#include "formats/art/palette.hpp"
#include "formats/gltf/mesh.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace lintel::formats::gltf {

struct Node {
    std::string name;
    Point at;         ///< from its parent
    int quarters = 0; ///< how far it is turned clockwise, seen from above
    std::optional<int> mesh;
    std::vector<int> children;
    Table extras;
};

/// A binary glTF 2.0 file, as it is put together. Each `add` gives the index by which nodes refer to what it added.
class Glb {
public:
    Glb(int square_mm, const art::Palette& palette) : square_mm_(square_mm), palette_(palette) {}

    /// The mesh must not be empty. Throws a `Refusal` once the file is past its limit.
    int add(const std::string& name, const Mesh& mesh);
    /// A name that is taken gets a number in front, since engines read meaning into a name's end.
    int add(Node node);

    std::string finish(int root, const std::string& title) &&;

private:
    Table primitive_of(const Material& material, const std::vector<Mesh::Face>& faces);
    int add_view(std::string_view bytes, std::optional<int> target);
    int add_accessor(const std::vector<float>& numbers, int width, bool has_bounds);
    int add_indices(const std::vector<std::uint32_t>& indices);
    int material_number(const Material& material);
    int add_texture(const Material& material);
    double metres(std::int64_t units) const;

    int square_mm_;
    art::Palette palette_;
    std::string nodes_; ///< as JSON, which takes a tenth of the memory
    int node_count_ = 0;
    List meshes_;
    List materials_;
    List textures_;
    List images_;
    List accessors_;
    List views_;
    std::string buffer_;
    std::map<Material, int> material_numbers_;
    std::set<std::string> names_;
};

} // namespace lintel::formats::gltf
