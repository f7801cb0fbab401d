#include "formats/tiled/tiled.hpp"

#include "base/limits.hpp"
#include "document/json.hpp"
#include "formats/editor/project.hpp"
#include "formats/exchange.hpp"
#include "formats/printing.hpp"
#include "formats/tiled/picture.hpp"

#include <fmt/core.h>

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
Rect pixels_of(const editor::Entity& entity) {
    Rect box{entity.area.x * tile_pixels, entity.area.y * tile_pixels, entity.area.width * tile_pixels,
             entity.area.height * tile_pixels};
    constexpr int thickness = tile_pixels / 4;
    const std::optional<Direction> side = direction_named(entity.fields["side"].text());
    if (side == Direction::north || side == Direction::south) {
        box = {box.x, box.y + (side == Direction::south ? tile_pixels - thickness : 0), box.width, thickness};
    } else if (side) {
        box = {box.x + (side == Direction::east ? tile_pixels - thickness : 0), box.y, thickness, box.height};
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
    if (std::int64_t{extent.width} * extent.height * std::ssize(project.levels) > limits::squares) {
        throw Refusal("limit.squares",
                      fmt::format("In a Tiled map every floor is as large as the largest, and that puts "
                                  "this dungeon over the limit of {} squares.",
                                  limits::squares));
    }
}

class MapWriter {
public:
    explicit MapWriter(const editor::Project& project) : project_(project) {
        for (const editor::Level& level : project.levels) {
            extent_ = hull(extent_, level.extents.front());
        }
    }

    Table run(const std::string& picture_name) {
        List floors;
        for (const editor::Level& level : project_.levels) {
            const int number = static_cast<int>(floors.size()) + 1;
            Table group = layer_header(fmt::format("Floor {}", number), "group", number == 1);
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
        Table map{{"type", "map"},
                  {"version", "1.8"},
                  {"orientation", "orthogonal"},
                  {"renderorder", "right-down"},
                  {"infinite", false},
                  {"width", extent_.width},
                  {"height", extent_.height},
                  {"tilewidth", tile_pixels},
                  {"tileheight", tile_pixels},
                  {"nextlayerid", last_layer_ + 1},
                  {"nextobjectid", objects_ + 1},
                  {"properties", properties_of(project_.fields)},
                  {"tilesets", List(1, tileset(picture_name))}};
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
        Table table = layer_header(layer.name, "tilelayer");
        table.append("width", extent_.width);
        table.append("height", extent_.height);
        table.append("data", std::move(data));
        return table;
    }

    Table object_layer(const editor::Layer& layer) {
        List objects;
        for (const editor::Entity& entity : layer.entities) {
            const Rect box = pixels_of(entity);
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
            ++objects_;
        }
        Table table = layer_header(layer.name, "objectgroup");
        table.append("color", fmt::format("#{:06x}", editor::colour_of(layer.name == "rooms" ? "room" : "goal")));
        table.append("draworder", "topdown");
        table.append("objects", std::move(objects));
        return table;
    }

    Table tileset(const std::string& picture_name) const {
        List tiles;
        for (const editor::Brush& brush : project_.brushes) {
            tiles.emplace_back(Table{{"id", tiles.size()}, {"type", brush.names.front()}});
        }
        return {{"firstgid", 1},
                {"name", "lintel"},
                {"tilewidth", tile_pixels},
                {"tileheight", tile_pixels},
                {"tilecount", tiles.size()},
                {"columns", tiles.size()},
                {"margin", 0},
                {"spacing", 0},
                {"image", picture_name},
                {"imagewidth", tiles.size() * tile_pixels},
                {"imageheight", tile_pixels},
                {"tiles", tiles}};
    }

    const editor::Project& project_;
    Rect extent_;
    int last_layer_ = 0;
    int objects_ = 0;
};

} // namespace

Written write(const model::Dungeon& dungeon, const compile::Catalog& catalog, const std::string& picture_name,
              Diagnostics& losses) {
    editor::Project project = editor::project_of(dungeon, catalog, losses);
    drop_unused_tile_layers(project);
    return {print_readably(MapWriter(project).run(picture_name), losses), tileset_picture(project.brushes)};
}

} // namespace lintel::formats::tiled
