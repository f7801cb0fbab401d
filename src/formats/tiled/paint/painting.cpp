#include "formats/tiled/paint/painting.hpp"

#include "base/limits.hpp"
#include "base/random.hpp"
#include "base/words.hpp"
#include "compile/compile.hpp"
#include "document/text.hpp"
#include "formats/exchange.hpp"
#include "formats/importing.hpp"
#include "formats/tiled/paint/wang.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

namespace lintel::formats::tiled {
namespace {

/// A number in `Project::brushes` for each square, or a tile's number in the map. 0 is none.
using Cells = Grid<std::uint32_t>;

// As `editor::project_of` numbers them.
constexpr std::uint32_t rock_brush = 1;
constexpr std::uint32_t corridor_brush = 3;

/// One layer's worth of painting: a Wang set, and the materials that it is chosen for.
struct Coat {
    const WangSet* set = nullptr;
    std::vector<std::string> materials;

    bool paints(std::string_view material) const { return std::ranges::count(materials, material) > 0; }
    bool is_off_grid() const { return set->kind() == WangSet::Kind::corner; }
};

/// Each material goes to the first set that has it, but that the set with the walls comes first. The floor's coat is at
/// the bottom, and the walls' on top if it is another.
std::vector<Coat> coats_of(const std::vector<WangSet>& sets) {
    std::vector<Coat> coats;
    coats.reserve(sets.size());
    for (const WangSet& set : sets) {
        coats.push_back({&set});
    }
    const auto walls = std::ranges::find_if(coats, [](const Coat& coat) { return coat.set->colour_of("rock") != 0; });
    if (walls != coats.end()) {
        std::rotate(coats.begin(), walls, walls + 1);
    }
    std::set<std::string> taken{""};
    for (Coat& coat : coats) {
        for (const WangSet::Terrain& terrain : coat.set->terrains()) {
            if (taken.insert(terrain.material).second) {
                coat.materials.push_back(terrain.material);
            }
        }
    }
    std::erase_if(coats, [](const Coat& coat) { return coat.materials.empty(); });
    std::ranges::stable_sort(coats, {}, [](const Coat& coat) {
        return coat.paints("floor") ? 0 : coat.paints("rock") ? 2 : 1;
    });
    return coats;
}

/// Paints squares with one tileset.
class Painter {
public:
    Painter(const Value& tileset, std::uint32_t first_gid, const editor::Project& project,
            const compile::Catalog& catalog)
        : sets_(WangSet::all_in(tileset, catalog)), coats_(coats_of(sets_)), first_gid_(first_gid) {
        for (const editor::Brush& brush : project.brushes) {
            materials_.push_back(brush.names.front());
        }
    }
    Painter(const Painter&) = delete; // the coats point at the sets
    Painter& operator=(const Painter&) = delete;

    const std::vector<WangSet>& sets() const { return sets_; }
    const std::vector<Coat>& coats() const { return coats_; }
    const std::string& material_of(std::uint32_t brush) const { return materials_[brush]; }

    bool paints(std::string_view material) const {
        return std::ranges::any_of(coats_, [&](const Coat& coat) { return coat.paints(material); });
    }

    /// A tile for each position, or 0 where the coat has nothing of its own to show. Beyond `brushes` is rock.
    Cells paint(const Coat& coat, const Cells& brushes, int floor) const {
        std::vector<WangColour> colour_of_brush;
        colour_of_brush.reserve(materials_.size());
        for (const std::string& material : materials_) {
            colour_of_brush.push_back(colour_for(coat, material));
        }
        std::vector<std::uint8_t> is_own;
        for (const WangSet::Terrain& terrain : coat.set->terrains()) {
            is_own.push_back(coat.paints(terrain.material) ? 1 : 0);
        }
        Grid<WangColour> colours(brushes.width(), brushes.height());
        std::ranges::transform(brushes.cells(), colours.cells().begin(),
                               [&](std::uint32_t brush) { return colour_of_brush[brush]; });

        // Each position has its own draw, so that a change to one room leaves the others' tiles as they were.
        const std::uint64_t stream = Random::stream("tiles", coat.materials.front(), floor).next();
        const auto shows = [&](WangColour colour) { return is_own[colour] != 0; };
        Cells tiles(brushes.width(), brushes.height());
        for (const Square square : tiles.squares()) {
            if (!coat.is_off_grid() && !shows(colours[square])) {
                continue;
            }
            const WangFace face = coat.set->face_at(colours, square, colour_of_brush[rock_brush]);
            if (shows(face.centre) || std::ranges::any_of(face.parts, shows)) {
                const std::uint64_t luck = stream + (static_cast<std::uint64_t>(square.y) << 16U) + square.x;
                const std::optional<std::uint32_t> tile = coat.set->tile_for(face, luck);
                if (!tile) {
                    refuse_lacking(*coat.set, face, {floor, square});
                }
                tiles[square] = first_gid_ + *tile;
            }
        }
        return tiles;
    }

private:
    /// What a coat does not paint is floor to it, so that there is floor under a pool and under a wall's soft edge.
    WangColour colour_for(const Coat& coat, const std::string& material) const {
        if (material == "rock" && !paints("rock")) {
            return 0;
        }
        return coat.set->colour_of(coat.paints(material) ? material : "floor");
    }

    [[noreturn]] static void refuse_lacking(const WangSet& set, const WangFace& face, Place place) {
        throw Refusal({{.code = "tileset.tile_missing",
                        .message = fmt::format("The terrain set {} has no tile with {}. The map needs one at {}{}.",
                                               document::quoted(set.name()), set.describe(face),
                                               set.kind() == WangSet::Kind::corner ? "the top left corner of " : "",
                                               describe(place)),
                        .advice = "Mark such a tile in Tiled's terrain editor. If it is another tile flipped or "
                                  "turned, allow that in the tileset's properties."}});
    }

    std::vector<WangSet> sets_;
    std::vector<Coat> coats_;
    std::uint32_t first_gid_;
    std::vector<std::string> materials_{""}; ///< by brush
};

editor::Layer& layer_named(editor::Level& level, std::string_view name) {
    return *std::ranges::find(level.layers, name, &editor::Layer::name);
}

Cells cells_of(const editor::Layer& layer) {
    const editor::Patch& patch = layer.patches.front();
    Cells cells(patch.area.width, patch.area.height);
    std::ranges::copy(patch.cells, cells.cells().begin());
    return cells;
}

editor::Patch patch_of_cells(const Cells& cells) {
    return {cells.bounds(), {cells.cells().begin(), cells.cells().end()}};
}

/// Each of our tiles has its material as its class, so the layers stay as they are and read back like any others.
void paint_with_own(const Painter& painter, editor::Layer& layer, int floor) {
    const Cells brushes = cells_of(layer);
    const std::set<std::uint32_t> used(brushes.cells().begin(), brushes.cells().end());
    std::vector<std::uint32_t>& cells = layer.patches.front().cells;
    for (const Coat& coat : painter.coats()) {
        const auto is_painted = [&](std::uint32_t brush) { return coat.paints(painter.material_of(brush)); };
        if (std::ranges::any_of(used, is_painted)) {
            const Cells tiles = painter.paint(coat, brushes, floor);
            for (std::size_t index = 0; index < cells.size(); ++index) {
                cells[index] = is_painted(brushes.cells()[index]) ? tiles.cells()[index] : cells[index];
            }
        }
    }
}

/// The user's tiles take the place of ours, so that what Tiled shows is what Lintel reads back. Only terrain that they
/// lack keeps our tiles.
void paint_with_users(const Painter& painter, editor::Level& level, Rect extent, int floor) {
    const Cells ground = cells_of(layer_named(level, "ground"));
    Cells terrain = cells_of(layer_named(level, "terrain"));
    Cells brushes(extent.width, extent.height, rock_brush);
    Cells corridors(ground.width(), ground.height());
    const bool paints_corridors = painter.paints("corridor");
    for (const Square square : ground.squares()) {
        const bool is_covered = terrain[square] != 0 && painter.paints(painter.material_of(terrain[square]));
        brushes[square] = is_covered ? std::exchange(terrain[square], 0) : ground[square];
        corridors[square] = ground[square] == corridor_brush && (is_covered || !paints_corridors) ? corridor_brush : 0;
    }
    layer_named(level, "terrain").patches = {patch_of_cells(terrain)};

    std::vector<editor::Layer> layers{{.name = "corridors",
                                       .patches = {patch_of_cells(corridors)},
                                       .is_hidden = true,
                                       .fields = {{std::string(painted_property::corridors), true}}}};
    for (const Coat& coat : painter.coats()) {
        layers.push_back(
            {.name = listed(coat.materials, "and"),
             .patches = {patch_of_cells(painter.paint(coat, brushes, floor))},
             .is_off_grid = coat.is_off_grid(),
             .fields = {{std::string(painted_property::materials), fmt::to_string(fmt::join(coat.materials, ","))},
                        {std::string(painted_property::set), coat.set->name()}}});
    }
    std::erase_if(level.layers, [](const editor::Layer& layer) { return layer.name == "ground"; });
    level.layers.insert(level.layers.begin(), layers.begin(), layers.end());
    level.extents = {extent};
}

/// Terrain with fields is objects. A tile object stretches its picture, so each square gets its own, within reason.
void add_sprites(editor::Layer& things, std::size_t first_terrain, const scene::Floor& floor, const OwnTileset& own,
                 int& last_handle) {
    for (const scene::Sprite& sprite : floor.sprites) {
        things.entities.at(sprite.thing).tile = own.number_of(sprite);
    }
    int squares_left = 1000;
    for (std::size_t index = first_terrain, end = things.entities.size(); index < end; ++index) {
        editor::Entity entity = things.entities[index];
        const Rect area = entity.area;
        if (area.width * area.height > squares_left) {
            continue;
        }
        squares_left -= area.width * area.height;
        entity.tile = own.number_of({.look = floor.terrains.at(floor.tiles[{area.x, area.y}].terrain - 1)});
        entity.area = {area.x, area.y, 1, 1};
        things.entities[index] = entity;
        for (const Square square : squares_of(area)) {
            if (square != Square{area.x, area.y}) {
                entity.area = {square.x, square.y, 1, 1};
                entity.handle = std::to_string(++last_handle);
                things.entities.push_back(entity);
            }
        }
    }
}

Value read_tileset(const TilesetFile& file) {
    Value tileset = parse_companion(file.bytes, "tileset", file.path);
    const auto refuse = [](const char* code, const std::string& message, const char* advice) {
        throw Refusal({{.code = code, .message = message, .advice = advice}});
    };
    const std::string& type = tileset["type"].text();
    if ((type != "tileset" && !type.empty()) || !tileset["tilewidth"].is_integer() ||
        !tileset["tileheight"].is_integer()) {
        refuse("file.unknown_format", "The file that is given as a tileset is not one of Tiled's tilesets.",
               "Give a .tsx or .tsj file. If the tileset is embedded in a map, export it from there.");
    }
    const auto is_old = [](const Value& set) { return set["colors"].is_null() && !set["wangtiles"].list().empty(); };
    if (!tileset["terrains"].list().empty() || std::ranges::any_of(tileset["wangsets"].list(), is_old)) {
        refuse("file.older_format", "The tileset has terrains from Tiled before 1.5.",
               "Open it in a later Tiled, and save it again.");
    }
    if (tileset["grid"]["orientation"].text() == "isometric") {
        refuse("tileset.unusable", "The tileset is isometric, and the map is orthogonal.", "");
    }
    constexpr int longest_side = 512;
    for (const std::int64_t side : {tileset["tilewidth"].integer(), tileset["tileheight"].integer()}) {
        if (side < 4 || side > longest_side) {
            refuse("tileset.unusable",
                   fmt::format("The tileset's tiles have a side of {} pixels. It must be from 4 to {}.", side,
                               longest_side),
                   "");
        }
    }
    return tileset;
}

void require_usable(const Painter& painter, const Value& tileset) {
    if (!painter.paints("floor")) {
        constexpr std::size_t most_names = 12;
        std::vector<std::string> names;
        for (const Value& set : tileset["wangsets"].list()) {
            for (const Value& terrain : set["colors"].list()) {
                names.push_back(document::quoted(terrain["name"].text()));
            }
        }
        names.resize(std::min(names.size(), most_names));
        throw Refusal({{.code = "tileset.no_floor",
                        .message = "Nothing in the tileset means floor. " +
                                   (names.empty() ? "It has no terrain sets."
                                                  : fmt::format("Its terrains include {}.", listed(names, "and"))),
                        .advice = R"(In Tiled, name one terrain "Floor" and one "Wall". Or keep their names, and give )"
                                  R"(each a property "lintel" with the text "floor" or "wall".)"}});
    }
    for (const Coat& coat : painter.coats()) {
        const bool is_named = coat.set->kind() != WangSet::Kind::plain;
        if (is_named && std::ranges::count(painter.sets(), coat.set->name(), &WangSet::name) > 1) {
            throw Refusal(
                {{.code = "tileset.unusable",
                  .message = fmt::format("Two terrain sets are named {}.", document::quoted(coat.set->name())),
                  .advice = "Give each its own name: the map's layers refer to them by it."}});
        }
    }
}

void paint_levels(editor::Project& project, const Painter& painter) {
    Rect extent;
    for (const editor::Level& level : project.levels) {
        extent = hull(extent, level.extents.front());
    }
    if (std::ranges::any_of(painter.coats(), &Coat::is_off_grid)) { // it takes n + 1 tiles to surround n squares
        extent = {0, 0, extent.width + 1, extent.height + 1};
    }
    require_map_within_limits(extent, project.levels.size());
    int floor = 0;
    for (editor::Level& level : project.levels) {
        paint_with_users(painter, level, extent, ++floor);
    }
}

} // namespace

void require_map_within_limits(Rect extent, std::size_t floors) {
    model::require_floor_within_limits(extent.width, extent.height);
    if (std::int64_t{extent.width} * extent.height * static_cast<std::int64_t>(floors) > limits::squares) {
        throw Refusal("limit.squares",
                      fmt::format("In a Tiled map every floor is as large as the largest, and that puts "
                                  "this dungeon over the limit of {} squares.",
                                  limits::squares));
    }
}

Painted paint(editor::Project& project, const model::Dungeon& dungeon, const compile::Catalog& catalog,
              const std::string& picture_name, const TilesetFile& users) {
    const bool is_own = users.bytes.empty();
    const Value tileset = is_own ? Value{} : read_tileset(users);
    const TileSize size{tileset["tilewidth"].small_integer(TileSize{}.width),
                        tileset["tileheight"].small_integer(TileSize{}.height)};
    const OwnTileset own(project.brushes, catalog, size, is_own);
    const scene::Scene scene = compile::stage(dungeon, catalog);
    Painted painted{.size = size, .picture = [own, palette = art::palette_of(scene)] { return own.picture(palette); }};
    painted.tilesets.emplace_back(own.description(picture_name));
    if (is_own) {
        const Painter painter(painted.tilesets.front(), 1, project, catalog);
        for (int floor = 1; floor <= std::ssize(project.levels); ++floor) {
            paint_with_own(painter, layer_named(project.levels[floor - 1], "ground"), floor);
            paint_with_own(painter, layer_named(project.levels[floor - 1], "terrain"), floor);
        }
    } else {
        const std::uint32_t first_gid = own.count() + 1;
        const Painter painter(tileset, first_gid, project, catalog);
        require_usable(painter, tileset);
        paint_levels(project, painter);
        painted.tilesets.emplace_back(Table{{"firstgid", first_gid}, {"source", users.path}});
    }
    int last_handle = 0;
    for (editor::Level& level : project.levels) {
        last_handle += static_cast<int>(layer_named(level, "rooms").entities.size() +
                                        layer_named(level, "things").entities.size());
    }
    for (std::size_t index = 0; index < project.levels.size(); ++index) {
        add_sprites(layer_named(project.levels[index], "things"), dungeon.floors[index].things.size(),
                    scene.floors[index], own, last_handle);
    }
    return painted;
}

} // namespace lintel::formats::tiled
