#include "formats/tiled/tilesets.hpp"

#include "formats/editor/project.hpp"
#include "formats/exchange.hpp"
#include "formats/tiled/cells.hpp"
#include "formats/tiled/properties.hpp"

#include <fmt/format.h>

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

/// `parts` has a number for each corner or edge of a tile. The first of `terrains` has the number `first`.
void add_main_terrains(std::vector<const Value*>& found, const List& parts, const List& terrains, int first) {
    constexpr std::size_t most_parts = 8;
    constexpr std::size_t most_found = 64;
    const auto is_painted = [&](const Value& part) {
        return part.is_integer() && part.integer() >= first && part.integer() - first < std::ssize(terrains);
    };
    if (parts.size() > most_parts || found.size() > most_found) {
        return;
    }
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        if (is_painted(*part) && std::ranges::find(parts, *part) == part &&
            std::ranges::count(parts, *part) * 2 >= std::ranges::count_if(parts, is_painted)) {
            found.push_back(&terrains[part->integer() - first]);
        }
    }
}

} // namespace

editor::Box Tile::picture(Pixel drawn, editor::Flips flips) const {
    const auto laid = [&](Pixel each) { return flips.swaps_axes ? Pixel{each.y, each.x} : each; };
    const double fit = std::min(drawn.x / size.x, drawn.y / size.y);
    const Pixel scaled = keeps_aspect ? Pixel{size.x * fit, size.y * fit} : drawn;
    const Pixel margin = laid({(drawn.x - scaled.x) / 2, (drawn.y - scaled.y) / 2});
    return editor::Box{0, -laid(scaled).y, laid(scaled).x, 0}.moved(margin.x + offset.x * scaled.x / size.x,
                                                                    offset.y * scaled.y / size.y - margin.y);
}

void Tilesets::add(const Value& entry, const std::string& folder) {
    if (entry["firstgid"].integer() < 1) {
        refuse_broken(what_it_is, "a tileset has no \"firstgid\"", entry.source);
    }
    const std::string& source = entry["source"].text();
    by_first_gid_[entry["firstgid"].integer()] = {&entry, source.empty() ? "" : folder + source};
}

/// A terrain's name, such as "Grass", is mostly about art. Only one that Lintel knows as rock or terrain is a class.
std::string Tilesets::kind_of(const Value& tile, const std::vector<const Value*>& terrains,
                              const Value& tileset) const {
    if (!class_of(tile).empty()) {
        return class_of(tile);
    }
    std::vector<std::string> names;
    for (const Value* terrain : terrains) {
        names.push_back(editor::short_name((*terrain)["class"]));
        names.push_back(editor::short_name((*terrain)["name"]));
    }
    names.push_back(editor::short_name(tileset["class"]));
    const auto barrier = std::ranges::find_if(names, [&](const std::string& name) {
        return editor::sense_of_type(name, job_.catalog).value_or(Sense{}).is_barrier();
    });
    return barrier != names.end() ? *barrier : "";
}

std::pair<const std::int64_t, Tilesets::Tileset>& Tilesets::owner_of(std::uint32_t gid) {
    auto found = by_first_gid_.upper_bound(gid);
    if (found == by_first_gid_.begin()) {
        refuse_broken(what_it_is, fmt::format("the tile {} is in none of its tilesets", gid));
    }
    Tileset& tileset = (--found)->second;
    if (!tileset.path.empty()) {
        tileset.content = &job_.open(tileset.path, "tileset");
        paths_[editor::short_name((*tileset.content)["name"])] = std::exchange(tileset.path, {});
    }
    if (!std::exchange(tileset.is_indexed, true)) {
        for (const Value& terrain_set : (*tileset.content)["wangsets"].list()) {
            for (const Value& tile : terrain_set["wangtiles"].list()) {
                add_main_terrains(tileset.terrains[tile["tileid"].integer()], tile["wangid"].list(),
                                  terrain_set["colors"].list(), 1);
            }
        }
        list_since_1_2((*tileset.content)["tileproperties"]);
        for (const Value& tile : list_since_1_2((*tileset.content)["tiles"])) {
            tileset.tiles[tile["id"].integer()] = &tile;
        }
    }
    return *found;
}

std::pair<std::uint32_t, const Value*> Tilesets::tileset_of(std::uint32_t gid) {
    const auto& [first_gid, tileset] = owner_of(gid);
    return {static_cast<std::uint32_t>(first_gid), tileset.content};
}

const Tile& Tilesets::tile(std::uint32_t gid) {
    if (const auto known = tiles_.find(gid); known != tiles_.end()) {
        return known->second;
    }
    static const Value plain;
    auto& [first_gid, tileset] = owner_of(gid);
    const std::int64_t id = gid - first_gid;
    const Value& set = *tileset.content;
    const Value& own = tileset.tiles.contains(id) ? *tileset.tiles.at(id) : plain;
    const Pixel size{
        length_among({own["width"].number(), own["imagewidth"].number(), set["tilewidth"].number(), square_.x}),
        length_among({own["height"].number(), own["imageheight"].number(), set["tileheight"].number(), square_.y})};
    std::vector<const Value*> groups = tileset.terrains[id];
    add_main_terrains(groups, own["terrain"].list(), set["terrains"].list(), 0); // as before Tiled 1.5
    std::string kind = kind_of(own, groups, set);
    groups.push_back(&set);
    return tiles_[gid] = {.content = &own,
                          .groups = std::move(groups),
                          .kind = std::move(kind),
                          .names = {fmt::format("{}:{}", editor::short_name(set["name"]), id), std::to_string(id)},
                          .size = size,
                          .offset = {set["tileoffset"]["x"].number(), set["tileoffset"]["y"].number()},
                          .anchor = anchor_of(set["objectalignment"].text()),
                          .is_drawn_to_grid = set["tilerendersize"].text() == "grid",
                          .keeps_aspect = set["fillmode"].text() == "preserve-aspect-fit",
                          .solids = collision_shapes_of(own, size)};
}

} // namespace lintel::formats::tiled
