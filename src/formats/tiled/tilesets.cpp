#include "formats/tiled/tilesets.hpp"

#include "formats/editor/project.hpp"
#include "formats/exchange.hpp"
#include "formats/tiled/cells.hpp"
#include "formats/tiled/properties.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace lintel::formats::tiled {
namespace {

Pixel anchor_of(const std::string& alignment) {
    if (alignment.empty() || alignment == "unspecified") {
        return {0, 1};
    }
    const auto along = [](bool is_first, bool is_last) { return is_first ? 0 : is_last ? 1 : 0.5; };
    return {along(alignment.ends_with("left"), alignment.ends_with("right")),
            along(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

/// The first of these that is a length.
double length_among(std::initializer_list<double> lengths) {
    return *std::ranges::find_if(lengths, [](double length) { return length > 0; });
}

std::vector<editor::Box> collision_shapes_of(const Value& tile, Pixel size) {
    std::vector<editor::Box> solids;
    for (const Value& shape : tile["objectgroup"]["objects"].list()) {
        std::vector<Pixel> outline = points_of(shape[shape["polygon"].is_null() ? "polyline" : "polygon"]);
        if (outline.empty()) {
            outline = corners_of({0, 0, shape["width"].number(), shape["height"].number()});
        }
        const editor::Box bounds =
            turned_bounds(outline, shape["rotation"].number(), {shape["x"].number(), shape["y"].number()});
        if (bounds.width() > 0 || bounds.height() > 0) { // a point marks a spot, and stops nobody
            solids.push_back(bounds.divided(size.x, size.y));
        }
    }
    return solids;
}

} // namespace

editor::Box Tile::picture(Pixel drawn, editor::Flips flips) const {
    const Pixel extent = flips.swaps_axes ? Pixel{drawn.y, drawn.x} : drawn;
    return editor::Box{0, -extent.y, extent.x, 0}.moved(offset.x * drawn.x / size.x, offset.y * drawn.y / size.y);
}

void Tilesets::add(const Value& entry, const std::string& folder) {
    if (entry["firstgid"].integer() < 1) {
        refuse_broken(what_it_is, "a tileset has no \"firstgid\"", entry.source);
    }
    const std::string& source = entry["source"].text();
    by_first_gid_[entry["firstgid"].integer()] = {&entry, source.empty() ? "" : folder + source};
}

/// A terrain's name, such as "Grass", is mostly about art. One that Lintel knows as rock or as terrain is more than
/// that, on the tiles that it covers at least half of.
void Tilesets::add_terrains(Tileset& tileset, const Value& terrain_set) const {
    std::map<std::int64_t, std::string> barriers;
    std::int64_t number = 0;
    for (const Value& colour : terrain_set["colors"].list()) {
        ++number;
        const std::string name = editor::short_name(colour[colour["class"].text().empty() ? "name" : "class"]);
        const std::optional<Sense> sense = editor::sense_of_type(name, job_.catalog);
        if (sense && (sense->is_rock() || sense->is_terrain() || sense->is_wall())) {
            barriers[number] = name;
        }
    }
    for (const Value& tile : terrain_set["wangtiles"].list()) {
        const List& parts = tile["wangid"].list();
        constexpr std::size_t corners_and_edges = 8;
        const auto painted = std::ssize(parts) - std::ranges::count(parts, Value(0));
        for (std::size_t index = 0; index < std::min(parts.size(), corners_and_edges); ++index) {
            if (barriers.contains(parts[index].integer()) && std::ranges::count(parts, parts[index]) * 2 >= painted) {
                tileset.terrains.try_emplace(tile["tileid"].integer(), barriers[parts[index].integer()]);
            }
        }
    }
}

std::pair<const std::int64_t, Tilesets::Tileset>& Tilesets::owner_of(std::uint32_t gid) {
    auto found = by_first_gid_.upper_bound(gid);
    if (found == by_first_gid_.begin()) {
        refuse_broken(what_it_is, fmt::format("the tile {} is in none of its tilesets", gid));
    }
    Tileset& tileset = (--found)->second;
    if (!tileset.path.empty()) {
        tileset.content = &job_.open(std::exchange(tileset.path, {}), "tileset");
    }
    if (!std::exchange(tileset.is_indexed, true)) {
        for (const Value& terrain_set : (*tileset.content)["wangsets"].list()) {
            add_terrains(tileset, terrain_set);
        }
        list_since_1_2((*tileset.content)["tileproperties"]);
        for (const Value& tile : list_since_1_2((*tileset.content)["tiles"])) {
            tileset.tiles[tile["id"].integer()] = &tile;
        }
    }
    return *found;
}

const Tile& Tilesets::tile(std::uint32_t gid) {
    if (const auto known = tiles_.find(gid); known != tiles_.end()) {
        return known->second;
    }
    static const Value plain;
    const auto& [first_gid, tileset] = owner_of(gid);
    const std::int64_t id = gid - first_gid;
    const Value& set = *tileset.content;
    const Value& own = tileset.tiles.contains(id) ? *tileset.tiles.at(id) : plain;
    const Pixel size{
        length_among({own["width"].number(), own["imagewidth"].number(), set["tilewidth"].number(), square_.x}),
        length_among({own["height"].number(), own["imageheight"].number(), set["tileheight"].number(), square_.y})};
    return tiles_[gid] = {.content = &own,
                          .kind = class_of(own).empty() && tileset.terrains.contains(id) ? tileset.terrains.at(id)
                                                                                         : class_of(own),
                          .names = {fmt::format("{}:{}", editor::short_name(set["name"]), id), std::to_string(id)},
                          .size = size,
                          .offset = {set["tileoffset"]["x"].number(), set["tileoffset"]["y"].number()},
                          .anchor = anchor_of(set["objectalignment"].text()),
                          .is_drawn_to_grid = set["tilerendersize"].text() == "grid",
                          .solids = collision_shapes_of(own, size)};
}

} // namespace lintel::formats::tiled
