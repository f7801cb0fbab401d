#include "formats/ldtk/ldtk.hpp"

#include "base/words.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "formats/editor/project.hpp"
#include "formats/exchange.hpp"
#include "formats/ldtk/tileset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>

namespace lintel::formats::ldtk {
namespace {

constexpr std::string_view an_ldtk_project = "an LDtk project";
constexpr int farthest_pixel = 100'000'000;

Value field_value_of(const Value& value) {
    if (value["entityIid"].is_text()) {
        return editor::reference_to(value["entityIid"].text());
    }
    if (!value.is_list()) {
        return value;
    }
    List items;
    for (const Value& item : value.list()) {
        if (!item.is_null()) {
            items.push_back(field_value_of(item));
        }
    }
    return items;
}

Table fields_in(const Value& holder) {
    Table fields;
    for (const Value& field : holder["fieldInstances"].list()) {
        fields.append(field["__identifier"].text(), field_value_of(field["__value"]));
    }
    return fields;
}

/// A level in its world, in pixels.
struct Plot {
    const Value* level = nullptr;
    Rect box;
    int depth = 0;
    int world = 0;
    bool is_placed = false; ///< the levels of a linear world have no position
};

/// Whether a party could walk from one to the other: they share more than a corner.
bool adjoin(const Plot& one, const Plot& other) {
    const Rect box = one.box;
    return one.is_placed && one.world == other.world && one.depth == other.depth &&
           (overlap({box.x - 1, box.y, box.width + 2, box.height}, other.box).width > 0 ||
            overlap({box.x, box.y - 1, box.width, box.height + 2}, other.box).width > 0);
}

/// Levels that adjoin make one floor. The highest comes first.
std::vector<std::vector<Plot>> floors_of(std::vector<Plot> plots) {
    std::ranges::stable_sort(plots, {}, [](const Plot& plot) { return std::pair(plot.world, -plot.depth); });
    std::vector<std::vector<Plot>> floors;
    std::vector<std::uint8_t> taken(plots.size());
    for (std::size_t first = 0; first < plots.size(); ++first) {
        if (taken[first] != 0) {
            continue;
        }
        std::vector<Plot>& floor = floors.emplace_back(1, plots[first]);
        for (std::size_t member = 0; member < floor.size(); ++member) {
            for (std::size_t other = first + 1; other < plots.size(); ++other) {
                if (taken[other] == 0 && adjoin(floor[member], plots[other])) {
                    taken[other] = 1;
                    floor.push_back(plots[other]);
                }
            }
        }
    }
    return floors;
}

void keep_only_level(std::vector<Plot>& plots, const std::string& name) {
    std::vector<std::string_view> names;
    names.reserve(plots.size());
    for (const Plot& plot : plots) {
        names.emplace_back((*plot.level)["identifier"].text());
    }
    std::erase_if(plots, [&](const Plot& plot) { return (*plot.level)["identifier"].text() != name; });
    if (plots.empty()) {
        throw Refusal({{.code = "import.level",
                        .message = fmt::format("This project has no level called {}.", document::quoted(name)),
                        .advice = did_you_mean(name, names)}});
    }
}

class ProjectReader {
public:
    ProjectReader(const Value& root, Importing& job) : root_(root), job_(job) {}

    editor::Project run() {
        if (root_["layerInstances"].is_list()) {
            throw Refusal("file.unknown_format",
                          "This is one level of an LDtk project. Give the project's .ldtk file.");
        }
        read_definitions();
        project_.editor = "LDtk";
        project_.tile_size = square_;
        add_plots(root_);
        for (const Value& world : root_["worlds"].list()) {
            add_plots(world);
        }
        if (plots_.empty()) {
            refuse_broken(an_ldtk_project, "it has no levels");
        }
        if (!job_.level().empty()) {
            keep_only_level(plots_, job_.level());
        }
        for (const std::vector<Plot>& plots : floors_of(std::move(plots_))) {
            add_floor(plots);
        }
        const auto say_skipped = [&](const std::set<std::string>& names, std::string_view what) {
            std::vector<std::string> shown;
            std::ranges::transform(names, std::back_inserter(shown), document::quoted);
            if (!shown.empty()) {
                note_skipped(job_.diagnostics, fmt::format("Left out {}: {}.", what, listed(shown, "and")));
            }
        };
        say_skipped(decorations_, "as decoration, since the mapping does not name them, the tile layers");
        say_skipped(level_fields_, "since a floor has no data of its own, the fields of levels");
        for (const auto& [layer, tag] : tagged_decorations_) {
            warn_unclear(job_.diagnostics,
                         fmt::format("The layer {} is left out as decoration, but it has tiles with the tag {}.",
                                     document::quoted(layer), document::quoted(tag)),
                         R"(In the mapping, under [layers], give it a meaning such as "floor", or "ignore".)");
        }
        return std::move(project_);
    }

private:
    void read_definitions() {
        for (const Value& layer : root_["defs"]["layers"].list()) {
            if (layer["__type"].text() == "IntGrid" && square_ == 0 &&
                !job_.mapping.ignores_layer(layer["identifier"].text())) {
                square_ = layer["gridSize"].small_integer();
            }
            std::map<std::int64_t, std::string> groups;
            for (const Value& group : layer["intGridValuesGroups"].list()) {
                groups[group["uid"].integer()] = editor::short_name(group["identifier"]);
            }
            for (const Value& value : layer["intGridValues"].list()) {
                const std::string name = editor::short_name(value["identifier"]);
                value_names_[{layer["uid"].integer(), value["value"].integer()}] =
                    name.empty() ? groups[value["groupUid"].integer()] : name;
            }
            pivots_[layer["uid"].integer()] = {layer["tilePivotX"].number(), layer["tilePivotY"].number()};
        }
        for (const Value& tileset : root_["defs"]["tilesets"].list()) {
            tilesets_[tileset["uid"].integer()] = read_tileset(tileset, job_.catalog, coverage_);
        }
        has_int_grid_ = square_ != 0;
        square_ = has_int_grid_ ? square_ : root_["defaultGridSize"].small_integer();
        if (square_ < 1 || square_ > 4096) {
            refuse_broken(an_ldtk_project, "it gives no size for its grid");
        }
    }

    void add_plots(const Value& world) {
        constexpr std::size_t most_levels = 4096;
        const bool is_placed = !world["worldLayout"].text().starts_with("Linear");
        for (const Value& level : world["levels"].list()) {
            if (plots_.size() == most_levels) {
                throw Refusal("limit.levels", fmt::format("The project is over the limit of {} levels.", most_levels));
            }
            Diagnostics faults;
            document::Fields fields(level, "a level", faults);
            fields.require("pxWid");
            fields.require("pxHei");
            const auto number = [&](std::string_view key, int least) {
                return fields.integer(key, least, farthest_pixel).value_or(0);
            };
            plots_.push_back(
                {&level,
                 {is_placed ? number("worldX", -farthest_pixel) : 0, is_placed ? number("worldY", -farthest_pixel) : 0,
                  number("pxWid", 0), number("pxHei", 0)},
                 number("worldDepth", -farthest_pixel),
                 worlds_,
                 is_placed});
            refuse_if_broken(an_ldtk_project, faults);
        }
        ++worlds_;
    }

    void add_floor(const std::vector<Plot>& plots) {
        Rect all;
        for (const Plot& plot : plots) {
            all = hull(all, plot.box);
        }
        editor::Level& floor = project_.levels.emplace_back();
        for (const Plot& plot : plots) {
            const Square corner{plot.box.x - all.x, plot.box.y - all.y};
            const editor::Box pixels{0, 0, 1.0 * plot.box.width, 1.0 * plot.box.height};
            floor.extents.push_back(editor::squares_under(pixels.moved(corner.x, corner.y).divided(square_, square_)));
            floor.extent_names.push_back(editor::short_name((*plot.level)["identifier"]));
            const std::string& path = (*plot.level)["externalRelPath"].text();
            const bool is_apart = !(*plot.level)["layerInstances"].is_list() && !path.empty();
            const Value& level = is_apart ? job_.open(path, "level") : *plot.level;
            if (is_apart && !opened_.insert(path).second) {
                refuse_broken(an_ldtk_project, fmt::format("two levels are in the file {}", document::quoted(path)));
            }
            if (!level["layerInstances"].is_list()) {
                refuse_broken(an_ldtk_project,
                              fmt::format("the level {} has no layers", document::quoted(level["identifier"].text())));
            }
            take_level_fields(level, floor);
            const List& layers = level["layerInstances"].list();
            for (const Value& layer : std::views::reverse(layers)) {
                add_layer(layer, corner, is_apart, floor);
            }
        }
        if (plots.size() > 1) {
            note_assumed(job_.diagnostics,
                         fmt::format("Floor {} is made of {} levels that touch, the first of them {}.",
                                     project_.levels.size(), plots.size(),
                                     document::quoted((*plots.front().level)["identifier"].text())));
        }
    }

    /// A project has no fields of its own, so the dungeon's are on whichever level has them.
    void take_level_fields(const Value& level, editor::Level& floor) {
        constexpr auto dungeons =
            std::to_array<std::string_view>({"lintel_format", "id", "name", "description", "starts_with", "settings",
                                             "state", "generated", "definitions", "props"});
        for (const auto& [key, value, source] : fields_in(level)) {
            if (value.is_null() || value == Value(List{})) {
                continue;
            }
            if (key == "floor_name") {
                floor.name = value.text();
            } else if (std::ranges::find(dungeons, key) != dungeons.end() && !project_.fields.contains(key)) {
                project_.fields.append(key, value);
            } else if (project_.fields[key] != value) {
                level_fields_.insert(key);
            }
        }
    }

    /// The positions in a level that `is_apart` are those of another file.
    void add_layer(const Value& layer, Square corner, bool is_apart, editor::Level& floor) {
        const std::string name = editor::short_name(layer["__identifier"]);
        const std::string& type = layer["__type"].text();
        if (job_.ignores_layer(name)) {
            for (const Value& entity : layer["entityInstances"].list()) {
                const Table fields = fields_in(entity);
                project_.ignored.push_back(
                    {entity["iid"].text(), "", std::ranges::any_of(fields, editor::has_reference, &Entry::value)});
            }
            return;
        }
        const auto offset = [&](std::string_view key) {
            return std::clamp(layer[key].small_integer(), -farthest_pixel, farthest_pixel);
        };
        corner = {corner.x + offset("__pxTotalOffsetX"), corner.y + offset("__pxTotalOffsetY")};
        const bool is_hidden = !layer["visible"].boolean(true);
        const bool is_read = type == "IntGrid" || is_mapped(name) || (type == "Tiles" && !has_int_grid_);
        if (type == "Entities") {
            editor::Layer& entities = floor.layers.emplace_back(editor::Layer{.name = name, .is_hidden = is_hidden});
            for (const Value& entity : layer["entityInstances"].list()) {
                entities.entities.emplace_back(entity_in(entity, corner)).source =
                    is_apart ? SourcePosition{} : entity.source;
            }
        } else if (is_read && layer["__gridSize"].integer() != square_) {
            project_.layers_off_grid.push_back(name);
        } else if (is_read) {
            const bool is_on_grid =
                editor::is_on_grid(1.0 * corner.x / square_) && editor::is_on_grid(1.0 * corner.y / square_);
            floor.layers.push_back({.name = name,
                                    .patches = patches_in(layer, name, corner),
                                    .is_hidden = is_hidden,
                                    .is_off_grid = !is_on_grid});
        } else if (type == "Tiles") {
            add_decoration(layer, name, corner, floor);
        }
        if (type == "IntGrid" || !is_mapped(name)) {
            for (const Value& tile : layer["autoLayerTiles"].list()) {
                if (tileset_of(layer).tiles[tile["t"].integer()].is_obstacle) {
                    floor.drawn_obstacles.push_back(square_under(tile, layer, corner));
                }
            }
        }
    }

    /// A tile layer that is left out. Its name or its tiles' tags may show that it is more than decoration.
    void add_decoration(const Value& layer, const std::string& name, Square corner, editor::Level& floor) {
        const bool is_obstacle = names_obstacle(name, job_.catalog);
        for (const Value& tile : layer["gridTiles"].list()) {
            decorations_.insert(name);
            const Tile& known = tileset_of(layer).tiles[tile["t"].integer()];
            if (!known.names.empty() || !known.fields.empty()) {
                tagged_decorations_.try_emplace(name, known.names.empty() ? known.fields.begin()->key : known.names[0]);
            } else if (is_obstacle) {
                floor.drawn_obstacles.push_back(square_under(tile, layer, corner));
            }
        }
    }

    Square square_under(const Value& tile, const Value& layer, Square corner) const {
        const List& pixel = tile["px"].list();
        const double side = layer["__gridSize"].number();
        const editor::Box box = editor::Box{0, 0, side, side}.moved(corner.x, corner.y);
        return editor::centre_of(
            (pixel.size() == 2 ? box.moved(pixel[0].number(), pixel[1].number()) : box).divided(square_, square_));
    }

    Tileset& tileset_of(const Value& layer) { return tilesets_[layer["__tilesetDefUid"].integer()]; }

    bool is_mapped(const std::string& layer) const {
        const std::string start = layer + ":";
        return job_.mapping.layers.find(layer) != nullptr ||
               std::ranges::any_of(job_.mapping.tiles.lines(),
                                   [&](const Legend::Line& line) { return line.key.starts_with(start); });
    }

    /// A tile that is stacked on another in the same layer is a patch of its own.
    std::vector<editor::Patch> patches_in(const Value& layer, const std::string& name, Square corner) {
        const auto refuse = [&](std::string_view fault) {
            refuse_broken(an_ldtk_project, fmt::format("the layer {} {}", document::quoted(name), fault));
        };
        const Square first{editor::nearest_line(1.0 * corner.x / square_),
                           editor::nearest_line(1.0 * corner.y / square_)};
        editor::Patch patch{{first.x, first.y, std::max(layer["__cWid"].small_integer(), 0),
                             std::max(layer["__cHei"].small_integer(), 0)}};
        model::require_floor_within_limits(patch.area.width, patch.area.height);
        coverage_.add(patch.area);
        patch.cells.resize(static_cast<std::size_t>(patch.area.width) * patch.area.height);

        const List& values = layer["intGridCsv"].list();
        if (layer["__type"].text() == "IntGrid" &&
            (values.size() != patch.cells.size() || !std::ranges::all_of(values, &Value::is_integer))) {
            refuse(fmt::format("does not have the {} whole numbers that its size calls for", patch.cells.size()));
        }
        for (std::size_t index = 0; index < std::min(values.size(), patch.cells.size()); ++index) {
            patch.cells[index] = values[index].integer() != 0 ? brush_number(layer, values[index].integer()) : 0;
        }
        std::vector<editor::Patch> stacked;
        for (const Value& tile : layer[layer["__type"].text() == "AutoLayer" ? "autoLayerTiles" : "gridTiles"].list()) {
            const Square at = square_under(tile, layer, {});
            if (!Rect{0, 0, patch.area.width, patch.area.height}.contains(at)) {
                continue;
            }
            const std::uint32_t brush = brush_number(layer, tile["t"].integer(), tile["f"].small_integer());
            if (std::uint32_t& cell = patch.cells[at.y * patch.area.width + at.x]; cell == 0) {
                cell = brush;
            } else {
                stacked.push_back({{first.x + at.x, first.y + at.y, 1, 1}, {brush}});
            }
        }
        stacked.insert(stacked.begin(), std::move(patch));
        return stacked;
    }

    std::uint32_t brush_number(const Value& layer, std::int64_t value, int flips = 0) {
        const std::int64_t definition = layer["layerDefUid"].integer();
        const auto [found, is_new] = brush_numbers_.try_emplace(
            {definition, layer["__tilesetDefUid"].integer(), value, flips}, project_.brushes.size() + 1);
        if (!is_new) {
            return found->second;
        }
        editor::Brush brush{.flips = {.left_to_right = flips % 2 == 1, .top_to_bottom = flips >= 2}};
        if (layer["__type"].text() != "IntGrid") {
            describe_tile(brush, tileset_of(layer), value, pivots_[definition]);
        } else if (const std::string& name = value_names_[{definition, value}]; !name.empty()) {
            brush.names.push_back(name);
        }
        brush.naming = brush.names.empty() ? editor::Naming::number : editor::Naming::type;
        brush.names.push_back(fmt::format("{}:{}", editor::short_name(layer["__identifier"]), value));
        brush.names.push_back(std::to_string(value));
        editor::add_brush(project_, std::move(brush));
        return found->second;
    }

    void describe_tile(editor::Brush& brush, Tileset& tileset, std::int64_t id, std::pair<double, double> pivot) {
        const Tile& tile = tileset.tiles[id];
        count_tags(coverage_, tile.names.size() + tile.fields.size());
        brush.names = tile.names;
        brush.fields = tile.fields;
        const double side = tileset.tile_pixels > 0 ? tileset.tile_pixels / square_ : 1;
        brush.box = editor::Box{0, 0, side, side}.moved(pivot.first * (1 - side), pivot.second * (1 - side));
    }

    editor::Entity entity_in(const Value& instance, Square corner) const {
        const List& pixel = instance["px"].list();
        const List& pivot = instance["__pivot"].list();
        editor::Entity entity{.names = {editor::short_name(instance["__identifier"])},
                              .handle = instance["iid"].text(),
                              .fields = fields_in(instance)};
        if (pixel.size() != 2 || !std::ranges::all_of(pixel, &Value::is_number)) {
            refuse_broken(an_ldtk_project,
                          fmt::format("an entity {} has no position", document::quoted(entity.names.front())));
        }
        const double width = instance["width"].number(square_);
        const double height = instance["height"].number(square_);
        const double left = corner.x + pixel[0].number() - (pivot.size() == 2 ? pivot[0].number() * width : 0);
        const double top = corner.y + pixel[1].number() - (pivot.size() == 2 ? pivot[1].number() * height : 0);
        entity.box = editor::Box{left, top, left + width, top + height}.divided(square_, square_);
        entity.area = editor::squares_under(entity.box);
        return entity;
    }

    const Value& root_;
    Importing& job_;
    editor::Project project_;
    int square_ = 0; ///< in pixels
    bool has_int_grid_ = false;
    int worlds_ = 0;
    std::vector<Plot> plots_;
    std::map<std::int64_t, Tileset> tilesets_;
    std::map<std::int64_t, std::pair<double, double>> pivots_; ///< of the tiles, by the layer's definition
    /// By the layer's definition and the value. A brush also goes by the tileset, and by how the tile is flipped.
    std::map<std::pair<std::int64_t, std::int64_t>, std::string> value_names_;
    std::map<std::tuple<std::int64_t, std::int64_t, std::int64_t, int>, std::uint32_t> brush_numbers_;
    std::set<std::string> opened_;
    std::set<std::string> decorations_;
    std::map<std::string, std::string> tagged_decorations_; ///< with one tag of each
    std::set<std::string> level_fields_;
    Coverage coverage_;
};

} // namespace

bool recognises(const Value& document) {
    const Table& keys = document.table();
    return keys.contains("jsonVersion") || keys.contains("layerInstances") ||
           (keys.contains("defs") && keys.contains("levels"));
}

editor::Project read_project(const Value& project, Importing& job) {
    return ProjectReader(project, job).run();
}

model::Dungeon read(const Value& project, Importing& job) {
    const editor::Project content = read_project(project, job);
    if (!content.layers_off_grid.empty()) {
        refuse_broken(an_ldtk_project,
                      fmt::format("the layer {} is not on the grid of {} pixels that the squares are on; a mapping "
                                  "can ignore it",
                                  document::quoted(content.layers_off_grid.front()), content.tile_size));
    }
    return editor::dungeon_of(content, job.mapping, job.catalog, job.diagnostics, job.origins);
}

} // namespace lintel::formats::ldtk
