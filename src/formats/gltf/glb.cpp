#include "formats/gltf/glb.hpp"

#include "base/random.hpp"
#include "document/json.hpp"
#include "formats/art/surfaces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace lintel::formats::gltf {
namespace {

// OpenGL's numbers, which glTF uses.
constexpr int gl_unsigned_short = 5123;
constexpr int gl_unsigned_int = 5125;
constexpr int gl_float = 5126;
constexpr int gl_nearest = 9728;
constexpr int gl_linear_mipmap_linear = 9987;
constexpr int gl_array_buffer = 34962;
constexpr int gl_element_array_buffer = 34963;

/// A texture is this many tiles across, and covers two squares.
constexpr int texture_tiles = 4;
constexpr int texture_units = 2 * square_units;

void append_little_endian(std::string& bytes, std::size_t number, unsigned width = 4) {
    for (unsigned byte = 0; byte < width; ++byte) {
        bytes += static_cast<char>(number >> (8 * byte));
    }
}

void pad_to_word(std::string& bytes, char filler) {
    bytes.append((4 - bytes.size() % 4) % 4, filler);
}

std::array<float, 3> normal_of(const Mesh::Face& face) {
    const auto edge = [&](const Point& to) {
        return std::array<std::int64_t, 3>{to.x - face[0].x, to.y - face[0].y, to.z - face[0].z};
    };
    const auto one = edge(face[1]);
    const auto other = edge(face[2]);
    std::array cross{one[1] * other[2] - one[2] * other[1], one[2] * other[0] - one[0] * other[2],
                     one[0] * other[1] - one[1] * other[0]};
    while (std::ranges::any_of(cross, [](std::int64_t part) { return std::abs(part) >= 1 << 24; })) {
        cross = {cross[0] / 2, cross[1] / 2, cross[2] / 2};
    }
    // The sum is of integers: with floats, a compiler may fuse its steps, and round otherwise.
    const double length =
        std::sqrt(static_cast<double>(cross[0] * cross[0] + cross[1] * cross[1] + cross[2] * cross[2]));
    const auto share = [&](std::int64_t part) { return static_cast<float>(static_cast<double>(part) / length); };
    return {share(cross[0]), share(cross[1]), share(cross[2])};
}

/// Textures are laid by position, so they run on from one face to the next.
std::array<float, 2> texture_position(Point point, const std::array<float, 3>& normal) {
    const Square place = std::abs(normal[1]) > 0.5F   ? Square{point.x, point.z}
                         : std::abs(normal[0]) > 0.5F ? Square{point.z, -point.y}
                                                      : Square{point.x, -point.y};
    return {static_cast<float>(place.x) / texture_units, static_cast<float>(place.y) / texture_units};
}

/// glTF's factors are linear. Squaring is near enough to sRGB's curve, and exact.
List linear_factors(art::Colour colour) {
    List factors;
    for (const int channel : {colour.red, colour.green, colour.blue}) {
        const int thousandths = channel * channel * 1000 / (255 * 255);
        factors.emplace_back(thousandths / 1000.0);
    }
    return factors;
}

art::Image texture_image(Material::Texture texture, const art::Palette& palette) {
    const auto draw = texture == Material::Texture::paving    ? art::paving
                      : texture == Material::Texture::cobbles ? art::cobbles
                                                              : art::bricks;
    Random random = Random::stream("gltf", "textures");
    art::Image image(texture_tiles * art::tile_side, texture_tiles * art::tile_side);
    for (const Square tile : squares_of({0, 0, texture_tiles, texture_tiles})) {
        art::paste(image, {tile.x * art::tile_side, tile.y * art::tile_side, art::tile_side, art::tile_side},
                   draw(palette, random.below(art::whole_pavings)));
    }
    return image;
}

int index_of_added(List& list, Table item) {
    list.emplace_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

} // namespace

double Glb::metres(std::int64_t units) const {
    return static_cast<double>(units * square_mm_) / (square_units * 1000.0);
}

int Glb::add_view(std::string_view bytes, std::optional<int> target) {
    constexpr std::size_t most_bytes = std::size_t{256} << 20U;
    if (buffer_.size() + bytes.size() > most_bytes) {
        throw Refusal({{.code = "limit.gltf",
                        .message = fmt::format("The meshes are over the limit of {} MiB.", most_bytes >> 20U),
                        .advice = "Export one floor at a time, with --floor."}});
    }
    Table view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
    if (target) {
        view.append("target", *target);
    }
    buffer_ += bytes;
    pad_to_word(buffer_, '\0');
    return index_of_added(views_, std::move(view));
}

int Glb::add_accessor(const std::vector<float>& numbers, int width, bool has_bounds) {
    std::string bytes;
    bytes.reserve(numbers.size() * sizeof(float));
    std::vector<float> least(numbers.begin(), numbers.begin() + width);
    std::vector<float> most = least;
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        append_little_endian(bytes, std::bit_cast<std::uint32_t>(numbers[index]));
        least[index % width] = std::min(least[index % width], numbers[index]);
        most[index % width] = std::max(most[index % width], numbers[index]);
    }
    Table accessor{{"bufferView", add_view(bytes, gl_array_buffer)},
                   {"componentType", gl_float},
                   {"count", numbers.size() / width},
                   {"type", fmt::format("VEC{}", width)}};
    if (has_bounds) {
        accessor.append("min", List(least.begin(), least.end()));
        accessor.append("max", List(most.begin(), most.end()));
    }
    return index_of_added(accessors_, std::move(accessor));
}

int Glb::add_indices(const std::vector<std::uint32_t>& indices) {
    const bool is_short = std::ranges::max(indices) < 0xFFFF;
    std::string bytes;
    for (const std::uint32_t index : indices) {
        append_little_endian(bytes, index, is_short ? 2 : 4);
    }
    return index_of_added(accessors_, {{"bufferView", add_view(bytes, gl_element_array_buffer)},
                                       {"componentType", is_short ? gl_unsigned_short : gl_unsigned_int},
                                       {"count", indices.size()},
                                       {"type", "SCALAR"}});
}

int Glb::add_texture(const Material& material) {
    const int view = add_view(art::png_of(texture_image(material.texture, palette_)), std::nullopt);
    const int image =
        index_of_added(images_, {{"name", material.name}, {"bufferView", view}, {"mimeType", "image/png"}});
    return index_of_added(textures_, {{"sampler", 0}, {"source", image}});
}

int Glb::material_number(const Material& material) {
    using Finish = Material::Finish;
    if (const auto known = material_numbers_.find(material); known != material_numbers_.end()) {
        return known->second;
    }
    List colour = linear_factors(art::lit(material.colour, material.finish == Finish::glowing ? -60 : 0));
    colour.emplace_back(material.finish == Finish::invisible ? 0 : 1);
    const bool shines = material.finish == Finish::metal || material.finish == Finish::glossy;
    Table surface{{"baseColorFactor", colour},
                  {"metallicFactor", material.finish == Finish::metal ? 0.4 : 0},
                  {"roughnessFactor", shines ? 0.35 : 0.9}};
    if (material.texture != Material::Texture::none) {
        surface.append("baseColorTexture", Table{{"index", add_texture(material)}});
    }
    Table written{{"name", material.name}, {"pbrMetallicRoughness", surface}};
    if (material.finish == Finish::glowing) {
        written.append("emissiveFactor", linear_factors(material.colour));
    } else if (material.finish == Finish::invisible) {
        written.append("alphaMode", "MASK");
    }
    return material_numbers_[material] = index_of_added(materials_, std::move(written));
}

Table Glb::primitive_of(const Material& material, const std::vector<Mesh::Face>& faces) {
    std::vector<float> positions;
    std::vector<float> normals;
    std::vector<float> texture_positions;
    std::vector<std::uint32_t> indices;
    for (const Mesh::Face& face : faces) {
        const auto first = static_cast<std::uint32_t>(positions.size() / 3);
        const std::array<float, 3> normal = normal_of(face);
        const std::uint32_t corners = face[2] == face[3] ? 3 : 4;
        for (std::uint32_t corner = 0; corner < corners; ++corner) {
            const Point point = face[corner];
            for (const int units : {point.x, point.y, point.z}) {
                positions.push_back(static_cast<float>(metres(units)));
            }
            normals.insert(normals.end(), normal.begin(), normal.end());
            const auto [u, v] = texture_position(point, normal);
            texture_positions.insert(texture_positions.end(), {u, v});
            if (corner >= 2) {
                indices.insert(indices.end(), {first, first + corner - 1, first + corner});
            }
        }
    }
    Table attributes{{"POSITION", add_accessor(positions, 3, true)}};
    attributes.append("NORMAL", add_accessor(normals, 3, false));
    if (material.texture != Material::Texture::none) {
        attributes.append("TEXCOORD_0", add_accessor(texture_positions, 2, false));
    }
    return {{"attributes", attributes}, {"indices", add_indices(indices)}, {"material", material_number(material)}};
}

int Glb::add(const std::string& name, const Mesh& mesh) {
    List primitives;
    for (const auto& [material, faces] : mesh.faces()) {
        primitives.emplace_back(primitive_of(material, faces));
    }
    return index_of_added(meshes_, {{"name", name}, {"primitives", primitives}});
}

int Glb::add(Node node) {
    constexpr int most_nodes = 1'000'000;
    if (node_count_ == most_nodes) {
        throw Refusal("limit.gltf", fmt::format("The level is over the limit of {} nodes.", most_nodes));
    }
    std::string name = node.name;
    while (!names_.insert(name).second) {
        name = fmt::format("{}_{}", node_count_, name);
    }
    Table written{{"name", name}};
    if (node.at != Point{}) {
        written.append("translation", List{metres(node.at.x), metres(node.at.y), metres(node.at.z)});
    }
    if (node.quarters != 0) {
        constexpr double root_half = std::numbers::sqrt2 / 2;
        const double sine = node.quarters == 2 ? 1 : node.quarters == 1 ? -root_half : root_half;
        written.append("rotation", List{0, sine, 0, node.quarters == 2 ? 0 : root_half});
    }
    if (node.mesh) {
        written.append("mesh", *node.mesh);
    }
    if (!node.children.empty()) {
        written.append("children", List(node.children.begin(), node.children.end()));
    }
    if (!node.extras.empty()) {
        written.append("extras", std::move(node.extras));
    }
    nodes_ += nodes_.empty() ? "" : ",";
    document::append_json(nodes_, std::move(written));
    return node_count_++;
}

std::string Glb::finish(int root, const std::string& title) && {
    Table top{{"asset", Table{{"version", "2.0"}, {"generator", "Lintel"}}},
              {"scene", 0},
              {"scenes", List(1, Table{{"name", title}, {"nodes", List(1, root)}})},
              {"samplers", List(1, Table{{"magFilter", gl_nearest}, {"minFilter", gl_linear_mipmap_linear}})}};
    // glTF forbids empty lists, and a floor may be all rock.
    List buffers(buffer_.empty() ? 0 : 1, Table{{"byteLength", buffer_.size()}});
    for (const auto& [key, list] : {std::pair{"meshes", &meshes_},
                                    {"materials", &materials_},
                                    {"textures", &textures_},
                                    {"images", &images_},
                                    {"accessors", &accessors_},
                                    {"bufferViews", &views_},
                                    {"buffers", &buffers}}) {
        if (!list->empty()) {
            top.append(key, std::move(*list));
        }
    }
    std::string json = document::print_json(std::move(top));
    json.insert(json.size() - 1, ",\"nodes\":[" + nodes_ + "]");
    pad_to_word(json, ' ');

    constexpr std::size_t header_bytes = 12;
    constexpr std::size_t chunk_header_bytes = 8;
    std::string file = "glTF";
    append_little_endian(file, 2);
    append_little_endian(file, header_bytes + chunk_header_bytes + json.size() +
                                   (buffer_.empty() ? 0 : chunk_header_bytes + buffer_.size()));
    append_little_endian(file, json.size());
    file.append("JSON").append(json);
    if (!buffer_.empty()) {
        append_little_endian(file, buffer_.size());
        file.append("BIN\0", 4).append(buffer_);
    }
    return file;
}

} // namespace lintel::formats::gltf
