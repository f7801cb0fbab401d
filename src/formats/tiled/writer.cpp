#include "formats/tiled/tiled.hpp"

#include "document/json.hpp"
#include "formats/editor/dialect.hpp"
#include "formats/exchange.hpp"
#include "formats/printing.hpp"
#include "formats/tiled/paint/painting.hpp"
#include "formats/tiled/users_tiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lintel::formats::tiled {
namespace {

/// Empty for a value that no type of property holds exactly.
std::string_view property_type_of(const Value& value) {
    if (value.is_integer()) {
        return value.integer() == value.small_integer() ? "int" : "";
    }
    if (value.is_number()) {
        return std::isfinite(value.number()) && std::floor(value.number()) != value.number() ? "float" : "";
    }
    return value.is_boolean() ? "bool" : value.is_text() ? "string" : "";
}

void add_property(List& properties, const std::string& name, const Value& value) {
    if (editor::is_reference(value)) {
        properties.emplace_back(
            Table{{"name", name}, {"type", "object"}, {"value", std::stoi(editor::handle_in(value))}});
    } else if (const std::string_view type = property_type_of(value); !type.empty()) {
        properties.emplace_back(Table{{"name", name}, {"type", type}, {"value", value}});
    } else if (value.list().empty()) {
        add_property(properties, name, document::print_json(value));
    } else { // only Tiled 1.12 has lists
        for (std::size_t index = 0; index < value.list().size(); ++index) {
            add_property(properties, fmt::format("{}.{}", name, index + 1), value.list()[index]);
        }
    }
}

List properties_of(const Table& fields) {
    List properties;
    for (const Entry& field : fields) {
        if (field.key != "props") {
            add_property(properties, field.key, field.value);
        }
    }
    Table nested;
    for (const Entry& prop : fields["props"].table()) {
        if (property_type_of(prop.value).empty()) {
            nested.append(prop.key, prop.value);
        } else {
            add_property(properties, "props." + prop.key, prop.value);
        }
    }
    if (!nested.empty()) {
        add_property(properties, "props", document::print_json(std::move(nested)));
    }
    return properties;
}

/// A thing on an edge is drawn along it, and still has its centre in its own square.
Rect pixels_of(const editor::Entity& entity, TileSize tile) {
    Rect box{entity.area.x * tile.width, entity.area.y * tile.height, entity.area.width * tile.width,
             entity.area.height * tile.height};
    const std::optional<Direction> side = direction_named(entity.fields["side"].text());
    if (side == Direction::north || side == Direction::south) {
        const int thickness = tile.height / 4;
        box = {box.x, box.y + (side == Direction::south ? tile.height - thickness : 0), box.width, thickness};
    } else if (side) {
        const int thickness = tile.width / 4;
        box = {box.x + (side == Direction::east ? tile.width - thickness : 0), box.y, thickness, box.height};
    }
    return box;
}

/// Every layer is as large as the largest floor, so an empty one is dear. Anyone can add it again in the editor.
void drop_unused_tile_layers(editor::Project& project) {
    Rect extent;
    for (editor::Level& level : project.levels) {
        extent = hull(extent, level.extents.front());
        std::erase_if(level.layers, [](const editor::Layer& layer) {
            return !layer.patches.empty() &&
                   std::ranges::all_of(layer.patches.front().cells, [](std::uint32_t cell) { return cell == 0; });
        });
    }
    require_map_within_limits(extent, project.levels.size());
}

class MapWriter {
public:
    MapWriter(const editor::Project& project, TileSize tile) : project_(project), tile_(tile) {
        for (const editor::Level& level : project.levels) {
            extent_ = hull(extent_, level.extents.front());
        }
    }

    Table run(List tilesets, const Mapping& mapping) {
        List floors;
        for (const editor::Level& level : project_.levels) {
            const int number = static_cast<int>(floors.size()) + 1;
            const bool is_named = number <= std::ssize(mapping.floors) && !is_pattern(mapping.floors[number - 1]);
            Table group = layer_header(is_named ? mapping.floors[number - 1] : fmt::format("Floor {}", number), "group",
                                       number == 1);
            Table fields{{"floor", number}};
            if (!level.name.empty()) {
                fields.append("name", level.name);
            }
            group.append("properties", properties_of(fields));
            List layers;
            for (const editor::Layer& layer : level.layers) {
                layers.emplace_back(layer.patches.empty() ? object_layer(layer) : tile_layer(layer));
            }
            group.append("layers", std::move(layers));
            floors.emplace_back(std::move(group));
        }
        // A game that has maps of one floor looks for its layers at the top.
        if (mapping.has_ground() && mapping.floors.empty() && floors.size() == 1 && project_.levels[0].name.empty()) {
            floors = List(floors.front()["layers"].list());
        }
        Table map{{"type", "map"},
                  {"version", "1.8"},
                  {"orientation", "orthogonal"},
                  {"renderorder", "right-down"},
                  {"infinite", false},
                  {"width", extent_.width},
                  {"height", extent_.height},
                  {"tilewidth", tile_.width},
                  {"tileheight", tile_.height},
                  {"nextlayerid", last_layer_ + 1},
                  {"nextobjectid", last_object_ + 1},
                  {"properties", properties_of(project_.fields)}};
        map.append("tilesets", std::move(tilesets));
        map.append("layers", std::move(floors));
        return map;
    }

private:
    Table layer_header(const std::string& name, std::string_view type, bool visible = true) {
        return {{"id", ++last_layer_}, {"name", name},      {"type", type}, {"x", 0}, {"y", 0},
                {"opacity", 1},        {"visible", visible}};
    }

    Table tile_layer(const editor::Layer& layer) {
        const editor::Patch& patch = layer.patches.front();
        List data;
        data.reserve(static_cast<std::size_t>(extent_.width) * extent_.height);
        std::size_t index = 0;
        for (const Square square : squares_of(extent_)) {
            data.emplace_back(patch.area.contains(square) ? patch.cells[index++] : 0);
        }
        Table table = layer_header(layer.name, "tilelayer", !layer.is_hidden);
        if (layer.is_off_grid) {
            table.append("offsetx", -tile_.width / 2.0);
            table.append("offsety", -tile_.height / 2.0);
        }
        if (!layer.fields.empty()) {
            table.append("properties", properties_of(layer.fields));
        }
        table.append("width", extent_.width);
        table.append("height", extent_.height);
        table.append("data", std::move(data));
        return table;
    }

    Table object_layer(const editor::Layer& layer) {
        List objects;
        for (const editor::Entity& entity : layer.entities) {
            const Rect box = pixels_of(entity, tile_);
            objects.emplace_back(Table{{"id", std::stoi(entity.handle)},
                                       {"name", entity.label},
                                       {"type", entity.names.front()},
                                       {"x", box.x},
                                       {"y", box.y},
                                       {"width", box.width},
                                       {"height", box.height},
                                       {"rotation", 0},
                                       {"visible", true},
                                       {"properties", properties_of(entity.fields)}});
            if (entity.tile != 0) {
                objects.back().edit_table().append("gid", entity.tile);
            }
            last_object_ = std::max(last_object_, std::stoi(entity.handle));
        }
        Table table = layer_header(layer.name, "objectgroup");
        table.append("color", fmt::format("#{:06x}", editor::colour_of(layer.name == "rooms" ? "room" : "goal")));
        if (layer.name == "rooms") {
            table.set("opacity", 0.2); // Tiled fills each rectangle, which would dim the rooms' tiles
        }
        table.append("draworder", "topdown");
        table.append("objects", std::move(objects));
        return table;
    }

    const editor::Project& project_;
    TileSize tile_;
    Rect extent_;
    int last_layer_ = 0;
    int last_object_ = 0;
};

} // namespace

Written write(const model::Dungeon& dungeon, const compile::Catalog& catalog, const std::string& picture_name,
              Diagnostics& losses, const TilesetFile& tileset, const Mapping& mapping) {
    editor::Project project = editor::project_of(dungeon, catalog, losses);
    project.editor = "Tiled";
    Painted painted;
    if (mapping.has_ground() && tileset.bytes.empty()) {
        project = editor::in_dialect(std::move(project), dungeon, mapping, catalog, losses);
        painted = number_users_tiles(project, mapping, dungeon, catalog, picture_name, losses);
    } else if (mapping.has_names()) {
        editor::in_dialect(project, dungeon, mapping, catalog, losses); // for its warnings
        painted = paint(project, dungeon, catalog, picture_name, tileset);
        editor::name_things(project, mapping);
    } else {
        painted = paint(project, dungeon, catalog, picture_name, tileset);
    }
    drop_unused_tile_layers(project);
    return {print_readably(MapWriter(project, painted.size).run(std::move(painted.tilesets), mapping), losses),
            std::move(painted.picture)};
}

} // namespace lintel::formats::tiled
