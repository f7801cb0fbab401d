#include "formats/editor/project.hpp"

#include "base/limits.hpp"
#include "base/words.hpp"
#include "document/fields.hpp"
#include "formats/editor/glossary.hpp"
#include "formats/editor/wiring.hpp"
#include "formats/exchange.hpp"
#include "sheet/reader.hpp"
#include "sheet/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace lintel::formats::editor {
namespace {

using model::Shape;

/// An editor lets a room hang over the edge of the map, and a sheet does not.
constexpr Rect largest_floor{0, 0, limits::floor_side, limits::floor_side};

bool is_terrain(const Sense& sense) {
    return sense.piece != nullptr && sense.piece->layer == compile::Layer::terrain;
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
        } else if (const Value own = unpacked(value, Type::data, diagnostics); key == "props" && own.is_table()) {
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
    Importer(const Project& project, const Mapping& mapping, const compile::Catalog& catalog, Diagnostics& diagnostics)
        : project_(project), mapping_(mapping), catalog_(catalog), diagnostics_(diagnostics),
          glossary_(mapping, catalog, diagnostics), reader_(catalog, {}, diagnostics) {}

    model::Dungeon run() {
        dungeon_ = read_project_fields(project_.fields, reader_, diagnostics_);
        for (const Level& level : project_.levels) {
            add_floor(level);
        }
        glossary_.require_all_known();
        resolve_references(dungeon_, landings_, catalog_, diagnostics_);
        return std::move(dungeon_);
    }

private:
    /// A brush as one layer uses it.
    struct Stroke {
        Sense sense;
        std::optional<model::Thing> thing;
        std::uint16_t terrain = 0;
    };
    using Strokes = std::map<std::uint32_t, Stroke>;

    struct Meant {
        const Entity* entity;
        Sense sense;
    };

    model::Floor& floor() { return dungeon_.floors.back(); }
    Place place(Square square) const { return {dungeon_.floor_count(), square}; }
    Square shifted(Square square) const { return {square.x - origin_.x, square.y - origin_.y}; }
    Rect shifted(Rect rect) const { return {rect.x - origin_.x, rect.y - origin_.y, rect.width, rect.height}; }

    template <typename Visit>
    static void for_each_tile(const Layer& layer, Visit visit) {
        for (const Patch& patch : layer.patches) {
            std::size_t index = 0;
            for (const Square square : squares_of(patch.area)) {
                if (const std::uint32_t brush = patch.cells[index++]; brush != 0) {
                    visit(square, brush);
                }
            }
        }
    }

    void add_floor(const Level& level) {
        std::vector<Strokes> strokes(level.layers.size());
        std::vector<Meant> entities;
        Rect drawn;
        bool draws_floor = false;
        for (std::size_t index = 0; index < level.layers.size(); ++index) {
            const Layer& layer = level.layers[index];
            for_each_tile(layer, [&](Square square, std::uint32_t brush) {
                drawn = hull(drawn, {square.x, square.y, 1, 1});
                if (const auto [found, is_new] = strokes[index].try_emplace(brush); is_new) {
                    const Sense& sense = found->second.sense = glossary_.tile(project_.brushes[brush - 1], layer.name);
                    reader_.budget().add_data(sense.fields);
                    found->second.thing = thing_of(sense, {});
                    draws_floor = draws_floor || (sense.kind == Sense::Kind::shape && sense.shape != Shape::rock);
                }
            });
            for (const Entity& entity : layer.entities) {
                const Sense& sense = entities.emplace_back(Meant{&entity, glossary_.entity(entity, layer.name)}).sense;
                reader_.budget().add_data(sense.fields, entity.source);
                drawn = sense.kind == Sense::Kind::shape ? hull(drawn, entity.area) : drawn;
                draws_floor = draws_floor || (sense.kind == Sense::Kind::shape && sense.shape != Shape::rock);
            }
        }
        lay_ground(level, drawn, draws_floor);
        for (std::size_t index = 0; index < level.layers.size(); ++index) {
            for_each_tile(level.layers[index],
                          [&](Square square, std::uint32_t brush) { apply(strokes[index][brush], shifted(square)); });
        }
        // Ground first, whatever its layer: where a wide door goes depends on it.
        std::ranges::stable_partition(entities,
                                      [](const Meant& each) { return each.sense.kind == Sense::Kind::shape; });
        for (const Meant& meant : entities) {
            add_entity(*meant.entity, meant.sense);
        }
        add_rooms(entities);
        say_what_is_covered();
    }

    /// A layer of collisions that was left under the floor would otherwise vanish, and the proof would walk through it.
    void say_what_is_covered() {
        if (covered_ > 0) {
            note_assumed(diagnostics_,
                         fmt::format("On {}, a layer covers rock or terrain, and only the top one counts.",
                                     counted(covered_, "square")),
                         place(first_covered_));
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
        drawn_rock_ = {bounds.width, bounds.height};
        covered_ = 0;
        const int number = dungeon_.floor_count();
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
            fill({.sense = {.kind = Sense::Kind::shape}}, shifted(extent));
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

    void count_cover(const Sense& sense, Square square) {
        if (sense.kind != Sense::Kind::shape && !is_terrain(sense)) {
            return;
        }
        const bool is_obstacle = is_terrain(sense) || sense.shape == Shape::rock;
        const bool opens_rock = drawn_rock_[square] != 0 && sense.shape != Shape::rock;
        if (opens_rock || (!is_obstacle && floor().tiles[square].terrain != 0)) {
            first_covered_ = covered_++ == 0 ? square : first_covered_;
        }
        drawn_rock_[square] = sense.shape == Shape::rock ? 1 : 0;
    }

    /// What is on top wins: a floor tile over water is a bridge, and a door tile over a wall is a doorway.
    void apply(Stroke& stroke, Square square) {
        if (!floor().tiles.contains(square)) {
            return;
        }
        model::Tile& tile = floor().tiles[square];
        count_cover(stroke.sense, square);
        if (stroke.sense.kind == Sense::Kind::shape) {
            tile = {stroke.sense.shape, tile.height};
        } else if (stroke.sense.kind == Sense::Kind::height) {
            tile.height = static_cast<std::uint8_t>(stroke.sense.height);
            floor().has_heights = true;
        } else if (stroke.thing) {
            tile.shape = tile.is_open() ? tile.shape : Shape::floor;
            if (!is_terrain(stroke.sense)) {
                add_thing(*stroke.thing, square);
            } else if (stroke.terrain == 0) {
                floor().paint(square, *stroke.thing);
                stroke.terrain = tile.terrain;
            } else {
                tile.terrain = stroke.terrain;
            }
        }
    }

    void fill(Stroke stroke, Rect area) {
        area = overlap(area, floor().tiles.bounds());
        coverage_.add(area);
        for (const Square square : squares_of(area)) {
            apply(stroke, square);
        }
    }

    int add_thing(model::Thing thing, Square at) {
        thing.at = at;
        reader_.budget().add_thing(thing);
        floor().things.push_back(std::move(thing));
        return static_cast<int>(floor().things.size()) - 1;
    }

    void add_entity(const Entity& entity, const Sense& sense) {
        const Rect area = shifted(entity.area);
        const bool is_large = area.width > 1 || area.height > 1;
        const bool is_door = sense.piece != nullptr && sense.piece->layer == compile::Layer::square_or_edge;
        const bool is_edge = sense.fields.contains("side");
        const bool covers_area =
            sense.kind != Sense::Kind::nothing && (sense.piece == nullptr || is_terrain(sense) || is_door || is_edge);
        Landing& landing = landings_[entity.handle] = {
            place(is_large ? shifted(entity.centre) : Square{area.x, area.y}), -1, entity.label};
        if (covers_area && is_large && entity.irregular) {
            diagnostics_.push_back({.code = "import.shape",
                                    .message = "This object is not an upright rectangle, so its squares are unclear.",
                                    .advice = "Draw it with rectangles, or with tiles.",
                                    .place = landing.at,
                                    .source = entity.source});
            return;
        }
        const std::optional<model::Thing> thing = thing_of(sense, entity.source);
        if (!thing) {
            fill({sense}, area);
        } else if (is_terrain(sense) && (is_large || floor().is_open(landing.at.square))) {
            coverage_.add(overlap(area, floor().tiles.bounds()));
            paint_over(floor(), area, *thing);
        } else if (!is_large || !covers_area) {
            landing.thing = add_thing(*thing, landing.at.square);
        } else if (const std::optional<Square> doorway = is_edge ? std::nullopt : narrow_to_one_square(area)) {
            landing.thing = add_thing(*thing, *doorway);
        } else {
            add_along(*thing, area, landing);
        }
    }

    /// With no one way through, a long wall or door is one on each square. References cannot stand for them all.
    void add_along(const model::Thing& thing, Rect area, const Landing& landing) {
        coverage_.add(overlap(area, floor().tiles.bounds()));
        for (const Square square : squares_of(overlap(area, floor().tiles.bounds()))) {
            if (floor().is_open(square)) {
                add_thing(thing, square);
            }
        }
        note_assumed(diagnostics_, fmt::format("This {} is taken as one on each of its open squares.", thing.piece),
                     landing.at);
    }

    /// A door fills one square, so a wider one becomes a door in a wall, if the way through it runs on one axis only.
    std::optional<Square> narrow_to_one_square(Rect area) {
        area = overlap(area, floor().tiles.bounds());
        coverage_.add(area);
        const auto is_open = [&](Rect line) {
            bool all = true;
            for (const Square square : squares_of(line)) {
                all = all && floor().is_open(square);
            }
            return all;
        };
        std::optional<Rect> column;
        std::optional<Rect> row;
        for (int x = area.x; x < area.x + area.width && !column; ++x) {
            column =
                is_open({x, area.y - 1, 1, area.height + 2}) ? std::optional(Rect{x, area.y, 1, area.height}) : column;
        }
        for (int y = area.y; y < area.y + area.height && !row; ++y) {
            row = is_open({area.x - 1, y, area.width + 2, 1}) ? std::optional(Rect{area.x, y, area.width, 1}) : row;
        }
        if (column.has_value() == row.has_value()) {
            return std::nullopt;
        }
        const Rect way = column ? *column : *row;
        for (const Square square : squares_of(area)) {
            floor().tiles[square] = way.contains(square) ? floor().tiles[square] : model::Tile{};
        }
        note_assumed(diagnostics_,
                     fmt::format("This door of {} x {} squares is taken as a door of one square in a wall.", area.width,
                                 area.height),
                     place({way.x, way.y}));
        return Square{way.x, way.y};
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
        if (!fields.contains("name")) {
            fields.set("name", entity.label);
        }
        return sheet::read_room(table, diagnostics_);
    }

    void add_rooms(const std::vector<Meant>& entities) {
        std::map<std::string_view, std::size_t> by_handle;
        for (const bool is_part : {false, true}) {
            for (const auto& [entity, sense] : entities) {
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
    Glossary glossary_;
    sheet::Reader reader_;
    Coverage coverage_;
    model::Dungeon dungeon_;
    Square origin_;
    Grid<std::uint8_t> drawn_rock_; ///< of the floor in hand, where it is not merely empty
    int covered_ = 0;
    Square first_covered_;
    std::map<std::string, Landing> landings_;
};

} // namespace

model::Dungeon dungeon_of(const Project& project, const Mapping& mapping, const compile::Catalog& catalog,
                          Diagnostics& diagnostics) {
    return Importer(project, mapping, catalog, diagnostics).run();
}

} // namespace lintel::formats::editor
