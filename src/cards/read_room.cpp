#include "base/words.hpp"
#include "cards/drawing.hpp"
#include "cards/map_file.hpp"
#include "cards/read.hpp"
#include "cards/regions.hpp"
#include "compile/overview.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "pieces/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::cards {
namespace {

constexpr int longest_side = 32;
constexpr std::size_t most_variants = 32;
constexpr int greatest_count = 1000;

/// These could take from the party something that it needs elsewhere, or give it what a lock counts on its lacking.
constexpr std::array<std::string_view, 3> barred_fields{"carries", "spends", "shut_by"};

/// A legend in which each `{ role = ... }` is a use of the piece `role`.
Value with_roles_as_pieces(const Reading& reading, const Value& legend) {
    Table entries;
    for (const Entry& entry : legend.table()) {
        Value value = entry.value;
        if (value.table().contains("role")) {
            document::Fields role(entry.value, "a role", reading.diagnostics);
            const std::string_view name = role_names.at(role.choice("role", role_names).value_or(0));
            role.finish();
            value.edit_table() = {{"piece", "role"}, {"role", name}};
        }
        entries.append(entry.key, std::move(value), entry.key_source);
    }
    Value converted(std::move(entries));
    converted.source = legend.source;
    return converted;
}

/// A teleporter names its landings as the map was typed, and they must lie on the card.
void move_landings(const Reading& reading, model::Thing& thing, Rect open) {
    Value* to = traits_of(thing).has(Trait::automatic) ? thing.fields.find("to") : nullptr;
    const std::vector<Place> landings = to != nullptr ? compile::places_in(*to) : std::vector<Place>();
    if (landings.empty()) {
        return;
    }
    to->edit_list().clear();
    for (const Place landing : landings) {
        if (landing.floor != 1 || !open.contains(landing.square)) {
            reading.fault("card.piece_barred", to->source,
                          "A teleporter on a card may only lead to a square of its map.",
                          "Write to = [1, x, y], with x and y from 0 at the top left of the map.");
            continue;
        }
        to->edit_list().emplace_back(List{1, landing.square.x - open.x, landing.square.y - open.y});
    }
}

/// Without the outer wall that a sheet would have.
model::Floor trimmed_of_rock(model::Floor floor, Rect open) {
    Grid<model::Tile> tiles(open.width, open.height);
    for (const Square square : tiles.squares()) {
        tiles[square] = floor.tiles[{square.x + open.x, square.y + open.y}];
    }
    std::vector<SourcePosition> rows;
    for (int y = open.y; y < open.y + open.height; ++y) {
        rows.push_back(floor.source_of({open.x, y}));
    }
    for (model::Thing& thing : floor.things) {
        thing.at = {thing.at.x - open.x, thing.at.y - open.y};
    }
    floor.tiles = std::move(tiles);
    floor.row_sources = std::move(rows);
    return floor;
}

void check_allowed(const Reading& reading, const model::Thing& thing) {
    const TraitSet traits = traits_of(thing);
    // Each of these ties a room to the rest of its dungeon, which only the generator may do. A vent needs a power.
    const bool leads_away = traits.is_link() && !traits.has(Trait::automatic);
    if (leads_away || traits.has(Trait::held) || (traits.has(Trait::fills_room) && !traits.has(Trait::trap))) {
        const bool is_letter = !thing.definition && traits.has(Trait::key);
        reading.fault("card.piece_barred", thing.source, fmt::format("A card may not hold a {}.", thing.piece),
                      is_letter
                          ? fmt::format("A small letter is a key unless the [legend] has a line for {}.", thing.glyph)
                          : "The generator lays keys, tools, vents and stairs. Mark the square for one with !.");
    }
    if (thing.side) {
        reading.fault("card.piece_barred", thing.source, "A card may not hold a thin wall or door.",
                      "Give it a whole square.");
    }
    for (const std::string_view field : barred_fields) {
        if (thing.fields.contains(field)) {
            reading.fault("card.piece_barred", thing.source,
                          fmt::format("A {} on a card may not have `{}`.", thing.piece, field),
                          "It could upset the locks of the dungeon that it is dealt into.");
        }
    }
}

Role role_of(const Reading& reading, const model::Thing& thing) {
    Value table = thing.fields;
    table.source = thing.source;
    document::Fields fields(table, "a role", reading.diagnostics);
    fields.require("role");
    return static_cast<Role>(fields.choice("role", role_names).value_or(0));
}

/// Takes the marks and roles out of a floor's things.
Marks take_marks(const Reading& reading, Drawing& drawing) {
    Marks marks;
    std::vector<model::Thing> things;
    for (model::Thing& thing : drawing.floor.things) {
        const TraitSet traits = traits_of(thing);
        if (traits.has(Trait::placeholder)) {
            drawing.spots.push_back({role_of(reading, thing), thing.at});
        } else if (traits.has(Trait::loot) && thing.fields.empty()) {
            drawing.spots.push_back({Role::treasure, thing.at});
        } else if (traits.has(Trait::start)) {
            marks.ways_in.push_back(thing.at);
        } else if (traits.has(Trait::goal)) {
            if (marks.prize) {
                reading.fault("card.prize", thing.source, "A map has only one square for the prize.",
                              "Remove one of the ! marks.");
            }
            marks.prize = thing.at;
        } else {
            check_allowed(reading, thing);
            things.push_back(std::move(thing));
        }
    }
    drawing.floor.things = std::move(things);
    return marks;
}

void check_bosses(const Reading& reading, const Drawing& drawing, const RoomCard& card, SourcePosition source) {
    if (card.kind == Kind::boss && drawing.count(Role::boss) != 1) {
        reading.fault("card.boss", source, "A boss card's map has exactly one square for the boss.",
                      "Draw it with a glyph that the [legend] gives { role = \"boss\" }.");
    } else if (card.kind != Kind::boss && drawing.count(Role::boss) > 0) {
        reading.fault("card.boss", source, "Only a boss card has a square for the boss.");
    }
}

/// Gives the stone the id that the prize will need, and the card's tool.
void link_puzzle(const Reading& reading, Drawing& drawing, const RoomCard& card) {
    for (model::Thing& thing : drawing.floor.things) {
        if (!traits_of(thing).has(Trait::puzzle)) {
            continue;
        }
        if (!thing.fields.contains("id")) {
            thing.fields.set("id", "stone");
        }
        if (!card.needs.empty()) {
            thing.fields.set("needs", card.needs);
        }
        drawing.puzzle = thing.fields["id"].text();
        if (card.kind != Kind::puzzle) {
            reading.fault("card.puzzle", thing.source, "Only a puzzle card has a puzzle stone.",
                          "Make this card = \"puzzle\".");
        }
    }
    if (card.kind == Kind::puzzle && drawing.puzzle.empty()) {
        reading.fault("card.puzzle", drawing.source, "This map has no puzzle stone.",
                      "Draw one with a glyph that the [legend] gives { piece = \"puzzle\", kind = \"blocks\" }.");
    }
}

/// A card is tried with all its maze open, so it may hold nothing that a wall more or less would change.
void check_maze(const Reading& reading, const Drawing& drawing) {
    if (drawing.count(Role::maze) == 0) {
        return;
    }
    for (const std::vector<model::Thing>* things : {&drawing.floor.things, &drawing.floor.terrains}) {
        for (const model::Thing& thing : *things) {
            if (traits_of(thing).has_any(
                    {Trait::pushable, Trait::slippery, Trait::lock, Trait::trap, Trait::automatic, Trait::crate})) {
                reading.fault("card.piece_barred", thing.source,
                              fmt::format("A map with the role \"maze\" may not hold the piece {}.", thing.piece),
                              "Its walls change from one dungeon to the next. Draw them yourself in `maps`.");
            }
        }
    }
}

struct DrawnMap {
    model::Floor floor;
    Square corner; ///< what its author calls its top left square. An endless map of Tiled's may start anywhere.
};

/// A map is drawn with the card's legend, or is a table with its own, as a sheet's floor is.
DrawnMap drawn_in(const Value& map, const Value& legend, sheet::Reader& sheet, Diagnostics& diagnostics) {
    if (!map.is_table()) {
        return {sheet.map(map, legend)};
    }
    document::Fields fields(map, "a map", diagnostics);
    model::Floor floor = sheet.floor(fields);
    const Square corner = fields.square("corner").value_or(Square{});
    fields.finish();
    if (floor.has_heights || !floor.rooms.empty()) {
        fields.invalid(floor.has_heights ? "heights" : "room", "A card's map is one level room.");
    }
    return {std::move(floor), corner};
}

void read_variant(const Reading& reading, const Value& map, DrawnMap drawn, RoomCard& card) {
    model::Floor& floor = drawn.floor;
    std::vector<Square> open;
    for (const Square square : floor.tiles.squares()) {
        if (floor.is_open(square)) {
            open.push_back(square);
        }
    }
    if (has_errors(reading.diagnostics)) {
        return;
    }
    const Rect bounds = open.empty() ? Rect{} : bounds_of(open);
    if (std::min(bounds.width, bounds.height) < 2 || std::max(bounds.width, bounds.height) > longest_side) {
        reading.fault("card.size", map.source,
                      fmt::format("This room is {} x {}; each side must be 2 to {} squares.", bounds.width,
                                  bounds.height, longest_side));
        return;
    }
    for (model::Thing& thing : floor.things) {
        move_landings(reading, thing, bounds);
    }
    Drawing drawing{.floor = trimmed_of_rock(std::move(floor), bounds),
                    .number = static_cast<int>(card.variants.size()) + 1,
                    .corner = {drawn.corner.x + bounds.x, drawn.corner.y + bounds.y},
                    .file = names_a_file(map) ? (map.is_table() ? map["file"] : map).text() : "",
                    .source = map.source};
    const Marks marks = take_marks(reading, drawing);
    check_bosses(reading, drawing, card, map.source);
    link_puzzle(reading, drawing, card);
    check_maze(reading, drawing);
    find_ways(drawing, marks, card, reading.diagnostics);
    card.variants.push_back(std::move(drawing));
}

/// Gives the map as it would be drawn in the card itself.
Value read_variant_in_file(const Reading& reading, const Value& map, const Value& mapping, RoomCard& card) {
    Value drawn = read_map_file(reading, map, mapping);
    if (drawn.is_null()) {
        return map;
    }
    const std::size_t first = reading.diagnostics.size();
    sheet::Reader textless(card_catalog(), {}, reading.diagnostics);
    read_variant(reading, map, drawn_in(drawn, {}, textless, reading.diagnostics), card);
    for (Diagnostic& fault : std::span(reading.diagnostics).subspan(first)) {
        fault.source = map.source;
    }
    return drawn;
}

void read_variants(const Reading& reading, std::span<const Value> maps, const Value& legend, const Value& mapping,
                   RoomCard& card) {
    List drawn;
    for (const Value& map : maps) {
        if (names_a_file(map)) {
            drawn.push_back(read_variant_in_file(reading, map, mapping, card));
        } else {
            read_variant(reading, map, drawn_in(map, legend, reading.sheet, reading.diagnostics), card);
            drawn.push_back(map);
        }
    }
    if (std::ranges::any_of(maps, names_a_file)) {
        Table whole = reading.root.table();
        whole.erase("map");
        whole.erase("mapping");
        whole.set("maps", std::move(drawn));
        card.text = document::print_toml(whole);
    }
}

/// A dungeon has one boss, and no puzzle twice.
void read_counts(document::Fields& fields, RoomCard& card) {
    const int most = card.kind == Kind::room ? greatest_count : 1;
    const Value& required = fields.any("required");
    card.required = required.is_integer() ? fields.integer("required", 0, most).value_or(0)
                                          : static_cast<int>(fields.boolean("required").value_or(false));
    card.limit = fields.integer("limit", 1, greatest_count);
    if (card.limit && *card.limit < card.required) {
        fields.invalid("limit", fmt::format("This card is required {} times, which is over its limit.", card.required));
    }
    card.limit = card.kind == Kind::room ? card.limit : 1;
}

/// The indices of a list of words.
template <typename Choice, std::size_t Count>
std::vector<Choice> read_choices(document::Fields& fields, std::string_view key,
                                 const std::array<std::string_view, Count>& words) {
    std::vector<Choice> chosen;
    for (const std::string& word : fields.texts(key)) {
        const auto found = std::find(words.begin(), words.end(), lower_case(word));
        if (found == words.end()) {
            const std::vector<std::string> all(words.begin(), words.end());
            fields.invalid(key, fmt::format("{} is not one of {}.", document::quoted(word), listed(all, "and")),
                           did_you_mean(word, words));
        } else if (const auto choice = static_cast<Choice>(found - words.begin());
                   std::find(chosen.begin(), chosen.end(), choice) == chosen.end()) {
            chosen.push_back(choice);
        }
    }
    return chosen;
}

} // namespace

const compile::Catalog& card_catalog() {
    static const compile::Catalog catalog = [] {
        std::vector<compile::Piece> all = pieces::catalog().pieces();
        const compile::Field role{.name = "role",
                                  .type = compile::Field::Type::choice,
                                  .required = true,
                                  .choices = {role_names.begin(), role_names.end()}};
        all.push_back({.name = "role", .traits = {Trait::placeholder}, .fields = {role}});
        return compile::Catalog(std::move(all));
    }();
    return catalog;
}

TraitSet traits_of(const model::Thing& thing) {
    return card_catalog().traits_of(thing);
}

void read_room(const Reading& reading, RoomCard& card) {
    static constexpr std::array<std::string_view, 4> sides{"north", "east", "south", "west"};
    document::Fields& fields = reading.fields;
    card.exits = read_choices<Direction>(fields, "exits", sides);
    card.monsters = read_choices<Movement>(fields, "monsters", movement_names);
    card.turns = fields.boolean("turns").value_or(true);
    card.tags = fields.texts("tags");
    card.light = fields.integer("light", 0, 3);
    card.needs = id_for(fields.text("needs").value_or(""));
    card.state = fields.table("state").table();
    card.seals_until = fields.text("seals_until") ? fields.any("seals_until") : Value();
    read_counts(fields, card);

    const Value mapping = fields.text("mapping") ? fields.any("mapping") : Value();
    const Value legend = with_roles_as_pieces(reading, fields.table("legend"));
    const Value& map = fields.any("map");
    const List& maps = fields.list("maps");
    if (map.is_null() == maps.empty()) {
        reading.fault(map.is_null() ? "field.missing" : "field.invalid", map.is_null() ? card.source : map.source,
                      fmt::format("A {} has either a `map` or a list of `maps`.", name_of(card.kind)));
    } else if (maps.size() > most_variants) {
        fields.invalid("maps", fmt::format("A card has at most {} maps.", most_variants));
    } else {
        read_variants(reading, maps.empty() ? std::span(&map, 1) : std::span(maps), legend, mapping, card);
    }
    // The maps share one legend, and each may use a part of it.
    std::erase_if(reading.diagnostics, [](const Diagnostic& diagnostic) { return diagnostic.code == "legend.unused"; });
}

} // namespace lintel::cards
