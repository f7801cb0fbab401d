#include "sheet/reader.hpp"

#include "base/limits.hpp"
#include "base/words.hpp"
#include "document/toml.hpp"
#include "sheet/sheet.hpp"
#include "sheet/slips.hpp"

#include <algorithm>

namespace lintel::sheet {
namespace {

using document::Fields;

model::Settings read_settings(const Value& table, Diagnostics& diagnostics) {
    constexpr int least = 100;
    constexpr int most = 100'000;
    Fields fields(table, "[settings]", diagnostics);
    model::Settings settings;
    settings.square_mm = fields.integer("square_mm", least, most).value_or(settings.square_mm);
    settings.walk_mm_per_s = fields.integer("walk_mm_per_s", least, most).value_or(settings.walk_mm_per_s);
    settings.run_mm_per_s = fields.integer("run_mm_per_s", least, most).value_or(settings.run_mm_per_s);
    settings.respawn = static_cast<model::Respawn>(fields.choice("respawn", model::respawn_names).value_or(0));
    fields.finish();
    return settings;
}

std::optional<model::CardPlacement> read_card_placement(const Value& table, Diagnostics& diagnostics) {
    if (table.is_null()) {
        return std::nullopt;
    }
    Fields fields(table, "a room's card", diagnostics);
    fields.require("id");
    fields.require("origin");
    const int rotation = fields.integer("rotation").value_or(0);
    const bool is_right_angle = rotation == 0 || rotation == 90 || rotation == 180 || rotation == 270;
    if (!is_right_angle) {
        fields.invalid("rotation", "A card's rotation is 0, 90, 180 or 270.");
    }
    model::CardPlacement card{.id = fields.text("id").value_or(""),
                              .map = fields.integer("map", 1).value_or(1),
                              .origin = fields.square("origin").value_or(Square{}),
                              .quarter_turns = is_right_angle ? rotation / 90 : 0,
                              .mirrored = fields.boolean("mirrored").value_or(false)};
    fields.finish();
    return card;
}

/// A key in the wrong table, such as `[[thing]]` for `[[floor.thing]]`, is too common to leave to the nearest spelling.
void finish_with_advice(Fields& fields, Diagnostics& diagnostics) {
    const std::size_t first = diagnostics.size();
    const Table strays = fields.rest();
    fields.finish();
    const Entry* stray = strays.begin();
    for (Diagnostic& unknown : std::span(diagnostics).subspan(first)) {
        if (std::string advice = advice_on_stray_key((stray++)->key); !advice.empty()) {
            unknown.advice = std::move(advice);
        }
    }
}

/// A thing that lacks this field goes no further, so a misspelling of it must be reported here.
void require_spelled(Fields& fields, std::string_view key, Diagnostics& diagnostics) {
    if (fields.require(key)) {
        return;
    }
    for (const Entry& entry : fields.rest()) {
        if (std::string advice = did_you_mean(entry.key, {&key, 1}); !advice.empty()) {
            diagnostics.push_back({.code = "field.unknown",
                                   .message = "A thing has no field " + document::quoted(entry.key) + ".",
                                   .advice = std::move(advice),
                                   .source = entry.key_source});
            return;
        }
    }
}

Value parse_sheet(std::string_view text) {
    try {
        return document::parse_toml(text);
    } catch (const Refusal& refusal) {
        const SourcePosition fault = refusal.diagnostics().front().source;
        const std::string_view content = document::trimmed(text);
        const std::string_view first = content.substr(0, content.find('\n'));
        if (first.find_first_of("=[#/") != std::string_view::npos ||
            fault.line != document::position_of(text, content.data() - text.data()).line) {
            throw;
        }
        throw Refusal({{.code = "file.syntax",
                        .message = "This looks like a title, and a sheet has none above its fields.",
                        .advice = "Write name = " + document::quoted(first) + ".",
                        .source = {fault.line, 1}}});
    }
}

} // namespace

model::Dungeon read_header(Fields& fields, Diagnostics& diagnostics) {
    model::Dungeon dungeon;
    dungeon.id = fields.text("id").value_or(dungeon.id);
    dungeon.name = fields.text("name").value_or("");
    dungeon.description = fields.text("description").value_or("");
    dungeon.starts_with = fields.texts("starts_with");
    dungeon.settings = read_settings(fields.table("settings"), diagnostics);
    dungeon.state = fields.table("state").table();
    dungeon.generated = fields.table("generated").table();
    dungeon.props = fields.table("props").table();
    return dungeon;
}

std::vector<Rect> read_rects(Fields& fields) {
    const auto fits = [](const Value& each) {
        return each.is_integer() && each.integer() >= 0 && each.integer() <= limits::floor_side;
    };
    std::vector<Rect> rects;
    const List& items = fields.list("rects");
    for (const Value& item : items) {
        const List& numbers = item.list();
        if (numbers.size() == 4 && std::ranges::all_of(numbers, fits) && numbers[2] != 0 && numbers[3] != 0) {
            rects.push_back({numbers[0].small_integer(), numbers[1].small_integer(), numbers[2].small_integer(),
                             numbers[3].small_integer()});
        }
    }
    if (fields.any("rects").is_list() && (rects.empty() || rects.size() < items.size())) {
        fields.invalid("rects", "The field \"rects\" must be a list of [x, y, width, height].",
                       "Write rects = [[1, 1, 4, 3]], with a width and a height of at least 1.");
        rects.clear();
    }
    return rects;
}

std::optional<model::RoomContent> read_room(const Value& table, Diagnostics& diagnostics) {
    Fields fields(table, "a room", diagnostics);
    model::RoomContent room{.at = fields.square("at"),
                            .rects = read_rects(fields),
                            .id = fields.text("id").value_or(""),
                            .number = fields.integer("number", 1),
                            .name = fields.text("name").value_or(""),
                            .description = fields.text("description").value_or(""),
                            .light = fields.integer("light", 0, 3),
                            .pinned = fields.boolean("pinned").value_or(false),
                            .resets = fields.boolean("resets").value_or(false),
                            .seals_until = fields.text("seals_until") ? table["seals_until"] : Value(),
                            .card = read_card_placement(fields.table("card"), diagnostics),
                            .props = fields.table("props").table(),
                            .source = table.source};
    if (!fields.has("rects")) {
        fields.require("at");
    } else if (fields.has("at")) {
        fields.invalid("rects", "A room has both \"at\" and \"rects\".", "Keep one of them.");
        room.at.reset();
    }
    fields.finish();
    return room.at || !room.rects.empty() ? std::optional(std::move(room)) : std::nullopt;
}

Reader::Reader(const compile::Catalog& catalog, std::string_view text, Diagnostics& diagnostics)
    : catalog_(catalog), lines_(text), diagnostics_(diagnostics) {}

std::optional<model::Thing> Reader::thing(const Value& value) {
    if (value.is_text()) {
        return model::Thing{.piece = lower_case(value.text()), .source = value.source, .definition = value.source};
    }
    Fields fields(value, "a thing", diagnostics_);
    return thing(fields);
}

std::optional<model::Thing> Reader::thing(Fields& fields) {
    require_spelled(fields, "piece", diagnostics_);
    const std::optional<std::string> piece = fields.text("piece");
    model::Thing thing{.piece = lower_case(document::trimmed(piece.value_or(""))),
                       .side = fields.direction("side"),
                       .props = fields.table("props").table(),
                       .source = fields.source(),
                       .definition = fields.any("piece").source};
    thing.fields = fields.rest();
    return piece && (thing.side || !fields.has("side")) ? std::optional(std::move(thing)) : std::nullopt;
}

model::Floor Reader::floor(Fields& fields, int number) {
    fields.require("map");
    model::Floor floor = map(fields.any("map"), fields.table("legend"), number);
    if (const Value& heights = fields.any("heights"); !heights.is_null()) {
        read_heights(heights, floor, number);
    }
    for (const Value& table : fields.tables("thing")) {
        Fields thing_fields(table, "a thing", diagnostics_);
        require_spelled(thing_fields, "at", diagnostics_);
        const std::optional<Square> at = thing_fields.square("at");
        if (std::optional<model::Thing> placed = thing(thing_fields); placed && at) {
            placed->at = *at;
            budget_.add_thing(*placed);
            place(floor, std::move(*placed), catalog_);
        }
    }
    for (const Value& table : fields.tables("room")) {
        if (std::optional<model::RoomContent> room = read_room(table, diagnostics_)) {
            floor.rooms.push_back(std::move(*room));
        }
    }
    return floor;
}

std::vector<model::Thing> Reader::definitions(Fields& fields) {
    std::vector<model::Thing> definitions;
    for (const compile::Piece& piece : catalog_.pieces()) {
        if (piece.layer != compile::Layer::dungeon) {
            continue;
        }
        for (const Value& table : fields.tables(piece.name)) {
            Fields own(table, std::string(piece.name), diagnostics_);
            model::Thing thing{.piece = std::string(piece.name),
                               .props = own.table("props").table(),
                               .source = table.source,
                               .definition = table.source};
            thing.fields = own.rest();
            budget_.add_thing(thing);
            definitions.push_back(std::move(thing));
        }
    }
    std::ranges::stable_sort(definitions, {}, [](const model::Thing& thing) { return thing.source.line; });
    return definitions;
}

model::Dungeon Reader::dungeon(Fields& fields) {
    model::Dungeon dungeon = read_header(fields, diagnostics_);
    if (!fields.has("area")) {
        fields.require("floor");
    }
    for (const Value& table : fields.tables("floor")) {
        Fields floor_fields(table, "a floor", diagnostics_);
        dungeon.floors.push_back(floor(floor_fields, dungeon.floor_count() + 1));
        dungeon.floors.back().name = floor_fields.text("name").value_or("");
        finish_with_advice(floor_fields, diagnostics_);
    }
    dungeon.definitions = definitions(fields);
    return dungeon;
}

model::Dungeon read_sheet(std::string_view text, const compile::Catalog& catalog, Diagnostics& diagnostics) {
    const Value root = parse_sheet(text);
    Fields fields(root, "a sheet", diagnostics);
    document::require_format(fields, format, "sheet");
    model::Dungeon dungeon = Reader(catalog, text, diagnostics).dungeon(fields);
    finish_with_advice(fields, diagnostics);
    if (dungeon.floors.empty() ? !fields.has("area") : dungeon.floors.front().tiles.cells().empty()) {
        note_bare_map(document::Lines(text), diagnostics);
    }
    return dungeon;
}

} // namespace lintel::sheet
