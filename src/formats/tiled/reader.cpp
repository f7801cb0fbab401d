#include "formats/tiled/tiled.hpp"

#include "base/words.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "formats/editor/project.hpp"
#include "formats/exchange.hpp"
#include "formats/tiled/cells.hpp"
#include "formats/tiled/tilesets.hpp"
#include "sheet/budget.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>
#include <set>

namespace lintel::formats::tiled {
namespace {

struct Pixel {
    double x = 0;
    double y = 0;
};

/// A group is a floor if it has the property `floor`, or a name such as "Floor 2".
std::optional<int> floor_number_of(const Value& group) {
    if (const Table fields = fields_of(group); fields["floor"].is_integer()) {
        return fields["floor"].small_integer();
    }
    const std::string name = styleless(group["name"].text());
    int number = 0;
    const bool is_named = name.starts_with("floor") &&
                          std::from_chars(name.data() + 5, name.data() + name.size(), number).ec == std::errc{};
    return is_named ? std::optional(number) : std::nullopt;
}

/// An object's own fields, and those of its template or its tile that it does not override.
void inherit(Table& fields, const Table& from) {
    std::set<std::string> own;
    for (const Entry& entry : fields) {
        own.insert(entry.key);
    }
    for (const Entry& entry : from) {
        if (!own.contains(entry.key)) {
            fields.append(entry.key, entry.value);
        }
    }
}

editor::PixelBox turned_bounds(std::span<const Pixel> outline, double degrees, Pixel origin) {
    double cosine = std::cos(degrees * std::numbers::pi / 180);
    double sine = std::sin(degrees * std::numbers::pi / 180);
    if (std::fmod(degrees, 90) == 0) {
        cosine = std::round(cosine);
        sine = std::round(sine);
    }
    std::optional<editor::PixelBox> box;
    for (const Pixel point : outline) {
        const double x = origin.x + point.x * cosine - point.y * sine;
        const double y = origin.y + point.x * sine + point.y * cosine;
        const editor::PixelBox before = box.value_or(editor::PixelBox{x, y, x, y});
        box = {std::min(before.left, x), std::min(before.top, y), std::max(before.right, x),
               std::max(before.bottom, y)};
    }
    return *box;
}

class MapReader {
public:
    MapReader(const Value& map, Importing& job) : map_(map), job_(job), tilesets_(job) {}

    editor::Project run() {
        read_header();
        for (const Value& tileset : map_["tilesets"].list()) {
            tilesets_.add(tileset);
        }
        project_.fields = fields_of(map_);
        for (const Value& layer : map_["layers"].list()) {
            add_layer(layer, {}, {});
        }
        gather_floors();
        if (captions_ > 0) {
            note_skipped(job_.diagnostics, fmt::format("Left out: {}.", counted(captions_, "text object")));
        }
        return std::move(project_);
    }

private:
    void read_header() {
        if (const std::string& type = map_["type"].text(); type == "tileset" || type == "template" || type == "world") {
            throw Refusal("file.unknown_format", fmt::format("This is a {} of Tiled's. Give a map.", type));
        }
        Diagnostics faults;
        document::Fields fields(map_, "the map", faults);
        is_infinite_ = map_["infinite"].boolean() || map_["infinite"].integer() == 1;
        for (const std::string_view key : {"width", "height", "tilewidth", "tileheight"}) {
            fields.require(key);
        }
        extent_ = {0, 0, fields.integer("width", 0).value_or(0), fields.integer("height", 0).value_or(0)};
        square_ = {static_cast<double>(fields.integer("tilewidth", 1).value_or(1)),
                   static_cast<double>(fields.integer("tileheight", 1).value_or(1))};
        fields.list("layers");
        refuse_if_broken(what_it_is, faults);
        if (const std::string& way = map_["orientation"].text(); !way.empty() && way != "orthogonal") {
            refuse_broken(what_it_is, fmt::format("its orientation is {}, and only orthogonal maps have squares",
                                                  document::quoted(way)));
        }
        if (!is_infinite_) {
            model::require_floor_within_limits(extent_.width, extent_.height);
        }
    }

    /// Layers keep their order, so one that lies under the first floor's group stays under its layers.
    void gather_floors() {
        if (floors_.empty()) {
            floors_[1];
        } else if (std::ranges::any_of(layers_, [](const auto& layer) { return !layer.first; })) {
            note_assumed(job_.diagnostics,
                         "The layers that are in no floor's group are taken as part of the first floor.");
        }
        for (auto& [floor, layer] : layers_) {
            floors_[floor.value_or(floors_.begin()->first)].layers.push_back(std::move(layer));
        }
        if (floors_.begin()->first != 1 || floors_.rbegin()->first != std::ssize(floors_)) {
            note_assumed(job_.diagnostics, fmt::format("The floors are numbered again, from 1 to {}.", floors_.size()));
        }
        for (auto& [number, level] : floors_) {
            level.extents = {is_infinite_ ? drawn_ : extent_};
            project_.levels.push_back(std::move(level));
        }
    }

    /// `floor` is that of the group round it, if any.
    void add_group(const Value& group, Pixel offset, std::optional<int> floor) {
        if (const std::optional<int> number = floor ? std::nullopt : floor_number_of(group)) {
            if (!floors_.try_emplace(*number, editor::Level{fields_of(group)["name"].text()}).second) {
                refuse_broken(what_it_is, fmt::format("two groups are floor {}", *number), group.source);
            }
            floor = number;
        }
        for (const Value& inner : group["layers"].list()) {
            add_layer(inner, offset, floor);
        }
    }

    void add_layer(const Value& layer, Pixel offset, std::optional<int> floor) {
        const std::string name = editor::short_name(layer["name"]);
        const std::string& type = layer["type"].text();
        if (job_.mapping.ignores_layer(name)) {
            return;
        }
        offset = {offset.x + layer["offsetx"].number(), offset.y + layer["offsety"].number()};
        if (type == "group") {
            add_group(layer, offset, floor);
        } else if (type == "tilelayer") {
            editor::Layer& tiles = layers_.emplace_back(floor, editor::Layer{name}).second;
            for (const Value& chunk : layer["chunks"].list()) {
                tiles.patches.push_back(patch_of(chunk, layer, offset));
            }
            const bool has_data = !layer["data"].list().empty() || !document::trimmed(layer["data"].text()).empty();
            if (tiles.patches.empty() && (has_data || !is_infinite_)) {
                tiles.patches.push_back(patch_of(layer, layer, offset));
            }
        } else if (type == "objectgroup") {
            editor::Layer& objects = layers_.emplace_back(floor, editor::Layer{name}).second;
            for (const Value& object : layer["objects"].list()) {
                add_object(object, offset, objects);
            }
        } else if (type == "imagelayer") {
            note_skipped(job_.diagnostics, fmt::format("Left out: the image layer {}.", document::quoted(name)));
        } else {
            refuse_broken(what_it_is, fmt::format("the layer {} is of no known type", document::quoted(name)),
                          layer.source);
        }
    }

    editor::Patch patch_of(const Value& holder, const Value& layer, Pixel offset) {
        constexpr int farthest = 1'000'000;
        Diagnostics faults;
        document::Fields fields(holder, "a layer", faults);
        Rect area{
            fields.integer("x", -farthest, farthest).value_or(0), fields.integer("y", -farthest, farthest).value_or(0),
            fields.integer("width", 0).value_or(extent_.width), fields.integer("height", 0).value_or(extent_.height)};
        refuse_if_broken(what_it_is, faults);
        model::require_floor_within_limits(area.width, area.height, layer.source);
        coverage_.add(area);
        editor::Entity corner;
        editor::locate(corner, {offset.x, offset.y, offset.x + square_.x, offset.y + square_.y}, square_.x, square_.y);
        area.x += corner.area.x;
        area.y += corner.area.y;

        editor::Patch patch{area,
                            decode_cells(holder["data"], layer, static_cast<std::size_t>(area.width) * area.height)};
        std::size_t index = 0;
        for (const Square square : squares_of(area)) {
            std::uint32_t& cell = patch.cells[index++];
            cell = unflagged(cell) != 0 ? brush_number(cell) : 0;
            if (cell != 0) {
                drawn_ = hull(drawn_, {square.x, square.y, 1, 1});
            }
        }
        return patch;
    }

    std::uint32_t brush_number(std::uint32_t gid) {
        const auto [found, is_new] = brush_numbers_.try_emplace(gid, project_.brushes.size() + 1);
        if (is_new) {
            editor::Brush brush = tilesets_.brush(unflagged(gid));
            brush.flips = {.swaps_axes = (gid & 0x20000000U) != 0,
                           .left_to_right = (gid & 0x80000000U) != 0,
                           .top_to_bottom = (gid & 0x40000000U) != 0};
            editor::add_brush(project_, std::move(brush));
            budget_.add_data(project_.brushes.back().fields);
        }
        return found->second;
    }

    void add_object(const Value& object, Pixel offset, editor::Layer& layer) {
        const std::string& path = object["template"].text();
        const Value& file = path.empty() ? object["template"] : job_.open(path, "template");
        const Value& base = file["object"];
        const auto get = [&](std::string_view key) -> const Value& {
            return object[key].is_null() ? base[key] : object[key];
        };
        const std::string kind = class_of(class_of(object).empty() ? base : object);
        if (!get("text").is_null() && kind.empty()) {
            ++captions_;
            return;
        }
        editor::Entity entity{.label = editor::short_name(get("name")),
                              .handle = std::to_string(object["id"].integer()),
                              .fields = fields_of(object),
                              .source = object.source};
        inherit(entity.fields, fields_of(base));
        Pixel anchor;
        if (const std::uint32_t gid = unflagged(get("gid").integer()); gid != 0) {
            Tilesets& tilesets = object["gid"].is_null() ? tilesets_of(path, file) : tilesets_;
            const editor::Brush tile = tilesets.brush(gid);
            entity.names = tile.names;
            inherit(entity.fields, tile.fields);
            std::tie(anchor.x, anchor.y) = tilesets.anchor(gid);
        }
        if (!kind.empty() || (entity.names.empty() && !entity.label.empty())) {
            entity.names = {kind.empty() ? entity.label : kind};
        }

        const Pixel size{get("width").number(), get("height").number()};
        std::vector<Pixel> outline;
        for (const Value& point : get(get("polygon").is_null() ? "polyline" : "polygon").list()) {
            outline.push_back({point["x"].number(), point["y"].number()});
        }
        coverage_.add({0, 0, static_cast<int>(outline.size()), 1});
        const double degrees = get("rotation").number();
        entity.irregular = !outline.empty() || get("ellipse").boolean() || std::fmod(degrees, 90) != 0;
        if (outline.empty()) {
            outline = {{-anchor.x * size.x, -anchor.y * size.y}, {(1 - anchor.x) * size.x, (1 - anchor.y) * size.y}};
        }
        if (!object["x"].is_number() || !object["y"].is_number()) {
            refuse_broken(what_it_is, fmt::format("the object {} has no position", entity.handle), object.source);
        }
        const Pixel origin{offset.x + object["x"].number(), offset.y + object["y"].number()};
        editor::locate(entity, turned_bounds(outline, degrees, origin), square_.x, square_.y);
        budget_.add_data(entity.fields, object.source);
        layer.entities.push_back(std::move(entity));
    }

    /// A template numbers its tile by a tileset of its own.
    Tilesets& tilesets_of(const std::string& path, const Value& file) {
        const auto [found, is_new] = template_tilesets_.try_emplace(path, job_);
        if (is_new) {
            found->second.add(file["tileset"], path.substr(0, path.rfind('/') + 1));
        }
        return found->second;
    }

    const Value& map_;
    Importing& job_;
    Tilesets tilesets_;
    std::map<std::string, Tilesets> template_tilesets_;
    editor::Project project_;
    std::map<int, editor::Level> floors_;
    std::vector<std::pair<std::optional<int>, editor::Layer>> layers_; ///< from the bottom up, each with its floor
    std::map<std::uint32_t, std::uint32_t> brush_numbers_;
    bool is_infinite_ = false;
    Rect extent_;
    Rect drawn_;
    Pixel square_;
    int captions_ = 0;
    Coverage coverage_;
    sheet::Budget budget_;
};

} // namespace

bool recognises(const Value& document) {
    const Table& keys = document.table();
    return keys.contains("tiledversion") || keys.contains("tilewidth") ||
           (document["type"].text() == "map" && keys.contains("layers"));
}

model::Dungeon read(const Value& map, Importing& job) {
    return editor::dungeon_of(MapReader(map, job).run(), job.mapping, job.catalog, job.diagnostics);
}

} // namespace lintel::formats::tiled
