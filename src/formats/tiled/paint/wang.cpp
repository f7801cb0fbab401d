#include "formats/tiled/paint/wang.hpp"

#include "base/random.hpp"
#include "base/words.hpp"
#include "document/text.hpp"
#include "formats/editor/project.hpp"
#include "formats/tiled/cells.hpp"
#include "formats/tiled/properties.hpp"
#include "formats/tiled/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lintel::formats::tiled {
namespace {

/// Where each part of a `WangId` lies, from the middle of its tile.
constexpr std::array<Square, 8> wang_parts{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

constexpr std::size_t most_terrains = 254; // as in Tiled
constexpr std::size_t most_wang_sets = 1000;
constexpr std::size_t most_choices = 2000; // so that their weights add up within an int
constexpr int usual_weight = 1000;

constexpr std::uint32_t flip_across = 0x80000000U;
constexpr std::uint32_t flip_down = 0x40000000U;
constexpr std::uint32_t flip_axes = 0x20000000U;

std::string material_named(const Value& written, const compile::Catalog& catalog) {
    const std::string name = styleless(editor::short_name(written));
    // As tileset artists use them. Lintel's own `wall` and `ground` are other things.
    constexpr auto synonyms = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"wall", "rock"}, {"walls", "rock"}, {"floors", "floor"}, {"ground", "floor"}, {"lava", "magma"}});
    for (const auto& [synonym, material] : synonyms) {
        if (name == synonym) {
            return std::string(material);
        }
    }
    const std::optional<Sense> sense = sense_of_name(name, catalog);
    if (sense && sense->kind == Sense::Kind::shape) {
        return sense->is_rock() ? "rock" : sense->shape == model::Shape::floor ? "floor" : "corridor";
    }
    const bool is_plain =
        sense && sense->is_terrain() && std::ranges::none_of(sense->piece->fields, &compile::Field::required);
    return is_plain ? std::string(sense->piece->name) : "";
}

std::string material_of(const Value& terrain, const Value& set, const compile::Catalog& catalog) {
    for (const Value& property : terrain["properties"].list()) {
        if (property["name"].text() == "lintel") {
            return material_named(property["value"], catalog);
        }
    }
    std::string material = material_named(terrain["class"], catalog);
    material = material.empty() ? material_named(terrain["name"], catalog) : material;
    return material.empty() && set["colors"].list().size() == 1 ? material_named(set["name"], catalog) : material;
}

WangId flipped_parts(const WangId& parts, std::uint32_t flags) {
    const editor::Flips flips = flips_of(flags);
    WangId result{};
    for (std::size_t part = 0; part < parts.size(); ++part) {
        Square to = flips.swaps_axes ? Square{wang_parts[part].y, wang_parts[part].x} : wang_parts[part];
        to = {flips.left_to_right ? -to.x : to.x, flips.top_to_bottom ? -to.y : to.y};
        result[std::ranges::find(wang_parts, to) - wang_parts.begin()] = parts[part];
    }
    return result;
}

/// XML has 1 where JSON has true.
bool is_switched_on(const Value& flag) {
    return flag.boolean() || flag.integer() == 1;
}

/// All but the untransformed tile.
std::vector<std::uint32_t> allowed_flips(const Value& transformations) {
    const bool across = is_switched_on(transformations["hflip"]);
    const bool down = is_switched_on(transformations["vflip"]);
    const bool turns = is_switched_on(transformations["rotate"]);
    const auto ways = std::to_array<std::pair<std::uint32_t, bool>>({
        {flip_across, across || (turns && down)},
        {flip_down, down || (turns && across)},
        {flip_across | flip_down, turns || (across && down)},
        {flip_axes | flip_across, turns},
        {flip_axes | flip_down, turns},
        {flip_axes, turns && (across || down)},
        {flip_axes | flip_across | flip_down, turns && (across || down)},
    });
    std::vector<std::uint32_t> flips;
    for (const auto& [flags, is_allowed] : ways) {
        if (is_allowed) {
            flips.push_back(flags);
        }
    }
    return flips;
}

/// A square with no neighbour of its own terrain has one face, whatever lies round it.
WangFace normal_face(WangFace face) {
    const bool is_alone = face.centre != 0 && std::ranges::count(face.parts, face.centre) == 0;
    return is_alone ? WangFace{.centre = face.centre} : face;
}

/// Tiled calls any set mixed until its author chooses, so one that marks only corners or only edges is taken as such.
WangSet::Kind kind_of_set(const Value& set) {
    bool has_edges = false;
    bool has_corners = false;
    for (const Value& tile : set["wangtiles"].list()) {
        const List& parts = tile["wangid"].list();
        for (std::size_t part = 0; part < parts.size(); ++part) {
            (part % 2 == 0 ? has_edges : has_corners) |= parts[part].integer() != 0;
        }
    }
    const std::string& type = set["type"].text();
    if (type == "corner" || (type != "edge" && !has_edges)) {
        return WangSet::Kind::corner;
    }
    return type == "edge" || !has_corners ? WangSet::Kind::edge : WangSet::Kind::mixed;
}

bool is_tile_number(const Value& id) {
    constexpr std::int64_t most = 1 << 24;
    return id.is_integer() && id.integer() >= 0 && id.integer() < most;
}

} // namespace

std::vector<WangSet> WangSet::all_in(const Value& tileset, const compile::Catalog& catalog) {
    if (tileset["wangsets"].list().size() > most_wang_sets) {
        throw Refusal("limit.tiles", fmt::format("The tileset is over the limit of {} terrain sets.", most_wang_sets));
    }
    Facts facts;
    for (const Value& tile : tileset["tiles"].list()) {
        if (is_tile_number(tile["id"])) {
            const double probability = std::clamp(tile["probability"].number(1), 0.0, 1000.0);
            facts[static_cast<std::uint32_t>(tile["id"].integer())] = {
                material_named(class_of(tile), catalog), static_cast<int>(std::ceil(probability * usual_weight))};
        }
    }
    std::vector<WangSet> sets;
    for (const Value& written : tileset["wangsets"].list()) {
        WangSet set(editor::short_name(written["name"]), kind_of_set(written));
        for (const Value& terrain : written["colors"].list()) {
            if (set.terrains_.size() <= most_terrains) {
                set.terrains_.push_back({editor::short_name(terrain["name"]), material_of(terrain, written, catalog)});
            }
        }
        if (std::ranges::any_of(set.terrains_, [](const Terrain& terrain) { return !terrain.material.empty(); })) {
            set.read_tiles(written);
            set.rank_terrains();
            set.find_centres(facts);
            set.index_tiles(facts, tileset["transformations"]);
            sets.push_back(std::move(set));
        }
    }
    std::map<std::string, WangSet> plain_sets;
    for (const auto& [id, tile] : facts) {
        if (!tile.material.empty()) {
            WangSet& set = plain_sets.try_emplace(tile.material, WangSet("", Kind::plain)).first->second;
            set.terrains_.resize(2, {tile.material, tile.material});
            set.faces_[id] = {.centre = 1};
        }
    }
    for (auto& [material, set] : plain_sets) {
        set.index_tiles(facts, {});
        sets.push_back(std::move(set));
    }
    return sets;
}

bool WangSet::has_part(std::size_t part) const {
    return kind_ == Kind::mixed || kind_ == (part % 2 == 0 ? Kind::edge : Kind::corner);
}

void WangSet::read_tiles(const Value& set) {
    const auto is_terrain = [&](const Value& part) {
        return part.is_integer() && part.integer() >= 0 && part.integer() < std::ssize(terrains_);
    };
    for (const Value& tile : set["wangtiles"].list()) {
        const List& parts = tile["wangid"].list();
        if (!is_tile_number(tile["tileid"]) || parts.size() != wang_parts.size() ||
            !std::ranges::all_of(parts, is_terrain)) {
            throw Refusal("file.broken",
                          fmt::format(R"(A tile of the terrain set {} needs a "tileid", and a "wangid" of eight of )"
                                      "the set's terrains.",
                                      document::quoted(name_)));
        }
        WangFace& face = faces_[static_cast<std::uint32_t>(tile["tileid"].integer())];
        for (std::size_t part = 0; part < parts.size(); ++part) {
            face.parts[part] = has_part(part) ? static_cast<WangColour>(parts[part].integer()) : 0;
        }
    }
}

/// In a mixed set, a terrain that has an edge without the corner beside it is drawn over that corner's terrain.
/// Where the tiles do not tell, a later terrain is drawn over an earlier one.
void WangSet::rank_terrains() {
    const int count = static_cast<int>(terrains_.size());
    Grid<int> over(count, count);
    for (const auto& [id, face] : faces_) {
        for (std::size_t edge = 0; edge < face.parts.size(); edge += 2) {
            ++over[{face.parts[edge], face.parts[edge + 1]}];
            ++over[{face.parts[edge], face.parts[(edge + 7) % 8]}];
        }
    }
    for (int one = 1; one < count; ++one) {
        terrains_[one].rank = one;
        for (int other = 1; other < count; ++other) {
            terrains_[one].rank += over[{one, other}] > over[{other, one}] ? count : 0;
        }
    }
}

/// A tile's class says what its square is. Without one, the foremost of its terrains does.
void WangSet::find_centres(const Facts& facts) {
    if (kind_ == Kind::corner) {
        return;
    }
    for (auto& [id, face] : faces_) {
        face.centre = std::ranges::max(face.parts, {}, [&](WangColour part) { return terrains_[part].rank; });
    }
    for (const auto& [id, tile] : facts) {
        const WangColour colour = colour_of(tile.material);
        if (colour != 0 && terrains_[faces_[id].centre].material != tile.material) {
            faces_[id].centre = colour;
        }
    }
}

void WangSet::index_tiles(const Facts& facts, const Value& transformations) {
    const auto add = [&](std::uint32_t id, std::uint32_t flags) {
        Choices& choices = choices_[normal_face(face_of(id | flags).value())];
        const bool is_spare = flags != 0 && is_switched_on(transformations["preferuntransformed"]) &&
                              !choices.tiles.empty() && choices.tiles.front() == unflagged(choices.tiles.front());
        if (!is_spare && choices.tiles.size() < most_choices) {
            choices.tiles.push_back(id | flags);
            choices.weights.push_back(facts.contains(id) ? facts.at(id).weight : usual_weight);
        }
    };
    for (const auto& [id, face] : faces_) {
        add(id, 0);
    }
    for (const std::uint32_t flags : allowed_flips(transformations)) {
        for (const auto& [id, face] : faces_) {
            add(id, flags);
        }
    }
}

WangColour WangSet::colour_of(std::string_view material) const {
    const auto found = std::ranges::find(terrains_, material, &Terrain::material);
    return found != terrains_.end() ? static_cast<WangColour>(found - terrains_.begin()) : 0;
}

WangColour WangSet::background_of(WangColour one, WangColour other) const {
    return terrains_[one].rank < terrains_[other].rank ? one : other;
}

WangFace WangSet::face_at(const Grid<WangColour>& squares, Square position, WangColour outside) const {
    const auto near = [&](int x, int y) { return squares.get({position.x + x, position.y + y}, outside); };
    if (kind_ == Kind::corner) {
        return {.parts = {0, near(0, -1), 0, near(0, 0), 0, near(-1, 0), 0, near(-1, -1)}};
    }
    WangFace face{.centre = near(0, 0)};
    for (std::size_t part = 0; part < wang_parts.size() && face.centre != 0; ++part) {
        if (const auto [x, y] = wang_parts[part]; has_part(part)) {
            face.parts[part] =
                background_of(background_of(face.centre, near(x, y)), background_of(near(x, 0), near(0, y)));
        }
    }
    return face;
}

std::optional<std::uint32_t> WangSet::tile_for(const WangFace& face, std::uint64_t luck) const {
    auto found = choices_.find(normal_face(face));
    if (found == choices_.end() && face.centre != 0 && normal_face(face).parts == WangId{}) {
        // Tiled has no way to mark a tile for a lone square, so many sets have none. The solid tile stands in.
        found = choices_.find(face_at({}, {}, face.centre));
    }
    if (found == choices_.end()) {
        return std::nullopt;
    }
    const Choices& choices = found->second;
    const bool has_weight = std::ranges::any_of(choices.weights, [](int weight) { return weight > 0; });
    return choices.tiles[has_weight ? Random(luck).weighted(choices.weights) : 0];
}

std::optional<WangFace> WangSet::face_of(std::uint32_t tile) const {
    const auto found = faces_.find(unflagged(tile));
    if (found == faces_.end()) {
        return std::nullopt;
    }
    const WangFace& face = found->second;
    return tile == found->first ? face : WangFace{flipped_parts(face.parts, tile), face.centre};
}

std::string WangSet::describe(const WangFace& face) const {
    constexpr std::array<const char*, 8> part_names{"top",    "top right",   "right", "bottom right",
                                                    "bottom", "bottom left", "left",  "top left"};
    std::map<WangColour, std::vector<std::string>, std::greater<>> places;
    for (std::size_t part = 0; part < face.parts.size(); ++part) {
        if (has_part(part)) {
            places[face.parts[part]].emplace_back(part_names[part]);
        }
    }
    std::string text;
    for (const auto& [colour, names] : places) {
        text += fmt::format("{}{} {}", text.empty() ? "" : "; ",
                            colour == 0 ? "no terrain" : document::quoted(terrains_[colour].name),
                            places.size() == 1 ? "all over" : "at the " + listed(names, "and"));
    }
    return text;
}

} // namespace lintel::formats::tiled
