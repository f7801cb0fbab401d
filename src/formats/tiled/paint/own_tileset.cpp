#include "formats/tiled/paint/own_tileset.hpp"

#include "base/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::formats::tiled {
namespace {

constexpr int tileset_columns = 20;

/// All 47.
std::vector<art::Joins> all_joins() {
    std::vector<art::Joins> cases;
    for (unsigned bits = 0; bits < 256; ++bits) {
        art::Joins joins{};
        for (unsigned part = 0; part < joins.size(); ++part) {
            joins[part] = (bits >> part & 1U) != 0;
        }
        const auto is_loose = [&](int corner) {
            return joins[corner] && !(joins[corner - 1] && joins[(corner + 1) % 8]);
        };
        if (std::ranges::none_of(std::array{1, 3, 5, 7}, is_loose)) {
            cases.push_back(joins);
        }
    }
    return cases;
}

Table wang_colour(const std::string& type, std::string_view name) {
    return {
        {"name", name}, {"color", fmt::format("#{:06x}", editor::colour_of(type))}, {"tile", -1}, {"probability", 1}};
}

} // namespace

OwnTileset::OwnTileset(std::span<const editor::Brush> brushes, const compile::Catalog& catalog, TileSize size,
                       bool joins)
    : size_(size) {
    for (const editor::Brush& brush : brushes) {
        tiles_.push_back({brush.names.front()});
    }
    for (const art::Sprite sprite : art::all_sprites()) {
        // Only a sprite that is named for a piece says what it is. A locked door must not be read as a plain one.
        const compile::Piece* piece = catalog.find(sprite.name);
        const bool is_thing = piece != nullptr && piece->layer != compile::Layer::terrain;
        tiles_.push_back({.type = is_thing ? std::string(sprite.name) : "", .sprite = sprite});
        sprite_numbers_[sprite] = static_cast<std::uint32_t>(tiles_.size());
    }
    if (!joins) {
        return;
    }
    for (int variant = 1; variant < art::pavings; ++variant) {
        tiles_.push_back(
            {.type = "floor", .variant = variant, .probability = variant < art::whole_pavings ? 0.5 : 0.08});
    }
    tiles_.push_back({.type = "corridor", .variant = 1});
    tiles_.push_back({.type = "corridor", .variant = 2});
    for (const editor::Brush& brush : brushes) {
        if (const std::string& type = brush.names.front(); type == "rock" || art::pool_colour(type)) {
            add_joining_tiles(type);
        }
    }
}

void OwnTileset::add_joining_tiles(const std::string& type) {
    joining_types_.push_back(type);
    for (const art::Joins joins : all_joins()) {
        if (joins != art::all_joined) { // which is the brush's own tile
            tiles_.push_back({type, joins});
        }
    }
    // Variety goes where the eye rests: on straight walls, and on open water.
    constexpr art::Joins facing_south{true, true, true, false, false, false, true, true};
    for (const int variant : {1, 2}) {
        const bool is_rock = type == "rock";
        tiles_.push_back({type, is_rock ? facing_south : art::all_joined, variant, is_rock && variant == 2 ? 0.25 : 1});
    }
}

/// Walls stand on floor, so that Tiled's terrain brush can carve as well as build. A pool lies on a layer of its own.
Table OwnTileset::wang_set(const std::string& type) const {
    const bool is_rock = type == "rock";
    List colours;
    if (is_rock) {
        colours.emplace_back(wang_colour("floor", "Floor"));
    }
    colours.emplace_back(wang_colour(type, is_rock ? "Wall" : capitalized(type)));
    List tiles;
    for (std::size_t id = 0; id < tiles_.size(); ++id) {
        const OwnTile& tile = tiles_[id];
        // A lone square has no mark in a Wang set, and is found by its class.
        if ((tile.type == type && tile.joins != art::Joins{}) || (is_rock && tile.type == "floor")) {
            List parts;
            for (const bool is_joined : tile.joins) {
                parts.emplace_back(colours.size() - (is_joined && tile.type == type ? 0 : 1));
            }
            tiles.emplace_back(Table{{"tileid", id}, {"wangid", std::move(parts)}});
        }
    }
    return {{"name", is_rock ? "Walls" : capitalized(type)},
            {"type", "mixed"},
            {"tile", -1},
            {"colors", std::move(colours)},
            {"wangtiles", std::move(tiles)}};
}

int OwnTileset::rows() const {
    return (static_cast<int>(tiles_.size()) + tileset_columns - 1) / tileset_columns;
}

std::uint32_t OwnTileset::number_of(const scene::Sprite& thing) const {
    if (art::pool_colour(thing.look.symbol)) {
        return static_cast<std::uint32_t>(std::ranges::find(tiles_, thing.look.symbol, &OwnTile::type) -
                                          tiles_.begin()) +
               1;
    }
    return sprite_numbers_.at(art::sprite_for(thing));
}

std::uint32_t OwnTileset::count() const {
    return static_cast<std::uint32_t>(rows() * tileset_columns);
}

Table OwnTileset::description(const std::string& picture_name) const {
    List tiles;
    for (std::size_t id = 0; id < tiles_.size(); ++id) {
        if (!tiles_[id].type.empty()) {
            Table tile{{"id", id}, {"type", tiles_[id].type}};
            if (tiles_[id].probability != 1) {
                tile.append("probability", tiles_[id].probability);
            }
            tiles.emplace_back(std::move(tile));
        }
    }
    List sets;
    for (const std::string& type : joining_types_) {
        sets.emplace_back(wang_set(type));
    }
    Table tileset{{"firstgid", 1},
                  {"name", "lintel"},
                  {"tilewidth", size_.width},
                  {"tileheight", size_.height},
                  {"tilecount", count()},
                  {"columns", tileset_columns},
                  {"margin", 0},
                  {"spacing", 0},
                  {"objectalignment", "topleft"},
                  {"image", picture_name},
                  {"imagewidth", tileset_columns * size_.width},
                  {"imageheight", rows() * size_.height}};
    tileset.append("tiles", std::move(tiles));
    tileset.append("wangsets", std::move(sets));
    return tileset;
}

art::Image OwnTileset::image_of(const OwnTile& tile, const art::Palette& palette) {
    const std::string& type = tile.type;
    if (tile.sprite) {
        return art::image_of(*tile.sprite, palette);
    }
    if (type == "rock") {
        return art::wall(palette, tile.joins, tile.variant);
    }
    if (type == "floor" || type == "corridor") {
        return (type == "floor" ? art::paving : art::cobbles)(palette, tile.variant);
    }
    if (type.starts_with("height_")) {
        return art::height_shade(type.back() - '0');
    }
    return art::pool_colour(type) ? art::pool(type, tile.joins, tile.variant)
                                  : art::image_of(art::sprite_for(type == "fixture" ? "pillar" : type), palette);
}

std::string OwnTileset::picture(const art::Palette& palette) const {
    art::Image sheet(tileset_columns * size_.width, rows() * size_.height);
    for (int id = 0; id < std::ssize(tiles_); ++id) {
        const Rect place{id % tileset_columns * size_.width, id / tileset_columns * size_.height, size_.width,
                         size_.height};
        art::paste(sheet, place, image_of(tiles_[id], palette));
    }
    return art::png_of(sheet);
}

} // namespace lintel::formats::tiled
