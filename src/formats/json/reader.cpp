#include "formats/json/json.hpp"

#include "base/words.hpp"
#include "formats/exchange.hpp"
#include "sheet/reader.hpp"

#include <algorithm>
#include <span>

namespace lintel::formats::json {
namespace {

using document::Fields;

/// Takes `piece`, `fields` and `props`.
std::optional<model::Thing> thing_in(Fields& fields, Importing& job) {
    fields.require("piece");
    const std::optional<std::string> piece = fields.text("piece");
    model::Thing thing{.piece = lower_case(piece.value_or("")),
                       .fields = storable(fields.table("fields"), job.diagnostics).table(),
                       .props = storable(fields.table("props"), job.diagnostics).table(),
                       .glyph = fields.text("glyph").value_or("")};
    for (const std::string_view key : {"piece", "at", "side", "props"}) {
        if (thing.fields.contains(key) && (fields.has("x") || key == "piece" || key == "props")) {
            fields.invalid("fields", "The fields of a thing cannot hold " + document::quoted(key) + ".");
            return std::nullopt;
        }
    }
    return piece ? std::optional(std::move(thing)) : std::nullopt;
}

void add_terrain(const Value& table, model::Floor& floor, Coverage& coverage, Importing& job) {
    Fields fields(table, "a terrain", job.diagnostics);
    fields.require("rects");
    const std::optional<model::Thing> terrain = thing_in(fields, job);
    const compile::Piece* piece = terrain ? job.catalog.find(terrain->piece) : nullptr;
    if (terrain && (piece == nullptr || piece->layer != compile::Layer::terrain)) {
        fields.invalid("piece", document::quoted(terrain->piece) + " is not a kind of terrain.");
        return;
    }
    for (const Rect& rect : sheet::read_rects(fields)) {
        coverage.add(rect);
        if (terrain) {
            paint_over(floor, rect, *terrain);
        }
    }
    fields.finish();
}

void add_thing(const Value& table, model::Floor& floor, sheet::Budget& budget, Importing& job) {
    constexpr int farthest = 1'000'000;
    Fields fields(table, "a thing", job.diagnostics);
    std::optional<model::Thing> thing = thing_in(fields, job);
    fields.require("x");
    fields.require("y");
    const std::optional<int> x = fields.integer("x", -farthest, farthest);
    const std::optional<int> y = fields.integer("y", -farthest, farthest);
    const std::optional<Direction> side = fields.direction("side");
    fields.any("ref");
    fields.any("area");
    fields.finish();
    if (thing && x && y) {
        thing->at = {*x, *y};
        thing->side = side;
        budget.add_thing(*thing);
        sheet::place(floor, std::move(*thing), job.catalog);
    }
}

/// `derived` are the keys that reading works out afresh. Any other is an engine's own, or else a slip that loses doors.
void finish(Fields& fields, std::initializer_list<std::string_view> derived, Diagnostics& diagnostics) {
    std::ranges::for_each(derived, [&](std::string_view key) { fields.any(key); });
    const std::size_t before = diagnostics.size();
    fields.finish();
    for (Diagnostic& unknown : std::span(diagnostics).subspan(before)) {
        unknown.severity = Severity::warning;
    }
}

} // namespace

bool recognises(const Value& document) {
    return document["lintel"].text() == "dungeon";
}

model::Dungeon read(const Value& document, Importing& job) {
    Fields fields(document, "the dungeon", job.diagnostics);
    document::require_format(fields, format, "JSON dungeon");
    model::Dungeon dungeon = sheet::read_header(fields, job.diagnostics);
    dungeon.state = storable(dungeon.state, job.diagnostics).table();
    dungeon.generated = storable(dungeon.generated, job.diagnostics).table();
    dungeon.props = storable(dungeon.props, job.diagnostics).table();
    sheet::Reader reader(job.catalog, {}, job.diagnostics);
    Coverage coverage;
    fields.require("floors");
    for (const Value& table : fields.tables("floors")) {
        Fields own(table, "a floor", job.diagnostics);
        const int number = dungeon.floor_count() + 1;
        own.require("tiles");
        model::Floor& floor = dungeon.floors.emplace_back(reader.map(own.any("tiles"), {}, number));
        floor.row_sources.clear();
        floor.name = own.text("name").value_or("");
        if (!own.any("heights").is_null()) {
            reader.read_heights(own.any("heights"), floor, number);
        }
        for (const Value& terrain : own.tables("terrains")) {
            add_terrain(terrain, floor, coverage, job);
        }
        for (const Value& thing : own.tables("things")) {
            add_thing(thing, floor, reader.budget(), job);
        }
        for (const Value& content : own.tables("room_contents")) {
            if (std::optional<model::RoomContent> room =
                    sheet::read_room(storable(content, job.diagnostics), job.diagnostics)) {
                floor.rooms.push_back(std::move(*room));
            }
        }
        finish(own, {"number", "width", "height"}, job.diagnostics);
    }
    for (const Value& table : fields.tables("definitions")) {
        Fields own(table, "a definition", job.diagnostics);
        if (std::optional<model::Thing> definition = thing_in(own, job)) {
            reader.budget().add_thing(*definition);
            dungeon.definitions.push_back(std::move(*definition));
        }
        own.finish();
    }
    finish(fields,
           {"lintel", "verdict", "start", "goals", "rooms", "corridors", "doors", "links", "wiring", "walkthrough",
            "lock_order"},
           job.diagnostics);
    return dungeon;
}

} // namespace lintel::formats::json
