#include "formats/tiled/tiled.hpp"

#include "base/words.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "formats/editor/project.hpp"
#include "formats/exchange.hpp"
#include "formats/tiled/cells.hpp"
#include "formats/tiled/paint/painted_layers.hpp"
#include "formats/tiled/properties.hpp"
#include "formats/tiled/tilesets.hpp"
#include "sheet/budget.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace lintel::formats::tiled {
namespace {

/// The whole number that a text starts with.
std::optional<int> leading_number_of(std::string_view text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const std::string_view rest = text.substr(static_cast<std::size_t>(end - text.data()));
    const bool has_fraction = rest.size() > 1 && rest[0] == '.' && rest[1] >= '0' && rest[1] <= '9';
    return error == std::errc{} && !has_fraction ? std::optional(number) : std::nullopt;
}

/// 2 for "Floor 2", "floor_2_walls" and "Walls of floor 2". Nothing for "Floor -1", which may be above or below.
std::optional<int> floor_named_in(std::string_view name) {
    constexpr std::string_view word = "floor";
    const std::string lowered = lower_case(name);
    const std::size_t found = lowered.find(word);
    const std::size_t digits =
        found == std::string::npos ? found : lowered.find_first_not_of(" _-", found + word.size());
    return digits == std::string::npos || lowered.substr(0, digits).ends_with(" -")
               ? std::nullopt
               : leading_number_of(std::string_view(lowered).substr(digits));
}

/// The floor that the mapping, the property `floor` or the first word of its name says that a group is.
std::optional<int> floor_stated_for(const std::string& group, const Table& fields, const Mapping& mapping) {
    const auto listed = std::ranges::find_if(
        mapping.floors, [&](const std::string& pattern) { return matches_pattern(pattern, group); });
    if (listed != mapping.floors.end()) {
        return static_cast<int>(listed - mapping.floors.begin()) + 1;
    }
    if (fields["floor"].is_integer()) {
        return fields["floor"].small_integer();
    }
    if (const std::optional<int> typed = leading_number_of(fields["floor"].text())) {
        return typed;
    }
    return styleless(group).starts_with("floor") ? floor_named_in(group) : std::nullopt;
}

/// Of a layer or an object.
bool is_hidden(const Value& visible, const Value& opacity) {
    return visible == Value(false) || visible == Value(0) || opacity.number(1) == 0;
}

/// What a layer takes from the groups round it.
struct Setting {
    Pixel offset;
    std::optional<int> floor;
    bool is_hidden = false;
    bool has_parallax = false;
    bool collides = false;
    std::vector<std::string> groups; ///< as a layer has them
};

class MapReader {
public:
    MapReader(const Value& map, Importing& job)
        : map_(map), job_(job), square_{map["tilewidth"].number(), map["tileheight"].number()}, tilesets_(job, square_),
          properties_(job), painted_(job, tilesets_, project_) {}

    editor::Project run() {
        read_header();
        for (const Value& tileset : map_["tilesets"].list()) {
            tilesets_.add(tileset);
        }
        project_.fields = properties_.fields_of({&map_}, map_["class"].text());
        for (const Value& layer : map_["layers"].list()) {
            add_layer(layer, {});
        }
        gather_floors();
        project_.editor = "Tiled";
        project_.tile_size = map_["tilewidth"].small_integer();
        project_.tilesets = tilesets_.paths();
        properties_.report(!map_["tiledversion"].is_null());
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
        fields.integer("tilewidth", 1);
        fields.integer("tileheight", 1);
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

    /// A layer outside the floors' groups may name its floor, as "Floor 2 walls" does.
    void place_loose_layers() {
        for (auto& [floor, layer] : layers_) {
            const std::optional<int> named = floor ? std::nullopt : floor_named_in(layer.name);
            if (named && floors_.contains(*named)) {
                floor = named;
                layer.groups = {first_groups_.at(*named).name};
            } else if (named && layer.groups.empty()) {
                layer.groups = {fmt::format("Floor {}", *named)};
            } else if (layer.groups.empty() && !first_groups_.empty()) {
                layer.groups = {first_groups_.begin()->second.name};
            }
        }
    }

    /// Layers keep their order, so one that lies under the first floor's group stays under its layers.
    void gather_floors() {
        place_loose_layers();
        if (floors_.empty()) {
            floors_[1];
        } else if (std::ranges::any_of(layers_, [](const auto& layer) { return !layer.first; })) {
            note_assumed(job_.diagnostics,
                         "The layers that are in no floor's group are taken as part of the first floor.");
        }
        for (auto& [floor, layer] : layers_) {
            painted_.mark_corridors(layer, floor);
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

    void add_group(const Value& group, const Table& fields, Setting setting) {
        const std::string name = editor::short_name(group["name"]);
        const std::optional<int> stated = floor_stated_for(group["name"].text(), fields, job_.mapping);
        if (const auto number = setting.floor ? std::nullopt : stated ? stated : floor_named_in(name)) {
            if (floors_.try_emplace(*number, editor::Level{fields["name"].text()}).second) {
                first_groups_[*number] = {name, setting.is_hidden};
            } else {
                note_same_floor(name, *number);
            }
            setting.floor = number;
            setting.groups = {stated ? first_groups_[*number].name : name};
            // Floors lie on top of each other, so all but one are hidden.
            setting.is_hidden = setting.is_hidden && !first_groups_[*number].is_hidden;
        } else if (constexpr std::size_t most_groups = 3; !setting.floor && setting.groups.size() < most_groups) {
            project_.groups.insert(project_.groups.begin(), setting.groups.empty() ? 1 : 0, name);
            setting.groups.push_back(name);
        }
        for (const Value& inner : group["layers"].list()) {
            add_layer(inner, setting);
        }
    }

    void note_same_floor(const std::string& group, int number) {
        std::string message =
            fmt::format("The group {} is taken as more of floor {}.", document::quoted(group), number);
        if (lower_case(group).find("copy") == std::string::npos) {
            note_assumed(job_.diagnostics, std::move(message));
        } else {
            warn_unclear(job_.diagnostics, std::move(message),
                         "If it is a floor of its own, give it another number, in its name and in its property floor.");
        }
    }

    void note_ignored(const Value& layer) {
        for (const Value& object : layer["objects"].list()) {
            const bool refers = std::ranges::any_of(object["properties"].list(), [](const Value& property) {
                const std::string& type = property["type"].text();
                return type == "list" || (type == "object" && property["value"].integer() != 0);
            });
            project_.ignored.push_back(
                {std::to_string(object["id"].integer()), editor::short_name(object["name"]), refers});
        }
        std::ranges::for_each(layer["layers"].list(), [&](const Value& inner) { note_ignored(inner); });
    }

    void read_tiles(editor::Layer& tiles, const Value& layer, const Table& fields, const Setting& setting) {
        const Pixel offset = setting.offset;
        const std::string& order = map_["renderorder"].text();
        tiles.order = {.left_to_right = order.starts_with("left"), .top_to_bottom = order.ends_with("up")};
        tiles.is_off_grid =
            tiles.is_off_grid || !editor::is_on_grid(offset.x / square_.x) || !editor::is_on_grid(offset.y / square_.y);
        for (const Value& chunk : layer["chunks"].list()) {
            tiles.patches.push_back(patch_of(chunk, layer, offset));
        }
        const bool has_data = !layer["data"].list().empty() || !document::trimmed(layer["data"].text()).empty();
        if (tiles.patches.empty() && (has_data || !is_infinite_)) {
            tiles.patches.push_back(patch_of(layer, layer, offset));
        }
        if (PaintedLayers::takes(fields)) {
            painted_.read(tiles, fields, {offset.x / square_.x, offset.y / square_.y}, setting.floor);
            drawn_ = tiles.patches.empty() ? drawn_ : hull(drawn_, tiles.patches.front().area);
        } else {
            std::ranges::for_each(tiles.patches, [this](editor::Patch& patch) { find_brushes(patch); });
        }
    }

    void add_layer(const Value& layer, Setting setting) {
        const std::string name = editor::short_name(layer["name"]);
        const std::string& type = layer["type"].text();
        // A pattern must not take a whole group, whose layers may have lines of their own.
        if ((type != "group" || job_.mapping.layers.exact(name) != nullptr) && job_.ignores_layer(name)) {
            note_ignored(layer);
            return;
        }
        const Table fields = properties_.fields_of({&layer}, layer["class"].text());
        budget_.add_data(fields, layer.source);
        const Pixel offset{setting.offset.x + layer["offsetx"].number(), setting.offset.y + layer["offsety"].number()};
        setting = {offset,
                   setting.floor,
                   setting.is_hidden || is_hidden(layer["visible"], layer["opacity"]),
                   setting.has_parallax || layer["parallaxx"].number(1) != 1 || layer["parallaxy"].number(1) != 1,
                   editor::collides(fields).value_or(setting.collides),
                   setting.groups};
        const auto add = [&]() -> editor::Layer& {
            return layers_
                .emplace_back(setting.floor, editor::Layer{.name = name,
                                                           .is_hidden = setting.is_hidden,
                                                           .is_off_grid = setting.has_parallax,
                                                           .collides = setting.collides,
                                                           .groups = setting.groups})
                .second;
        };
        if (type == "group") {
            add_group(layer, fields, setting);
        } else if (type == "tilelayer") {
            read_tiles(add(), layer, fields, setting);
        } else if (type == "objectgroup") {
            editor::Layer& shown = add();
            editor::Layer hidden = shown;
            hidden.is_hidden = true;
            for (const Value& object : layer["objects"].list()) {
                add_object(object, offset, is_hidden(object["visible"], object["opacity"]) ? hidden : shown);
            }
            if (!hidden.entities.empty()) {
                layers_.emplace_back(setting.floor, std::move(hidden));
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
        area.x += editor::nearest_line(offset.x / square_.x);
        area.y += editor::nearest_line(offset.y / square_.y);

        return {area, decode_cells(holder["data"], layer, static_cast<std::size_t>(area.width) * area.height)};
    }

    /// Changes its cells from tile numbers to brushes.
    void find_brushes(editor::Patch& patch) {
        std::size_t index = 0;
        for (const Square square : squares_of(patch.area)) {
            std::uint32_t& cell = patch.cells[index++];
            cell = unflagged(cell) != 0 ? brush_number(cell) : 0;
            if (cell != 0) {
                drawn_ = hull(drawn_, editor::squares_of_tile(project_.brushes[cell - 1], square));
            }
        }
    }

    std::uint32_t brush_number(std::uint32_t gid) {
        const auto [found, is_new] = brush_numbers_.try_emplace(gid, project_.brushes.size() + 1);
        if (is_new) {
            const Tile& tile = tilesets_.tile(unflagged(gid));
            const std::string& kind = tile.kind;
            editor::Brush brush{.names = tile.names,
                                .fields = properties_.fields_of({tile.content}, kind),
                                .flips = flips_of(gid),
                                .naming = editor::Naming::number};
            if (!kind.empty()) {
                brush.names.insert(brush.names.begin(), kind);
                brush.naming = editor::Naming::type;
            }
            brush.box = tile.picture(tile.is_drawn_to_grid ? square_ : tile.size, brush.flips)
                            .divided(square_.x, square_.y)
                            .moved(0, 1);
            brush.solids = solids_of(tile, brush.box, brush.flips);
            brush.collides = groups_collide(tile);
            editor::add_brush(project_, std::move(brush));
            budget_.add_data(project_.brushes.back().fields);
        }
        return found->second;
    }

    /// The first of a tile's groups that says anything of collisions decides.
    bool groups_collide(const Tile& tile) {
        for (const Value* group : tile.groups) {
            const auto [found, is_new] = group_collisions_.try_emplace(group);
            if (is_new) {
                found->second = editor::collides(properties_.fields_of({group}, editor::short_name((*group)["class"])));
            }
            if (const std::optional<bool> collides = found->second) {
                return *collides;
            }
        }
        return false;
    }

    std::vector<editor::Box> solids_of(const Tile& tile, editor::Box picture, editor::Flips flips) {
        constexpr int squares_per_shape = 16; // in memory
        coverage_.add({0, 0, static_cast<int>(tile.solids.size()), squares_per_shape});
        std::vector<editor::Box> solids;
        solids.reserve(tile.solids.size());
        for (const editor::Box solid : tile.solids) {
            solids.push_back(part_of_picture(solid, picture, flips));
        }
        return solids;
    }

    /// An object, with the template that gives whatever it does not set.
    struct Object {
        const Value& own;
        const Value& base;

        const Value& operator[](std::string_view key) const { return own[key].is_null() ? base[key] : own[key]; }
    };

    void add_object(const Value& own, Pixel offset, editor::Layer& layer) {
        const std::string& path = own["template"].text();
        const Value& file = path.empty() ? own["template"] : job_.open(path, "template");
        const Object object{own, file["object"]};
        std::string kind = class_of(class_of(own).empty() ? object.base : own);
        if (!object["text"].is_null() && kind.empty()) {
            ++captions_;
            return;
        }
        editor::Entity entity{.label = editor::short_name(object["name"]),
                              .handle = std::to_string(own["id"].integer()),
                              .source = own.source};
        if (!own["x"].is_number() || !own["y"].is_number()) {
            refuse_broken(what_it_is, fmt::format("the object {} has no position", entity.handle), own.source);
        }
        const Tile* tile = nullptr;
        if (const std::uint32_t gid = unflagged(object["gid"].integer()); gid != 0) {
            tile = &(own["gid"].is_null() ? tilesets_of(path, file) : tilesets_).tile(gid);
            entity.is_tile = kind.empty();
            entity.names = entity.is_tile ? tile->names : entity.names;
            entity.collides = groups_collide(*tile);
            kind = kind.empty() ? tile->kind : kind;
        }
        entity.naming = !kind.empty()           ? editor::Naming::type
                        : !entity.label.empty() ? editor::Naming::label
                                                : editor::Naming::number;
        if (entity.naming != editor::Naming::number) {
            entity.names.insert(entity.names.begin(), kind.empty() ? entity.label : kind);
        }
        entity.fields = properties_.fields_of({&own, &object.base, tile != nullptr ? tile->content : &own}, kind);
        budget_.add_data(entity.fields, own.source);
        // A direction that was typed for the object as it now lies is meant as it is.
        const bool is_template_turned = object.base["rotation"].number() != 0 ||
                                        unflagged(object.base["gid"].integer()) != object.base["gid"].integer();
        for (const Entry& field : properties_.fields_of({&own, is_template_turned ? &object.base : &own}, {})) {
            entity.unturned.push_back(field.key);
        }
        place(entity, object, tile, {offset.x + own["x"].number(), offset.y + own["y"].number()});
        layer.entities.push_back(std::move(entity));
    }

    void place(editor::Entity& entity, const Object& object, const Tile* tile, Pixel origin) {
        const double degrees = object["rotation"].number();
        const auto on_map = [&](std::span<const Pixel> outline) {
            return turned_bounds(outline, degrees, origin).divided(square_.x, square_.y);
        };
        Pixel size{object["width"].number(), object["height"].number()};
        editor::Box box{0, 0, size.x, size.y};
        if (tile != nullptr) {
            const editor::Flips flips = flips_of(object["gid"].integer());
            size = {size.x != 0 ? size.x : tile->size.x, size.y != 0 ? size.y : tile->size.y};
            box = tile->picture(size, flips).moved(-tile->anchor.x * size.x, (1 - tile->anchor.y) * size.y);
            for (const editor::Box solid : solids_of(*tile, box, flips)) {
                entity.solids.push_back(on_map(corners_of(solid)));
            }
            entity.flips = editor::turned(flips, editor::nearest_line(degrees / 90));
        }
        const std::vector<Pixel> points = points_of(object[object["polygon"].is_null() ? "polyline" : "polygon"]);
        coverage_.add({0, 0, static_cast<int>(points.size()), 1});
        entity.box = on_map(points.empty() ? corners_of(box) : points);
        entity.area = editor::squares_under(entity.box);
        const bool is_straight_line = entity.box.width() == 0 || entity.box.height() == 0;
        entity.irregular = !is_straight_line && (!points.empty() || object["ellipse"].boolean() ||
                                                 object["capsule"].boolean() || std::fmod(degrees, 90) != 0);
        if (entity.irregular) {
            entity.outline.is_closed = object["polyline"].is_null();
            for (const Pixel point : !points.empty()               ? points
                                     : object["ellipse"].boolean() ? ellipse_in(box)
                                                                   : corners_of(box)) {
                const editor::Box at = on_map({&point, 1});
                entity.outline.points.push_back({at.left, at.top});
            }
        }
    }

    /// A template numbers its tile by a tileset of its own.
    Tilesets& tilesets_of(const std::string& path, const Value& file) {
        const auto [found, is_new] = template_tilesets_.try_emplace(path, job_, square_);
        if (is_new) {
            found->second.add(file["tileset"], path.substr(0, path.rfind('/') + 1));
        }
        return found->second;
    }

    struct FirstGroup {
        std::string name;
        bool is_hidden = false;
    };

    const Value& map_;
    Importing& job_;
    Pixel square_;
    Tilesets tilesets_;
    Properties properties_;
    std::map<std::string, Tilesets> template_tilesets_;
    editor::Project project_;
    PaintedLayers painted_;
    std::map<int, editor::Level> floors_;
    std::map<int, FirstGroup> first_groups_;                           ///< of each floor
    std::vector<std::pair<std::optional<int>, editor::Layer>> layers_; ///< from the bottom up, each with its floor
    std::map<std::uint32_t, std::uint32_t> brush_numbers_;
    std::map<const Value*, std::optional<bool>> group_collisions_;
    bool is_infinite_ = false;
    Rect extent_;
    Rect drawn_;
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

editor::Project read_project(const Value& map, Importing& job) {
    return MapReader(map, job).run();
}

model::Dungeon read(const Value& map, Importing& job) {
    return editor::dungeon_of(read_project(map, job), job.mapping, job.catalog, job.diagnostics, job.origins);
}

} // namespace lintel::formats::tiled
