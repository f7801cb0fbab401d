#include "formats/tiled/paint/painted_layers.hpp"

#include "document/text.hpp"
#include "formats/tiled/cells.hpp"
#include "formats/tiled/paint/painting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace lintel::formats::tiled {
namespace {

std::size_t index_in(Rect area, Square square) {
    return static_cast<std::size_t>(square.y - area.y) * area.width + (square.x - area.x);
}

/// The chunks of an infinite map as one patch.
editor::Patch joined(const std::vector<editor::Patch>& patches, Coverage& coverage) {
    editor::Patch whole;
    for (const editor::Patch& patch : patches) {
        whole.area = hull(whole.area, patch.area);
    }
    model::require_floor_within_limits(whole.area.width, whole.area.height);
    coverage.add(whole.area);
    whole.cells.resize(static_cast<std::size_t>(whole.area.width) * whole.area.height);
    for (const editor::Patch& patch : patches) {
        for (const Square square : squares_of(patch.area)) {
            if (const std::uint32_t cell = patch.cells[index_in(patch.area, square)]; unflagged(cell) != 0) {
                whole.cells[index_in(whole.area, square)] = cell;
            }
        }
    }
    return whole;
}

[[noreturn]] void refuse_tile(const editor::Layer& layer, Square position, const std::string& cause,
                              std::string advice) {
    throw Refusal({{.code = "import.terrain",
                    .message = fmt::format("The tile at ({}, {}) of the layer {} {}.", position.x, position.y,
                                           document::quoted(layer.name), cause),
                    .advice = std::move(advice)}});
}

} // namespace

bool PaintedLayers::takes(const Table& fields) {
    return fields[painted_property::materials].is_text() || fields[painted_property::corridors].boolean();
}

std::uint32_t PaintedLayers::brush_for(const std::string& material) {
    const auto [found, is_new] = brushes_.try_emplace(material, project_.brushes.size() + 1);
    if (is_new) {
        editor::add_brush(project_, {.names = {material}});
    }
    return found->second;
}

PaintedLayers::Corners PaintedLayers::corners_of_tile(std::uint32_t gid, const editor::Layer& layer,
                                                      const Table& fields, Square position) {
    const auto [first_gid, tileset] = tilesets_.tileset_of(unflagged(gid));
    if (!sets_.contains(tileset)) {
        sets_[tileset] = WangSet::all_in(*tileset, job_.catalog);
    }
    const std::string& name = fields[painted_property::set].text();
    const std::vector<WangSet>& sets = sets_[tileset];
    const auto set = std::ranges::find_if(
        sets, [&, tile = gid - first_gid](const WangSet& each) { return each.name() == name && each.face_of(tile); });
    if (set == sets.end()) {
        refuse_tile(layer, position,
                    name.empty() ? "has no class that Lintel knows"
                                 : fmt::format("is not in the terrain set {}", document::quoted(name)),
                    "Put decoration in a layer of its own, and ignore that layer in a mapping.");
    }
    const WangFace face = set->face_of(gid - first_gid).value();
    const std::vector<std::string_view> painted = document::split(fields[painted_property::materials].text(), ',');
    const bool is_bottom = std::ranges::count(painted, "floor") > 0;
    Corners corners{.is_off_grid = set->kind() == WangSet::Kind::corner};
    for (std::size_t corner = 0; corner < corners.brushes.size(); ++corner) {
        const WangColour colour = corners.is_off_grid ? face.parts[2 * corner + 1] : face.centre;
        const WangSet::Terrain& terrain = set->terrains()[colour];
        if (colour != 0 && terrain.material.empty()) {
            refuse_tile(layer, position,
                        fmt::format("has the terrain {}, which Lintel does not know", document::quoted(terrain.name)),
                        R"(Give that terrain a property "lintel" with the text "floor", "wall", "water" or the like.)");
        }
        // Floor that only surrounds a wall or a pool is backdrop: the layers below say what is there.
        const bool is_backdrop = terrain.material == "floor" && !is_bottom;
        corners.brushes[corner] = colour == 0 || is_backdrop ? 0 : brush_for(terrain.material);
    }
    return corners;
}

int PaintedLayers::obstruction_of(std::uint32_t brush) const {
    const std::string_view material = brush == 0 ? "" : std::string_view(project_.brushes[brush - 1].names.front());
    return material == "rock" ? 3 : material.empty() ? 1 : material == "floor" || material == "corridor" ? 0 : 2;
}

/// The squares of a corner set, each of which is where four tiles meet, or fewer along the map's right and bottom.
Grid<std::uint32_t> PaintedLayers::between_tiles(const Grid<Corners>& tiles, const editor::Layer& layer,
                                                 Square origin) {
    Grid<std::uint32_t> squares(tiles.width(), tiles.height());
    bool has_warned = false;
    for (const auto [x, y] : squares.squares()) {
        const Corners& first = tiles[{x, y}];
        const Corners beyond{{first.brushes[1], first.brushes[1], first.brushes[1], first.brushes[1]}};
        const std::array around{tiles.get({x, y + 1}, beyond).brushes[0], first.brushes[1],
                                tiles.get({x + 1, y}, beyond).brushes[2], tiles.get({x + 1, y + 1}, beyond).brushes[3]};
        const bool agree = std::ranges::count(around, around[0]) == std::ssize(around);
        squares[{x, y}] =
            agree ? around[0]
                  : std::ranges::max(around, {}, [&](std::uint32_t brush) { return obstruction_of(brush); });
        if (!agree && !std::exchange(has_warned, true)) {
            warn_unclear(job_.diagnostics,
                         fmt::format("In the layer {}, the four tiles round the square ({}, {}) do not fit together. "
                                     "Wherever that is so, the square is taken to be the hardest of them to cross.",
                                     document::quoted(layer.name), origin.x + x, origin.y + y),
                         "Paint it again with Tiled's terrain brush.");
        }
    }
    return squares;
}

void PaintedLayers::read(editor::Layer& layer, const Table& fields, Pixel offset, std::optional<int> floor) {
    const editor::Patch patch = joined(std::exchange(layer.patches, {}), coverage_);
    if (fields[painted_property::corridors].boolean()) {
        corridors_[floor].push_back(patch);
        return;
    }
    std::map<std::uint32_t, Corners> known{{0, {}}};
    Grid<Corners> tiles(patch.area.width, patch.area.height);
    for (const Square position : tiles.squares()) {
        const std::uint32_t gid = patch.cells[index_in(tiles.bounds(), position)];
        if (!known.contains(gid)) {
            known[gid] = corners_of_tile(gid, layer, fields,
                                         {patch.area.x + position.x - editor::nearest_line(offset.x),
                                          patch.area.y + position.y - editor::nearest_line(offset.y)});
        }
        tiles[position] = known[gid];
    }
    Square origin{patch.area.x, patch.area.y};
    Grid<std::uint32_t> squares(tiles.width(), tiles.height());
    if (std::ranges::any_of(tiles.cells(), &Corners::is_off_grid)) {
        origin = {origin.x + 1, origin.y + 1};
        squares = between_tiles(tiles, layer, origin);
        layer.is_off_grid = !editor::is_on_grid(offset.x + 0.5) || !editor::is_on_grid(offset.y + 0.5);
    } else {
        std::ranges::transform(tiles.cells(), squares.cells().begin(),
                               [](const Corners& corners) { return corners.brushes[0]; });
    }
    // Terrain gets floor beneath it, which may turn out to be corridor.
    editor::Patch ground{{origin.x, origin.y, squares.width(), squares.height()}};
    editor::Patch terrain = ground;
    for (const std::uint32_t brush : squares.cells()) {
        const bool is_terrain = obstruction_of(brush) == 2;
        ground.cells.push_back(is_terrain ? brush_for("floor") : brush);
        terrain.cells.push_back(is_terrain ? brush : 0);
    }
    layer.patches = {std::move(ground), std::move(terrain)};
}

void PaintedLayers::mark_corridors(editor::Layer& layer, std::optional<int> floor) {
    if (layer.patches.empty() || !corridors_.contains(floor)) {
        return;
    }
    const std::uint32_t painted_floor = brush_for("floor");
    editor::Patch& ground = layer.patches.front();
    for (const editor::Patch& marks : corridors_[floor]) {
        const Rect shared = overlap(marks.area, ground.area);
        coverage_.add(shared);
        for (const Square square : squares_of(shared)) {
            std::uint32_t& cell = ground.cells[index_in(ground.area, square)];
            if (cell == painted_floor && marks.cells[index_in(marks.area, square)] != 0) {
                cell = brush_for("corridor");
            }
        }
    }
}

} // namespace lintel::formats::tiled
