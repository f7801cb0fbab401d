#include "formats/editor/project.hpp"

#include "base/limits.hpp"
#include "base/words.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "formats/editor/card_fields.hpp"
#include "formats/editor/glossary.hpp"
#include "formats/editor/idle_parts.hpp"
#include "formats/editor/obstacles.hpp"
#include "formats/editor/stacked_floors.hpp"
#include "formats/editor/surroundings.hpp"
#include "formats/editor/wide_doors.hpp"
#include "formats/editor/wiring.hpp"
#include "formats/exchange.hpp"
#include "sheet/reader.hpp"
#include "sheet/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

namespace lintel::formats::editor {
namespace {

using model::Shape;

/// An editor lets a room hang over the edge of the map, and a sheet does not.
constexpr Rect largest_floor{0, 0, limits::floor_side, limits::floor_side};

bool is_large(Rect area) {
    return area.width > 1 || area.height > 1;
}

/// A door that is wider than a square shuts all that it reaches into, or the party would walk round it.
Rect squares_of_door(Box box) {
    const Rect across = box.width() > 1 + tolerance ? squares_reached(box) : squares_under(box);
    const Rect down = box.height() > 1 + tolerance ? squares_reached(box) : squares_under(box);
    return {across.x, down.y, across.width, down.height};
}

/// A thing that stays where it is, such as a chest. On the others, a collision shape usually senses a touch.
bool may_stand_in_the_way(const Sense& sense) {
    return sense.piece != nullptr && sense.piece->layer == compile::Layer::square &&
           sense.piece->traits.has(Trait::walkable) &&
           !sense.piece->traits.has_any({Trait::start, Trait::held, Trait::creature, Trait::trap, Trait::ambient,
                                         Trait::puzzle_part, Trait::stairs, Trait::drop, Trait::lift});
}

/// A trigger or a teleporter acts on all of its rectangle. On the middle square alone, the party would walk round it.
bool is_zone(const Sense& sense) {
    return sense.piece != nullptr && sense.piece->layer == compile::Layer::square &&
           sense.piece->traits.has(Trait::automatic) && !sense.piece->traits.has(Trait::sensor);
}

/// The fields of a project that a sheet has at its top. Any other is the user's own.
model::Dungeon read_project_fields(const Table& given, sheet::Reader& reader, Diagnostics& diagnostics) {
    using Type = compile::Field::Type;
    Value header = Table{};
    Table props;
    for (const auto& [key, value, source] : given) {
        if (value.is_null() || value == Value("") || value == Value(List{})) {
            continue;
        }
        if (key == "lintel_format") {
            header.edit_table().set("format", value);
        } else if ((key == "id" || key == "name" || key == "description") && value.is_text()) {
            header.edit_table().set(key, value);
        } else if (key == "starts_with" || key == "settings" || key == "generated" || key == "definitions") {
            header.edit_table().set(key, unpacked(value, key == "starts_with" ? Type::names : Type::data, diagnostics));
        } else if (const Value own = unpacked(value, Type::data, diagnostics); key == "state" && own.is_table()) {
            header.edit_table().set(key, own);
        } else if (key == "props" && own.is_table()) {
            std::ranges::for_each(own.table(), [&](const Entry& entry) { props.append(entry.key, entry.value); });
        } else {
            props.append(key, value);
        }
    }
    header.edit_table().set("props", storable(std::move(props), diagnostics));

    document::Fields fields(header, "the project", diagnostics);
    document::require_format(fields, format, "project");
    model::Dungeon dungeon = sheet::read_header(fields, diagnostics);
    for (const Value& definition : fields.tables("definitions")) {
        if (std::optional<model::Thing> thing = reader.thing(definition)) {
            reader.budget().add_thing(*thing);
            dungeon.definitions.push_back(std::move(*thing));
        }
    }
    return dungeon;
}

class Importer {
public:
    Importer(const Project& project, const Mapping& mapping, const compile::Catalog& catalog, Diagnostics& diagnostics,
             Origins& origins)
        : project_(project), mapping_(mapping), catalog_(catalog), diagnostics_(diagnostics), origins_(origins),
          glossary_(mapping, catalog, diagnostics), reader_(catalog, {}, diagnostics) {}

    model::Dungeon run() {
        dungeon_ = read_project_fields(project_.fields, reader_, diagnostics_);
        origins_.editor = project_.editor;
        for (const Ignored& entity : project_.ignored) {
            landings_[entity.handle] = {.label = entity.label, .role = Landing::Role::ignored, .refers = entity.refers};
        }
        for (const Level& level : project_.levels) {
            add_floor(level);
        }
        report_misplaced();
        glossary_.require_all_known();
        glossary_.warn_of_doubts();
        resolve_references(dungeon_, landings_, catalog_, diagnostics_);
        for (model::Floor& each : mapping_.fills_outside ? std::span(dungeon_.floors) : std::span<model::Floor>()) {
            fill_outside(each, catalog_);
        }
        add_header(mapping_, dungeon_, diagnostics_);
        if (!project_.fields.contains("lintel_format")) {
            warn_of_idle_parts(dungeon_, catalog_, diagnostics_);
        }
        return std::move(dungeon_);
    }

private:
    /// A brush as one layer uses it.
    struct Stroke {
        Sense sense;
        bool collides = false;
        Rect area; ///< if it is laid on the square (0, 0)
        std::optional<model::Thing> thing;
        std::uint16_t terrain = 0;
        const Legend::Line* wide_door = nullptr; ///< the line by which it may be a part of one
    };
    using Strokes = std::map<std::uint32_t, Stroke>;

    struct Meant {
        const Entity* entity;
        const Layer* layer;
        Sense sense;
        bool collides;
    };

    model::Floor& floor() { return dungeon_.floors.back(); }
    Place place(Square square) const { return {dungeon_.floor_count(), square}; }
    Square shifted(Square square) const { return {square.x - origin_.x, square.y - origin_.y}; }
    Rect shifted(Rect rect) const { return {rect.x - origin_.x, rect.y - origin_.y, rect.width, rect.height}; }
    Box shifted(Box box) const { return box.moved(-origin_.x, -origin_.y); }
    static Rect moved(Rect rect, Square by) { return {rect.x + by.x, rect.y + by.y, rect.width, rect.height}; }

    template <typename Visit>
    static void for_each_tile(const Layer& layer, Visit visit) {
        for (const Patch& patch : layer.patches) {
            const Rect area = patch.area;
            for (const Square nth : squares_of({0, 0, area.width, area.height})) {
                const int x = layer.order.left_to_right ? area.width - 1 - nth.x : nth.x;
                const int y = layer.order.top_to_bottom ? area.height - 1 - nth.y : nth.y;
                if (const std::uint32_t brush = patch.cells[y * area.width + x]; brush != 0) {
                    visit(Square{area.x + x, area.y + y}, brush);
                }
            }
        }
    }

    void add_floor(const Level& level) {
        std::vector<Strokes> strokes(level.layers.size());
        std::vector<Meant> entities;
        Rect drawn;
        bool draws_floor = false;
        StackedFloors stacked(level);
        for (std::size_t index = 0; index < level.layers.size(); ++index) {
            const Layer& layer = level.layers[index];
            for_each_tile(layer, [&](Square square, std::uint32_t brush) {
                const auto [found, is_new] = strokes[index].try_emplace(brush);
                if (is_new) {
                    found->second = stroke_of(project_.brushes[brush - 1], layer);
                    draws_floor = draws_floor || found->second.sense.is_floor();
                }
                drawn = hull(drawn, moved(found->second.area, square));
                stacked.add_tile(layer, square, found->second.sense);
            });
            for (const Entity& entity : layer.entities) {
                auto [sense, collides, general] = glossary_.entity(entity, layer);
                reader_.budget().add_data(sense.fields, entity.source);
                drawn = sense.kind == Sense::Kind::shape ? hull(drawn, entity.area) : drawn;
                draws_floor = draws_floor || sense.is_floor();
                stacked.add_entity(layer, sense);
                entities.push_back({&entity, &layer, std::move(sense), collides});
            }
        }
        std::move(stacked).report(diagnostics_);
        lay_ground(level, drawn, draws_floor);
        lay_layers(level, strokes, entities);
        add_placed_things(level);
        for (const Square square : level.drawn_obstacles) {
            obstacles_->note_drawn_obstacle(shifted(square));
        }
        obstacles_->finish([&](const model::Thing& wall) { add_thing(wall, wall.at); }, diagnostics_);
        add_rooms(entities);
        move_off_walls(floor(), dungeon_.floor_count(), catalog_, diagnostics_);
        narrower_->report(dungeon_.floor_count(), diagnostics_);
        for (std::size_t index = 0; index < floor().things.size(); ++index) {
            if (!thing_origins_[index].layer.empty() || !thing_origins_[index].object.empty()) {
                origins_.floors.back().things.emplace(floor().things[index].at, thing_origins_[index]);
            }
        }
        thing_origins_.clear();
    }

    /// All the ground first, from the bottom up: where a wide door goes depends on it.
    void lay_layers(const Level& level, std::vector<Strokes>& strokes, const std::vector<Meant>& entities) {
        const auto is_ground = [](const Meant& each) { return each.sense.kind == Sense::Kind::shape || each.collides; };
        std::vector<TileDoors> doors(level.layers.size());
        auto next = entities.begin();
        for (std::size_t index = 0; index < level.layers.size(); ++index) {
            const Layer& layer = level.layers[index];
            drawing_ = {.layer = layer.name};
            origins_.floors.back().layers.push_back(drawing_);
            for_each_tile(layer, [&](Square square, std::uint32_t brush) {
                Stroke& stroke = strokes[index][brush];
                lay_tile(stroke, project_.brushes[brush - 1], shifted(square), layer);
                if (stroke.wide_door != nullptr && floor().tiles.contains(shifted(square))) {
                    doors[index].add(shifted(square), brush, stroke.wide_door);
                }
            });
            for (; next != entities.end() && next->layer == &layer; ++next) {
                if (is_ground(*next)) {
                    add_entity(*next);
                }
            }
            warn_if_off_grid(layer, strokes[index]);
        }
        for (std::size_t index = 0; index < level.layers.size(); ++index) {
            drawing_ = {.layer = level.layers[index].name};
            for (const TileDoors::Door& door : doors[index].doors()) {
                add_tile_door(*strokes[index][door.brush].thing, door.area);
            }
        }
        for (const Meant& meant : entities) {
            if (!is_ground(meant)) {
                add_entity(meant);
            }
        }
        drawing_ = {};
    }

    void add_tile_door(const model::Thing& door, Rect area) {
        const std::optional<Square> doorway = is_large(area) ? narrower_->narrow(area, area) : Square{area.x, area.y};
        if (!doorway) {
            Landing landing{place({area.x, area.y})};
            add_along(door, area, landing);
            return;
        }
        add_thing(door, *doorway);
        const Square below = step(*doorway, Direction::south);
        const Square beside = step(*doorway, Direction::east);
        if ((area.contains(below) && floor().is_open(below)) || (area.contains(beside) && floor().is_open(beside))) {
            warn_unclear(diagnostics_, "These tiles lie behind each other, and are taken as one door.",
                         "If each is a door, give each tile a line of its own in the mapping.", place(*doorway));
        }
    }

    /// The things that the mapping puts on this floor.
    void add_placed_things(const Level& level) {
        for (const Mapping::Placed& placed : mapping_.things) {
            const auto named = std::ranges::find(level.extent_names, placed.level);
            if (placed.level.empty() ? placed.floor != dungeon_.floor_count() : named == level.extent_names.end()) {
                continue;
            }
            const Rect extent = placed.level.empty() ? Rect{} : level.extents[named - level.extent_names.begin()];
            const Square at = shifted(Square{extent.x + placed.thing.at.x, extent.y + placed.thing.at.y});
            if (catalog_.find(placed.thing.piece)->layer == compile::Layer::terrain && floor().is_open(at)) {
                floor().paint(at, placed.thing);
            } else {
                add_thing(placed.thing, at);
            }
            placed_.insert(&placed);
        }
    }

    void report_misplaced() {
        for (const Mapping::Placed& placed : mapping_.things) {
            if (!placed_.contains(&placed)) {
                diagnostics_.push_back(
                    {.code = "field.invalid",
                     .message = fmt::format("This {} is on {}, which the project does not have.", placed.thing.piece,
                                            placed.level.empty() ? fmt::format("floor {}", placed.floor)
                                                                 : "the level " + document::quoted(placed.level)),
                     .advice = R"(If it is for another map, put it under [maps."NAME"].)",
                     .source = placed.thing.source});
            }
        }
    }

    Stroke stroke_of(const Brush& brush, const Layer& layer) {
        const Meaning meaning = glossary_.tile(brush, layer);
        reader_.budget().add_data(meaning.sense.fields);
        Stroke stroke{meaning.sense, meaning.collides, squares_of_tile(brush, {}), thing_of(meaning.sense, {})};
        stroke.wide_door = stroke.thing && TileDoors::is_for(meaning, brush) ? meaning.general : nullptr;
        return stroke;
    }

    void warn_if_off_grid(const Layer& layer, const Strokes& strokes) {
        const bool has_misfit = std::ranges::any_of(strokes, [&](const Strokes::value_type& used) {
            const Brush& brush = project_.brushes[used.first - 1];
            const Stroke& stroke = used.second;
            const bool picture_counts = stroke.collides ? brush.solids.empty()
                                                        : stroke.sense.kind == Sense::Kind::shape ||
                                                              stroke.sense.is_terrain() || stroke.sense.is_door();
            return picture_counts &&
                   (is_large(stroke.area) || !is_on_grid(brush.box.left) || !is_on_grid(brush.box.bottom));
        });
        if (has_misfit || (layer.is_off_grid && (!strokes.empty() || !layer.entities.empty()))) {
            warn_unclear(diagnostics_,
                         fmt::format("The layer {} does not line up with the squares. What is in it is taken to be on "
                                     "those that it is drawn over.",
                                     document::quoted(layer.name)),
                         "Use tiles of one square, with no parallax and no offset of part of a square. Or ignore the "
                         "layer in the mapping.");
        }
    }

    void lay_ground(const Level& level, Rect drawn, bool draws_floor) {
        const bool is_ours = project_.fields["lintel_format"].is_integer();
        const Shape empty = mapping_.empty.value_or(draws_floor || is_ours ? Shape::rock : Shape::floor);
        Rect bounds;
        for (const Rect& extent : level.extents) {
            bounds = hull(bounds, extent);
        }
        if (empty == Shape::rock) { // one map holds floors of many sizes
            bounds = overlap(bounds, hull(drawn, {bounds.x, bounds.y, 1, 1}));
        }
        origin_ = {bounds.x, bounds.y};
        reader_.budget().add_floor(bounds.width, bounds.height);
        dungeon_.floors.push_back({.name = level.name, .tiles = {bounds.width, bounds.height}});
        const int number = dungeon_.floor_count();
        narrower_.emplace(floor(), obstacles_.emplace(floor(), number, coverage_), coverage_);
        origins_.floors.push_back({.corner = origin_, .top_layers = {bounds.width, bounds.height}});
        for (std::size_t index = 0; index < level.extent_names.size(); ++index) {
            origins_.floors.back().levels.emplace_back(level.extent_names[index], level.extents[index]);
        }
        if (origin_ != Square{}) {
            note_assumed(diagnostics_, fmt::format("The square (0, 0) of floor {} is the editor's ({}, {}).", number,
                                                   origin_.x, origin_.y));
        }
        if (empty == Shape::rock) {
            return;
        }
        if (!mapping_.empty) {
            note_assumed(
                diagnostics_,
                fmt::format("No tile of floor {} means floor, so its empty squares are taken as floor.", number));
        }
        for (const Rect& extent : level.extents) {
            Stroke plain{.sense = {.kind = Sense::Kind::shape}};
            fill(plain, shifted(extent), {});
        }
    }

    std::optional<model::Thing> thing_of(const Sense& sense, SourcePosition source) {
        if (sense.piece == nullptr) {
            return std::nullopt;
        }
        Value table = sense.fields;
        table.edit_table().set("piece", sense.piece->name);
        table.source = source;
        std::optional<model::Thing> thing = reader_.thing(table);
        if (thing) {
            Table unplaced; // a position in the mapping file would be taken for one in the project
            for (const Entry& entry : thing->fields) {
                Value value = entry.value;
                value.source = source;
                unplaced.append(entry.key, std::move(value), source);
            }
            thing->fields = std::move(unplaced);
        }
        return thing;
    }

    void lay_tile(Stroke& stroke, const Brush& brush, Square square, const Layer& layer) {
        Rect area = moved(stroke.area, square);
        // A tall picture stands on its bottom row, and a thing other than a door on one square of that.
        if (const bool is_thing = stroke.thing && !stroke.sense.is_terrain();
            is_thing || (stroke.collides && stroke.sense.is_rock() && !brush.solids.empty())) {
            const int width = stroke.sense.is_door() ? area.width : 1;
            area = {area.x + (area.width - width) / 2, area.y + area.height - 1, width, 1};
        }
        fill(stroke, area, layer);
        if (!brush.solids.empty() && may_stand_in_the_way(stroke.sense)) {
            obstacles_->note_solid_thing({area.x, area.y});
        }
        if (!stroke.collides) {
            return;
        }
        for (const Box solid : brush.solids) {
            obstacles_->add_rock(solid.moved(square.x, square.y), layer, true);
        }
        if (brush.solids.empty()) {
            obstacles_->add_rock(Box{0, 0, 1.0 * area.width, 1.0 * area.height}.moved(area.x, area.y), layer, true);
        }
    }

    /// A button's tile must not make a hole in its wall.
    bool is_on_wall(const Stroke& stroke, Square square, const Layer& layer) const {
        if (!stroke.thing || !may_be_on_wall(*stroke.sense.piece)) {
            return false;
        }
        const Legend::Line* line = mapping_.layers.find(layer.name);
        return obstacles_->has_rock(square) || stroke.thing->side || layer.collides ||
               (line != nullptr && line->sense.is_rock());
    }

    /// What is on top wins: a floor tile over water is a bridge, and a door tile over a wall is a doorway.
    void apply(Stroke& stroke, Square square, const Layer& layer) {
        if (stroke.collides && obstacles_->has_rock(square)) {
            return;
        }
        model::Tile& tile = floor().tiles[square];
        if (stroke.sense.kind == Sense::Kind::shape || stroke.thing || stroke.collides) {
            Origins::Floor& origins = origins_.floors.back();
            origins.top_layers[square] = static_cast<std::uint32_t>(origins.layers.size());
        }
        if (is_on_wall(stroke, square, layer)) {
            obstacles_->add_rock(Box{}.moved(square.x, square.y), layer, true);
            add_thing(*stroke.thing, square);
            return;
        }
        obstacles_->note_laid(stroke.sense, square, layer);
        if (stroke.sense.kind == Sense::Kind::shape) {
            tile = {stroke.sense.shape, tile.height};
        } else if (stroke.sense.kind == Sense::Kind::height) {
            tile.height = static_cast<std::uint8_t>(stroke.sense.height);
            floor().has_heights = true;
        } else if (stroke.thing) {
            tile.shape = tile.is_open() ? tile.shape : Shape::floor;
            if (stroke.wide_door != nullptr) {
                return; // it waits for its other tiles
            }
            if (!stroke.sense.is_terrain()) {
                add_thing(*stroke.thing, square);
            } else if (stroke.terrain == 0) {
                floor().paint(square, *stroke.thing);
                stroke.terrain = tile.terrain;
            } else {
                tile.terrain = stroke.terrain;
            }
        }
    }

    void fill(Stroke& stroke, Rect area, const Layer& layer) {
        area = overlap(area, floor().tiles.bounds());
        coverage_.add(area);
        for (const Square square : squares_of(area)) {
            apply(stroke, square, layer);
        }
    }

    int add_thing(model::Thing thing, Square at) {
        thing.at = at;
        reader_.budget().add_thing(thing);
        thing_origins_.emplace_back(drawing_).square = at;
        floor().things.push_back(std::move(thing));
        return static_cast<int>(floor().things.size()) - 1;
    }

    /// A small one is its bounds, as a rectangle would be.
    static bool has_outline_of_rock(const Meant& meant) {
        return meant.entity->irregular && is_large(meant.entity->area) && meant.entity->solids.empty() &&
               (meant.sense.is_rock() || (meant.collides && meant.sense.kind == Sense::Kind::nothing));
    }

    /// Rock, floor or a height that is drawn as an object.
    void lay_entity(const Meant& meant) {
        const Box box = shifted(meant.entity->box);
        const std::vector<Box>& solids = meant.entity->solids;
        Origins::Floor& origins = origins_.floors.back();
        const bool is_ground = meant.sense.kind == Sense::Kind::shape || meant.collides;
        for (const Square square :
             squares_of(overlap(is_ground ? squares_reached(box) : Rect{}, floor().tiles.bounds()))) {
            origins.top_layers[square] = static_cast<std::uint32_t>(origins.layers.size());
        }
        if (!meant.sense.is_rock() && meant.sense.kind != Sense::Kind::nothing) {
            const Rect area = overlap(shifted(meant.entity->area), floor().tiles.bounds());
            const Box loose{box.left - tolerance, box.top - tolerance, box.right + tolerance, box.bottom + tolerance};
            for (const Square square : squares_of(area)) {
                const bool is_filled = loose.left <= square.x && loose.top <= square.y && loose.right >= square.x + 1 &&
                                       loose.bottom >= square.y + 1;
                if (meant.sense.is_floor() && !floor().is_open(square) && !is_filled && box.width() > 0) {
                    obstacles_->note_part_covered(square);
                }
            }
            Stroke stroke{meant.sense, meant.collides};
            fill(stroke, area, *meant.layer);
        }
        if (meant.collides && !solids.empty()) {
            for (const Box solid : solids) {
                obstacles_->add_rock(shifted(solid), *meant.layer, true);
            }
        } else if (has_outline_of_rock(meant)) {
            obstacles_->add_rock(meant.entity->outline, box, shifted(Square{}), *meant.layer, meant.collides);
        } else if (meant.collides || meant.sense.is_rock()) {
            obstacles_->add_rock(box, *meant.layer, meant.collides);
        }
    }

    void paint_terrain(const model::Thing& terrain, Box box) {
        const Rect reach = overlap(squares_reached(box), floor().tiles.bounds());
        coverage_.add(reach);
        for (const Square square : squares_of(reach)) {
            if (floor().is_open(square) && !squares_under(box).contains(square)) {
                obstacles_->note_part_covered(square);
            }
        }
        paint_over(floor(), reach, terrain);
    }

    Landing landing_of(const Meant& meant, Rect area) const {
        const Entity& entity = *meant.entity;
        const Sense& sense = meant.sense;
        const bool is_relay = sense.kind == Sense::Kind::relay;
        const bool is_inert = sense.piece != nullptr && sense.piece->is_inert();
        return {.at = place(is_large(area) ? shifted(centre_of(entity.box)) : Square{area.x, area.y}),
                .label = entity.label,
                .role = is_relay                                                              ? Landing::Role::relay
                        : (sense.kind == Sense::Kind::nothing && !meant.collides) || is_inert ? Landing::Role::ignored
                                                                                              : Landing::Role::other,
                .targets = is_relay ? sense.fields["opens"] : Value{},
                .refers = std::ranges::any_of(entity.fields, has_reference, &Entry::value),
                .source = entity.source};
    }

    void add_entity(const Meant& meant) {
        const Entity& entity = *meant.entity;
        const Sense& sense = meant.sense;
        const bool is_edge = sense.fields.contains("side") && (sense.piece == nullptr || !may_be_on_wall(*sense.piece));
        const Rect area = shifted(sense.is_door() && !is_edge ? squares_of_door(entity.box) : entity.area);
        const bool is_bodiless = sense.kind == Sense::Kind::nothing || sense.kind == Sense::Kind::relay ||
                                 sense.kind == Sense::Kind::undecided;
        const bool covers_area =
            is_bodiless ? meant.collides
                        : sense.piece == nullptr || sense.is_terrain() || sense.is_door() || is_edge || is_zone(sense);
        Landing& landing = landings_[entity.handle] = landing_of(meant, area);
        drawing_ = {.layer = meant.layer->name,
                    .object = entity.handle == "0" ? "" : entity.handle, // as in files from before Tiled 0.11
                    .square = landing.at->square,
                    .source = entity.source};
        if (is_bodiless && !meant.collides) {
            if (sense.kind == Sense::Kind::relay) {
                origins_.floors.back().things.emplace(drawing_.square, drawing_);
            }
            return;
        }
        if (covers_area && is_large(area) && entity.irregular && !has_outline_of_rock(meant)) {
            origins_.floors.back().things.emplace(drawing_.square, drawing_);
            diagnostics_.push_back({.code = "import.shape",
                                    .message = "This object is not an upright rectangle, so its squares are unclear.",
                                    .advice = "Draw it with rectangles, or with tiles.",
                                    .place = landing.at,
                                    .source = entity.source});
            return;
        }
        if (!entity.solids.empty() && may_stand_in_the_way(sense)) {
            obstacles_->note_solid_thing(landing.at->square);
        }
        const std::optional<model::Thing> thing = thing_of(sense, entity.source);
        if (!thing) {
            lay_entity(meant);
        } else if (sense.is_terrain() && (is_large(area) || floor().is_open(landing.at->square))) {
            paint_terrain(*thing, shifted(entity.box));
        } else if (!is_large(area) || !covers_area) {
            landing.thing = add_thing(*thing, standing_square(sense, area, landing.at->square));
        } else if (is_zone(sense)) {
            add_zone(*thing, area, landing);
        } else if (const std::optional<Square> doorway =
                       is_edge ? std::nullopt : narrower_->narrow(area, shifted(entity.area))) {
            landing.thing = add_thing(*thing, *doorway);
        } else {
            add_along(*thing, area, landing);
        }
    }

    /// The middle of an exit's rectangle may be in a wall.
    Square standing_square(const Sense& sense, Rect area, Square middle) {
        if (sense.piece->traits.has(Trait::goal) && !floor().is_open(middle)) {
            area = overlap(area, floor().tiles.bounds());
            coverage_.add(area);
            for (const Square square : squares_of(area)) {
                if (floor().is_open(square)) {
                    return square;
                }
            }
        }
        return middle;
    }

    void add_zone(const model::Thing& thing, Rect area, Landing& landing) {
        add_along(thing, area, landing);
        if (landing.copies > 1 && (thing.fields.contains("id") || thing.fields["once"].boolean())) {
            diagnostics_.push_back(
                {.code = "import.shape",
                 .message =
                     fmt::format("This {} covers several squares, so it can have no id and no \"once\".", thing.piece),
                 .advice = R"(Let it set a value of the [state], and work only "when" that is not yet set.)",
                 .place = landing.at,
                 .source = thing.source});
        }
    }

    /// With no one way through, a long wall or door is one on each square.
    void add_along(const model::Thing& thing, Rect area, Landing& landing) {
        const auto first = static_cast<int>(floor().things.size());
        coverage_.add(overlap(area, floor().tiles.bounds()));
        for (const Square square : squares_of(overlap(area, floor().tiles.bounds()))) {
            if (floor().is_open(square)) {
                add_thing(thing, square);
            }
        }
        landing.copies = static_cast<int>(floor().things.size()) - first;
        landing.thing = landing.copies > 0 ? first : -1;
        std::string message = fmt::format("This {} is taken as one on each of its open squares.", thing.piece);
        if (landing.copies > 1 && (thing.fields.contains("spends") || thing.fields.contains("costs"))) {
            warn_unclear(diagnostics_, message + " Each is paid for by itself.",
                         "Fit it into a gap in a wall, with the way through it on one axis.", landing.at);
        } else {
            note_assumed(diagnostics_, std::move(message), landing.at);
        }
    }

    std::optional<model::RoomContent> room_of(const Entity& entity, const Sense& sense) {
        const Rect area = shifted(entity.area);
        Value table = sense.fields;
        Table& fields = table.edit_table();
        table.source = entity.source;
        if (fields["exact"].boolean() || area.width > 1 || area.height > 1) {
            const Rect within = overlap(area, largest_floor);
            fields.set("rects", sheet::list_of({&within, 1}));
        } else {
            fields.set("at", List{area.x, area.y});
        }
        fields.erase("exact");
        fields.erase("part_of");
        gather_card(fields);
        if (!fields.contains("name")) {
            fields.set("name", entity.label);
        }
        return sheet::read_room(table, diagnostics_);
    }

    void add_rooms(const std::vector<Meant>& entities) {
        std::map<std::string_view, std::size_t> by_handle;
        for (const bool is_part : {false, true}) {
            for (const auto& [entity, layer, sense, collides] : entities) {
                if (sense.kind != Sense::Kind::room || is_reference(sense.fields["part_of"]) != is_part) {
                    continue;
                }
                if (const auto whole = by_handle.find(handle_in(sense.fields["part_of"]));
                    is_part && whole != by_handle.end()) {
                    model::RoomContent& room = floor().rooms[whole->second];
                    if (const std::optional<Square> at = std::exchange(room.at, {})) {
                        room.rects.push_back({at->x, at->y, 1, 1});
                    }
                    if (const Rect within = overlap(shifted(entity->area), largest_floor); within.width > 0) {
                        room.rects.push_back(within);
                    }
                } else if (std::optional<model::RoomContent> room = room_of(*entity, sense)) {
                    by_handle[entity->handle] = floor().rooms.size();
                    floor().rooms.push_back(std::move(*room));
                }
            }
        }
    }

    const Project& project_;
    const Mapping& mapping_;
    const compile::Catalog& catalog_;
    Diagnostics& diagnostics_;
    Origins& origins_;
    Glossary glossary_;
    sheet::Reader reader_;
    Coverage coverage_;
    model::Dungeon dungeon_;
    Square origin_;
    std::optional<Obstacles> obstacles_;   ///< of the floor in hand
    std::optional<DoorNarrower> narrower_; ///< likewise
    std::map<std::string, Landing> landings_;
    Origin drawing_;                    ///< the layer or the object in hand
    std::vector<Origin> thing_origins_; ///< for each thing of the floor in hand
    std::set<const Mapping::Placed*> placed_;
};

} // namespace

model::Dungeon dungeon_of(const Project& project, const Mapping& mapping, const compile::Catalog& catalog,
                          Diagnostics& diagnostics, Origins& origins) {
    return Importer(project, mapping, catalog, diagnostics, origins).run();
}

} // namespace lintel::formats::editor
