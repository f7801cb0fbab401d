#include "formats/tiled/users_tiles.hpp"

#include "compile/compile.hpp"
#include "document/text.hpp"
#include "formats/exchange.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::formats::tiled {
namespace {

/// The first tiles of our tileset are the brushes that have no number.
void rename_own_tiles(Table& tileset, std::span<const editor::Brush> brushes) {
    List& tiles = tileset.find("tiles")->edit_list();
    for (std::size_t index = 0; index < brushes.size() && !brushes[index].number; ++index) {
        Table& tile = tiles[index].edit_table();
        tile.set("type", brushes[index].names.front());
        List properties;
        for (const auto& [name, value, source] : brushes[index].fields) {
            const char* type = value.is_boolean() ? "bool" : value.is_integer() ? "int" : "string";
            properties.emplace_back(Table{{"name", name}, {"type", type}, {"value", value}});
        }
        if (!properties.empty()) {
            tile.set("properties", std::move(properties));
        }
    }
}

Table users_tileset(const std::string& name, std::uint32_t first_gid, int count, TileSize size,
                    std::span<const editor::Brush> brushes, const Mapping& mapping, Diagnostics& losses) {
    if (const auto path = mapping.exporting.tilesets.find(name); path != mapping.exporting.tilesets.end()) {
        return {{"firstgid", first_gid}, {"source", path->second}};
    }
    warn_lost(losses, fmt::format("The tileset {} is written with no picture, since its file is not known.",
                                  document::quoted(name)));
    losses.back().advice = "Give its path under [export.tilesets]. If it is embedded in a map, export it from there.";
    List tiles; // for what its own collisions and classes would have said
    for (const editor::Brush& brush : brushes) {
        if (brush.number && brush.number->first == name && brush.naming == editor::Naming::type) {
            tiles.emplace_back(Table{{"id", brush.number->second}, {"type", brush.names.front()}});
        }
    }
    return {{"firstgid", first_gid},
            {"name", name},
            {"tilewidth", size.width},
            {"tileheight", size.height},
            {"tilecount", count},
            {"columns", 0},
            {"margin", 0},
            {"spacing", 0},
            {"tiles", std::move(tiles)}};
}

} // namespace

Painted number_users_tiles(editor::Project& project, const Mapping& mapping, const model::Dungeon& dungeon,
                           const compile::Catalog& catalog, const std::string& picture_name, Diagnostics& losses) {
    constexpr int most_tiles = 1'000'000;
    std::vector<editor::Brush> own_brushes;
    std::map<std::string, int> counts;
    for (const editor::Brush& brush : project.brushes) {
        if (!brush.number) {
            own_brushes.push_back({{brush.names.back()}});
        } else if (const auto& [tileset, id] = *brush.number; id < most_tiles) {
            counts[tileset] = std::max(counts[tileset], id + 1);
        } else {
            throw Refusal("limit.tiles", fmt::format("A tile's number is over the limit of {}.", most_tiles));
        }
    }
    const TileSize size = project.tile_size > 0 ? TileSize{project.tile_size, project.tile_size} : TileSize{};
    const OwnTileset own(own_brushes, catalog, size, false);
    Table description = own.description(picture_name);
    rename_own_tiles(description, project.brushes);
    Painted painted{
        size, List(1, std::move(description)),
        [own, palette = art::palette_of(compile::stage(dungeon, catalog))] { return own.picture(palette); }};

    std::map<std::string, std::uint32_t> first_gids;
    std::uint32_t next_gid = own.count() + 1;
    for (const auto& [name, count] : counts) {
        painted.tilesets.emplace_back(
            users_tileset(name, first_gids[name] = next_gid, count, size, project.brushes, mapping, losses));
        next_gid += count;
    }
    std::vector<std::uint32_t> gids{0};
    for (const editor::Brush& brush : project.brushes) {
        gids.push_back(brush.number ? first_gids[brush.number->first] + brush.number->second : gids.size());
    }
    for (editor::Level& level : project.levels) {
        for (editor::Layer& layer : level.layers) {
            for (editor::Patch& patch : layer.patches) {
                std::ranges::transform(patch.cells, patch.cells.begin(),
                                       [&](std::uint32_t brush) { return gids[brush]; });
            }
        }
    }
    return painted;
}

} // namespace lintel::formats::tiled
