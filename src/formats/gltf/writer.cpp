#include "formats/gltf/gltf.hpp"

#include "base/words.hpp"
#include "compile/compile.hpp"
#include "compile/floor_plan.hpp"
#include "formats/exchange.hpp"
#include "formats/gltf/glb.hpp"
#include "formats/gltf/models.hpp"
#include "formats/json/meaning.hpp"
#include "sheet/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace lintel::formats::gltf {
namespace {

/// Of the conventions for names and `extras`. It is stored in the root's.
constexpr int conventions = 1;

// Godot makes a static body of a node whose name ends in one of these, and does not draw its mesh.
constexpr std::string_view collider_ending = "_collision-colonly";
constexpr std::string_view convex_collider_ending = "_collision-convcolonly";

/// Without the characters that engines use in paths to nodes, or as the start of an import hint.
std::string node_name(std::string_view id, std::string_view kind) {
    std::string name = fmt::format("{}_{}", id, kind);
    const auto is_unsafe = [](unsigned char byte) {
        const bool is_letter = (byte | 0x20U) >= 'a' && (byte | 0x20U) <= 'z';
        return byte < 0x80 && !is_letter && (byte < '0' || byte > '9');
    };
    std::ranges::replace_if(name, is_unsafe, '_');
    return name;
}

Table place_table(Place place) {
    return {{"floor", place.floor}, {"x", place.square.x}, {"y", place.square.y}};
}

/// Stairs are entered from a side that is open.
Direction heading_of_stairs(const scene::Floor& floor, Square square) {
    for (const Direction heading : all_directions) {
        if (floor.tiles.get(step(square, opposite(heading))).open) {
            return heading;
        }
    }
    return Direction::north;
}

class LevelWriter {
public:
    LevelWriter(const model::Dungeon& dungeon, const compile::Catalog& catalog, const rules::Rules& rules)
        : dungeon_(dungeon), catalog_(catalog), rules_(rules), scene_(compile::stage(dungeon, catalog)),
          meaning_(dungeon, rules), materials_(art::palette_of(scene_)), headroom_(dungeon.settings.square_mm),
          file_(dungeon.settings.square_mm, art::palette_of(scene_)) {}

    std::string run(int first_floor, int last_floor) && {
        Node root{.name = node_name(dungeon_.id, "level"), .extras = {{"lintel", "level"}, {"format", conventions}}};
        for (const Entry& entry : sheet::header_of(dungeon_)) {
            root.extras.set(entry.key, entry.value);
        }
        root.extras.set("settings", sheet::table_of(dungeon_.settings));
        List definitions;
        for (const model::Thing& definition : dungeon_.definitions) {
            definitions.emplace_back(sheet::table_of(definition, false));
        }
        root.extras.set("definitions", std::move(definitions));
        int altitude = 0;
        for (int number = first_floor; number <= last_floor; ++number) {
            const Masonry masonry =
                masonry_of(dungeon_.floor(number), scene_.floors[number - 1], materials_, headroom_);
            altitude -= number == first_floor ? 0 : masonry.top + square_units;
            root.children.push_back(add_floor(number, masonry, altitude));
        }
        const int root_index = file_.add(std::move(root));
        return std::move(file_).finish(root_index, dungeon_.name.empty() ? dungeon_.id : dungeon_.name);
    }

private:
    int add_floor(int number, const Masonry& masonry, int altitude) {
        const scene::Floor& floor = scene_.floors[number - 1];
        const std::string name = fmt::format("floor_{}", number);
        Node node{.name = name,
                  .at = {0, altitude, 0},
                  .extras = {{"lintel", "floor"}, {"number", number}, {"name", floor.name}}};
        add_part(node, name + "_ground", masonry.ground);
        add_part(node, name + "_walls", masonry.walls);
        add_part(node, name + "_ceiling", masonry.ceiling);
        add_part(node, name + std::string(collider_ending), masonry.collision);
        Node doors{name + "_doors"};
        Node things{name + "_things"};
        for (const scene::Sprite& thing : floor.sprites) {
            (thing.is_door ? doors : things).children.push_back(add_thing(floor, thing, masonry.top));
        }
        for (Node group : {Node{.name = name + "_rooms", .children = add_rooms(floor)},
                           Node{.name = name + "_terrain", .children = add_terrains(floor, masonry)}, doors, things}) {
            node.children.push_back(file_.add(std::move(group)));
        }
        return file_.add(std::move(node));
    }

    /// A child with a mesh of its own, if there is anything in that.
    void add_part(Node& parent, const std::string& name, const Mesh& mesh) {
        if (!mesh.empty()) {
            parent.children.push_back(
                file_.add({.name = name, .mesh = file_.add(name.substr(0, name.find('-')), mesh)}));
        }
    }

    /// Things that look alike share a mesh. Nothing for an empty one.
    std::optional<int> shared_mesh(const std::string& name, int tint, int height, const std::function<Mesh()>& make) {
        const auto [found, is_new] = shared_meshes_.try_emplace({name, tint, height});
        if (const Mesh mesh = is_new ? make() : Mesh{}; !mesh.empty()) {
            found->second = file_.add(name, mesh);
        }
        return found->second;
    }

    std::optional<int> model_mesh(const scene::Look& look, int ceiling) {
        const int tint = art::tint_of(look);
        return shared_mesh(look.symbol, tint, look.symbol == "pillar" ? ceiling : 0,
                           [&] { return model_of(look.symbol, tint, ceiling, materials_); });
    }

    /// Boxes of one name differ only in their height.
    std::optional<int> box_mesh(const std::string& name, const Material& material, Point least, Point most) {
        return shared_mesh(name, 0, most.y, [&] {
            Mesh mesh;
            mesh.add_box(material, least, most);
            return mesh;
        });
    }

    int add_collider(const std::string& owner, const std::string& kind, Point least, Point most) {
        return file_.add({.name = owner + std::string(convex_collider_ending),
                          .mesh = box_mesh(kind + "_collision", materials_.collision, least, most)});
    }

    std::vector<int> add_rooms(const scene::Floor& floor) {
        const model::Floor& drawn = dungeon_.floor(floor.number);
        const compile::FloorPlan plan(drawn, catalog_);
        Grid<int> labels(floor.tiles.width(), floor.tiles.height());
        std::ranges::transform(floor.tiles.cells(), labels.cells().begin(), &scene::Tile::room);
        const std::vector<std::vector<Rect>> rects = rects_by_label(labels, static_cast<int>(floor.rooms.size()));
        std::vector<int> nodes;
        for (const scene::Room& room : floor.rooms) {
            const int content = plan.rooms()[room.number - 1].content;
            Table fields = content >= 0 ? sheet::table_of(drawn.rooms[content]) : Table{};
            const std::string id = fields["id"].text();
            for (const std::string_view key : {"at", "rects", "props"}) {
                fields.erase(key);
            }
            fields.set("light", room.light);
            const Rect bounds = room.bounds;
            nodes.push_back(file_.add(
                {.name = id.empty() ? fmt::format("room_{}_{}", floor.number, room.number) : node_name(id, "room"),
                 .at = {(2 * bounds.x + bounds.width) * square_units / 2, footing_of(floor, bounds.centre()).y,
                        (2 * bounds.y + bounds.height) * square_units / 2},
                 .extras = {{"lintel", "room"},
                            {"ref", fmt::format("room:{}:{}", floor.number, room.number)},
                            {"id", id},
                            {"floor", floor.number},
                            {"number", room.number},
                            {"bounds", sheet::list_of({&bounds, 1}).front()},
                            {"rects", sheet::list_of(rects[room.number])},
                            {"fields", fields},
                            {"props", room.props}}}));
        }
        return nodes;
    }

    /// Whether it takes a power to enter at all. Ground that only harms is left open.
    bool bars_the_way(Place place) const {
        const rules::GroundId ground = rules_.cell(place).ground;
        return ground && std::ranges::any_of(rules_.grounds[ground].hazards, &rules::Hazard::bars);
    }

    std::vector<int> add_terrains(const scene::Floor& floor, const Masonry& masonry) {
        const model::Floor& drawn = dungeon_.floor(floor.number);
        const std::vector<std::vector<Rect>> all_rects = rects_by_terrain(drawn);
        std::vector<int> nodes;
        for (std::size_t index = 0; index < floor.terrains.size(); ++index) {
            const std::vector<Rect>& rects = all_rects[index + 1];
            if (rects.empty()) {
                continue;
            }
            const scene::Look& look = floor.terrains[index];
            const model::Thing& terrain = drawn.terrains[index];
            const Square first{rects.front().x, rects.front().y};
            Node node{.name = name_of_thing(terrain, {floor.number, first}),
                      .extras = {{"lintel", "terrain"},
                                 {"piece", terrain.piece},
                                 {"id", terrain.fields["id"].text()},
                                 {"floor", floor.number},
                                 {"rects", sheet::list_of(rects)},
                                 {"present", look.condition.empty() || !look.hidden},
                                 {"fields", terrain.fields},
                                 {"props", terrain.props}}};
            add_part(node, node.name + "_surface", masonry.terrains[index].surface);
            if (masonry.terrains[index].surface.empty()) {
                furnish(node, floor, look, rects, masonry.top);
            }
            if (bars_the_way({floor.number, first})) {
                add_part(node, node.name + std::string(collider_ending), masonry.terrains[index].barrier);
            }
            nodes.push_back(file_.add(std::move(node)));
        }
        return nodes;
    }

    /// A model on each square of a terrain.
    void furnish(Node& terrain, const scene::Floor& floor, const scene::Look& look, const std::vector<Rect>& rects,
                 int top) {
        for (const Rect rect : rects) {
            for (const Square square : squares_of(rect)) {
                const Point at = footing_of(floor, square);
                terrain.children.push_back(
                    file_.add({.name = fmt::format("{}_{}_{}_{}_model", look.symbol, floor.number, square.x, square.y),
                               .at = at,
                               .quarters = static_cast<int>(look.facing.value_or(Direction::north)),
                               .mesh = model_mesh(look, top - at.y)}));
            }
        }
    }

    /// An id comes first, so that none ends a name and is taken for an import hint, as "_wheel" would be.
    static std::string name_of_thing(const model::Thing& thing, Place place) {
        if (const std::string& id = thing.fields["id"].text(); !id.empty()) {
            return node_name(id, thing.piece);
        }
        return fmt::format("{}_{}_{}_{}{}{}", thing.piece, place.floor, place.square.x, place.square.y,
                           thing.side ? "_" : "", thing.side ? name_of(*thing.side) : "");
    }

    Table extras_of(const model::Thing& thing, const scene::Sprite& sprite, int floor) const {
        Table extras{{"lintel", sprite.is_door ? "door" : "thing"},
                     {"ref", json::ref_of({floor, sprite.thing})},
                     {"piece", thing.piece},
                     {"id", thing.fields["id"].text()},
                     {"floor", floor},
                     {"x", thing.at.x},
                     {"y", thing.at.y}};
        if (thing.side) {
            extras.append("side", name_of(*thing.side));
        }
        extras.append("area", meaning_.ref_at({floor, thing.at}).text());
        if (sprite.is_door) {
            extras.append("locked", sprite.look.locked);
            extras.append("secret", sprite.look.hidden);
            extras.append("open", sprite.look.stands_open);
        }
        if (sprite.look.leads_to) {
            extras.append("leads_to", place_table(*sprite.look.leads_to));
        }
        extras.append("fields", thing.fields);
        extras.append("props", thing.props);
        return extras;
    }

    int add_thing(const scene::Floor& floor, const scene::Sprite& sprite, int top) {
        const model::Thing& thing = dungeon_.floor(floor.number).things.at(sprite.thing);
        const TraitSet traits = sprite.look.traits;
        Node node{.name = name_of_thing(thing, {floor.number, thing.at}),
                  .at = footing_of(floor, sprite.at, sprite.side),
                  .quarters = static_cast<int>(traits.has(Trait::stairs) ? heading_of_stairs(floor, sprite.at)
                                                                         : heading_of(sprite)),
                  .extras = extras_of(thing, sprite, floor.number)};
        const int ceiling = top - node.at.y;
        if (sprite.is_door) {
            node.children.push_back(is_slab(floor, sprite) ? add_slab(node.name, sprite, ceiling)
                                                           : add_leaf(node.name, sprite.look));
        } else if (const std::optional<int> mesh = model_mesh(sprite.look, ceiling)) {
            node.children.push_back(file_.add({.name = node.name + "_model", .mesh = mesh}));
        }
        if (traits.has_any({Trait::crate, Trait::pushable})) {
            constexpr int half = 1400;
            node.children.push_back(add_collider(node.name, "crate", {-half, 0, -half}, {half, 2000, half}));
        }
        return file_.add(std::move(node));
    }

    /// The leaf's origin is its hinge, so turning it opens the door, collider and all.
    int add_leaf(const std::string& door, const scene::Look& look) {
        constexpr std::array names{"door", "locked_door", "gate"};
        const art::DoorStyle style = art::door_style_of(look);
        const int tint = art::tint_of(look);
        Node leaf{.name = door + "_leaf",
                  .at = {-door_width / 2, 0, 0},
                  .quarters = look.stands_open ? 3 : 0,
                  .mesh = shared_mesh(names.at(static_cast<std::size_t>(style)), tint, 0,
                                      [&] { return leaf_of(style, tint, headroom_.door, materials_); })};
        leaf.children.push_back(add_collider(door, "door", {0, 0, -60}, {door_width, headroom_.door, 60}));
        return file_.add(std::move(leaf));
    }

    /// For a game to slide away. A secret one is a piece of wall, flush on both sides.
    int add_slab(const std::string& door, const scene::Sprite& sprite, int ceiling) {
        const bool is_secret = sprite.look.hidden;
        const Material material = is_secret            ? materials_.wall
                                  : sprite.look.locked ? Materials::tint(art::tint_of(sprite.look))
                                                       : materials_.wood;
        const std::string kind = fmt::format("{}{}_slab", sprite.side ? "thin_" : "", material.name);
        const int half_depth = (sprite.side ? thin_wall_units : square_units) / 2;
        const Point least{-square_units / 2, 0, -half_depth};
        const Point most{square_units / 2, ceiling, half_depth};
        Node leaf{.name = door + "_leaf",
                  .at = {0, sprite.look.stands_open ? -ceiling - 10 : 0, 0},
                  .mesh = box_mesh(kind, material, least, most)};
        leaf.children.push_back(add_collider(door, kind, least, most));
        return file_.add(std::move(leaf));
    }

    const model::Dungeon& dungeon_;
    const compile::Catalog& catalog_;
    const rules::Rules& rules_;
    scene::Scene scene_;
    json::Meaning meaning_;
    Materials materials_;
    Headroom headroom_;
    Glb file_;
    std::map<std::tuple<std::string, int, int>, std::optional<int>> shared_meshes_; ///< by name, tint and height
};

} // namespace

std::string write(const model::Dungeon& dungeon, const compile::Catalog& catalog, const rules::Rules& rules,
                  std::optional<int> only_floor, Diagnostics& losses) {
    if (only_floor && (*only_floor < 1 || *only_floor > dungeon.floor_count())) {
        throw Refusal("export.floor", fmt::format("There is no floor {}: the dungeon has {}.", *only_floor,
                                                  counted(dungeon.floor_count(), "floor")));
    }
    warn_of_values_beyond_json(dungeon, losses);
    return LevelWriter(dungeon, catalog, rules).run(only_floor.value_or(1), only_floor.value_or(dungeon.floor_count()));
}

} // namespace lintel::formats::gltf
