#include "formats/editor/project.hpp"

#include "base/random.hpp"
#include "base/words.hpp"
#include "compile/compile.hpp"
#include "document/json.hpp"
#include "document/text.hpp"
#include "formats/editor/card_fields.hpp"
#include "formats/exchange.hpp"
#include "sheet/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace lintel::formats::editor {
namespace {

using Type = compile::Field::Type;

/// Terrain with data of its own is drawn with entities, since a tile has nowhere to keep it.
bool is_plain(const model::Thing& terrain) {
    return terrain.fields.empty() && terrain.props.empty();
}

Value as_json_text(const Value& value) {
    return document::print_json(value);
}

Table header_fields(const model::Dungeon& dungeon) {
    Table fields{{"lintel_format", format}};
    for (const Entry& entry : sheet::header_of(dungeon)) {
        const bool is_data = entry.value.is_table() && entry.key != "props";
        fields.append(entry.key, is_data ? as_json_text(entry.value) : entry.value);
    }
    List definitions;
    for (const model::Thing& definition : dungeon.definitions) {
        definitions.emplace_back(sheet::table_of(definition, false));
    }
    if (!definitions.empty()) {
        fields.append("definitions", as_json_text(std::move(definitions)));
    }
    return fields;
}

class Exporter {
public:
    Exporter(const model::Dungeon& dungeon, const compile::Catalog& catalog) : dungeon_(dungeon), catalog_(catalog) {}

    Project run() {
        project_.fields = header_fields(dungeon_);
        make_brushes();
        number_things();
        const scene::Scene scene = compile::stage(dungeon_, catalog_);
        int first_handle = 1;
        for (int number = 1; number <= dungeon_.floor_count(); ++number) {
            const model::Floor& floor = dungeon_.floor(number);
            Level level{.name = floor.name, .extents = {floor.tiles.bounds()}, .layers = tile_layers(floor)};
            level.layers.push_back({.name = "rooms", .entities = rooms(floor)});
            level.layers.push_back(
                {.name = "things", .entities = things(floor, scene.floors[number - 1], first_handle)});
            project_.levels.push_back(std::move(level));
            first_handle += static_cast<int>(floor.things.size());
        }
        return std::move(project_);
    }

private:
    void make_brushes() {
        const auto add = [&](std::string name) {
            project_.brushes.push_back({{name}});
            brush_numbers_[std::move(name)] = static_cast<std::uint32_t>(project_.brushes.size());
        };
        for (const char* shape : {"rock", "floor", "corridor"}) {
            add(shape);
        }
        for (int height = 0; height <= 9; ++height) {
            add("height_" + std::to_string(height));
        }
        for (const compile::Piece& piece : catalog_.pieces()) {
            if (piece.layer == compile::Layer::terrain &&
                std::ranges::none_of(piece.fields, &compile::Field::required)) {
                add(std::string(piece.name));
            }
        }
    }

    /// Things get the first handles, so that a door can refer to a lever on a later floor.
    void number_things() {
        for (int number = 1; number <= dungeon_.floor_count(); ++number) {
            for (const model::Thing& thing : dungeon_.floor(number).things) {
                const std::string handle = std::to_string(++last_handle_);
                const compile::Field* id = declared(thing, "id");
                if (id != nullptr && id->type == Type::id && thing.fields.contains("id")) {
                    parts_.emplace(thing.fields["id"].text(), handle);
                }
                if (declared(thing, "link") != nullptr) {
                    stairs_.emplace(Place{number, thing.at}, handle);
                }
            }
        }
    }

    const compile::Field* declared(const model::Thing& thing, std::string_view name) const {
        const compile::Piece* piece = catalog_.find(thing.piece);
        return piece != nullptr ? piece->field(name) : nullptr;
    }

    std::uint32_t brush_of(const model::Thing& terrain) const {
        const auto found = brush_numbers_.find(terrain.piece);
        return found != brush_numbers_.end() && is_plain(terrain) ? found->second : 0;
    }

    std::vector<Layer> tile_layers(const model::Floor& floor) const {
        std::vector<std::uint32_t> terrain_brushes{0};
        for (const model::Thing& terrain : floor.terrains) {
            terrain_brushes.push_back(brush_of(terrain));
        }
        const std::uint32_t level_ground = brush_numbers_.at("height_0");
        Patch ground{floor.tiles.bounds()};
        Patch terrain = ground;
        Patch heights = ground;
        for (const model::Tile tile : floor.tiles.cells()) {
            ground.cells.push_back(static_cast<std::uint32_t>(tile.shape) + 1);
            terrain.cells.push_back(tile.is_open() ? terrain_brushes[tile.terrain] : 0);
            const bool has_height = floor.has_heights && (tile.is_open() || tile.height > 0);
            heights.cells.push_back(has_height ? level_ground + std::min<std::uint32_t>(tile.height, 9) : 0);
        }
        std::vector<Layer> layers{
            {"ground", {std::move(ground)}}, {"terrain", {std::move(terrain)}}, {"heights", {std::move(heights)}}};
        for (std::uint32_t brush = 1; brush <= project_.brushes.size(); ++brush) {
            layers[brush < level_ground ? 0 : brush < level_ground + 10 ? 2 : 1].palette.push_back(brush);
        }
        return layers;
    }

    /// A flag, a carried key or a part that the party brings has no entity, and stays a name.
    Value wire(const Value& part) const {
        const auto found = parts_.find(part.text());
        return found != parts_.end() ? reference_to(found->second) : part;
    }

    Value field_value(const model::Thing& thing, const Entry& entry) const {
        const compile::Field* field = declared(thing, entry.key);
        switch (field != nullptr ? field->type : Type::data) {
        case Type::part:
            return wire(entry.value);
        case Type::parts: {
            List wires;
            for (const Value& part : entry.value.list()) {
                wires.push_back(wire(part));
            }
            return wires;
        }
        case Type::item:
            if (entry.value.is_text() && entry.value.text().find_first_of("[{\"") != 0) {
                return entry.value;
            }
            return as_json_text(entry.value);
        case Type::effects:
            return entry.value.is_text() ? entry.value : as_json_text(entry.value);
        default:
            return field == nullptr || compile::is_structured(field->type) ? as_json_text(entry.value) : entry.value;
        }
    }

    Entity entity_of(const model::Thing& thing, Rect area, int handle) const {
        Entity entity{.names = {thing.piece},
                      .label = thing.piece + (thing.fields.contains("id") ? " " + thing.fields["id"].text() : ""),
                      .handle = std::to_string(handle),
                      .area = area};
        if (thing.side) {
            entity.fields.append("side", name_of(*thing.side));
        }
        for (const Entry& entry : thing.fields) {
            entity.fields.append(entry.key, field_value(thing, entry));
        }
        if (!thing.props.empty()) {
            entity.fields.append("props", thing.props);
        }
        return entity;
    }

    std::vector<Entity> things(const model::Floor& floor, const scene::Floor& staged, int first_handle) {
        std::vector<Entity> entities;
        entities.reserve(floor.things.size());
        for (const model::Thing& thing : floor.things) {
            entities.push_back(entity_of(thing, {thing.at.x, thing.at.y, 1, 1}, first_handle++));
        }
        for (const scene::Sprite& sprite : staged.sprites) {
            const auto end = sprite.look.leads_to ? stairs_.find(*sprite.look.leads_to) : stairs_.end();
            if (end != stairs_.end() && sprite.thing >= 0 && declared(floor.things[sprite.thing], "link") != nullptr) {
                entities[sprite.thing].fields.append("leads_to", reference_to(end->second));
            }
        }
        const std::vector<std::vector<Rect>> rects = rects_by_terrain(floor);
        for (std::size_t index = 0; index < floor.terrains.size(); ++index) {
            if (brush_of(floor.terrains[index]) == 0) {
                for (const Rect& rect : rects[index + 1]) {
                    entities.push_back(entity_of(floor.terrains[index], rect, ++last_handle_));
                }
            }
        }
        return entities;
    }

    std::vector<Entity> rooms(const model::Floor& floor) {
        std::vector<Entity> entities;
        for (const model::RoomContent& room : floor.rooms) {
            const Square at = room.at.value_or(Square{});
            const std::string handle = std::to_string(++last_handle_);
            Entity first{.names = {"room"},
                         .label = room.name,
                         .handle = handle,
                         .area = room.rects.empty() ? Rect{at.x, at.y, 1, 1} : room.rects.front(),
                         .fields = sheet::table_of(room)};
            first.fields.erase("at");
            first.fields.erase("rects");
            spread_card(first.fields);
            if (!room.rects.empty()) {
                first.fields.append("exact", true);
            }
            entities.push_back(std::move(first));
            for (std::size_t index = 1; index < room.rects.size(); ++index) {
                entities.push_back({.names = {"room"},
                                    .handle = std::to_string(++last_handle_),
                                    .area = room.rects[index],
                                    .fields = {{"part_of", reference_to(handle)}}});
            }
        }
        return entities;
    }

    const model::Dungeon& dungeon_;
    const compile::Catalog& catalog_;
    Project project_;
    std::map<std::string, std::uint32_t> brush_numbers_;
    std::map<std::string, std::string> parts_;
    std::map<Place, std::string> stairs_;
    int last_handle_ = 0;
};

} // namespace

Project project_of(const model::Dungeon& dungeon, const compile::Catalog& catalog, Diagnostics& losses) {
    warn_of_values_beyond_json(dungeon, losses);
    return Exporter(dungeon, catalog).run();
}

bool has_reference(const Value& value) {
    return is_reference(value) || std::ranges::any_of(value.list(), is_reference);
}

std::uint32_t colour_of(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, std::uint32_t>, 15> colours{{
        {"rock", 0x2B2A33},
        {"floor", 0xE8E0CC},
        {"corridor", 0xC9BFA6},
        {"water", 0x4A90C8},
        {"acid", 0x8FC43C},
        {"magma", 0xE05A2B},
        {"rubble", 0x8A7B68},
        {"ice", 0xC4E8F0},
        {"start", 0x2E9E5B},
        {"goal", 0xD03A4B},
        {"door", 0x9A5B24},
        {"key", 0xE0B000},
        {"small_key", 0xB8A040},
        {"lever", 0x7A4FC0},
        {"room", 0x6080A0},
    }};
    for (const auto& [known, colour] : colours) {
        if (known == name) {
            return colour;
        }
    }
    if (name.starts_with("height_")) {
        return 0x70604CU + 0x0E0E0EU * static_cast<std::uint32_t>(name.back() - '0');
    }
    return 0x404040U + (static_cast<std::uint32_t>(stable_hash(name)) & 0x7F7F7FU);
}

std::string short_name(const Value& name) {
    constexpr std::size_t longest = 200;
    std::string_view rest = name.text();
    while (!rest.empty() && name.text().size() - rest.size() < longest) {
        document::take_character(rest);
    }
    return name.text().substr(0, name.text().size() - rest.size());
}

void add_brush(Project& project, Brush brush) {
    constexpr std::size_t most = 100'000;
    if (project.brushes.size() == most) {
        throw Refusal("limit.tiles", fmt::format("The project is over the limit of {} different tiles.", most));
    }
    project.brushes.push_back(std::move(brush));
}

Rect squares_of_tile(const Brush& brush, Square square) {
    // A tile that is a square and a half high does not cover the square above it.
    constexpr double hair = 0.001;
    const Box& box = brush.box;
    return squares_under(
        Box{box.left + hair, box.top + hair, box.right - hair, box.bottom - hair}.moved(square.x, square.y));
}

std::optional<Sense> sense_of_type(std::string_view name, const compile::Catalog& catalog) {
    return sense_of_name(styleless(name) == "walls" ? "rock" : name, catalog);
}

std::optional<bool> collides(std::string_view name, const Value& value) {
    constexpr auto blocking =
        std::to_array<std::string_view>({"collides", "collide", "collision", "collisions", "collidable", "solid",
                                         "blocked", "blocking", "impassable", "obstacle"});
    std::string word = styleless(name);
    word.erase(0, word.starts_with("is") ? 2 : 0);
    const bool blocks = std::ranges::count(blocking, word) > 0;
    const std::string text = lower_case(value.text());
    const bool says_yes = text == "true" || text == "yes" || text == "1";
    const bool says_no = text == "false" || text == "no" || text == "0";
    const bool is_flag = value.is_boolean() || value.is_number() || says_yes || says_no;
    if (!is_flag || (!blocks && word != "walkable" && word != "passable")) {
        return std::nullopt;
    }
    return (value.boolean() || value.number() != 0 || says_yes) == blocks;
}

std::optional<bool> collides(const Table& fields) {
    std::optional<bool> answer;
    for (const Entry& field : fields) {
        answer = std::max(answer, collides(field.key, field.value));
    }
    return answer;
}

} // namespace lintel::formats::editor
