#include "base/words.hpp"
#include "pieces/door.hpp"
#include "rules/barriers.hpp"

#include <algorithm>

// A graph sheet: areas and passages in place of floors. A passage lowers to one journey for each way that it leads.
namespace lintel::pieces {
namespace {

/// A passage's door stands between its two ends as if `from` lay to the west of it.
constexpr Direction side_of_from = Direction::west;

struct AreasById {
    explicit AreasById(const Overview& overview) {
        for (int number = 0; number < std::ssize(overview.areas()); ++number) {
            const std::string& id = overview.areas()[number]->thing->fields["id"].text();
            numbers.try_emplace(id, rules::AreaId{number});
            ids.emplace_back(id);
        }
    }

    std::map<std::string_view, rules::AreaId> numbers;
    std::vector<std::string_view> ids;
};

void check_area(const Thing& thing, Inspection& inspection) {
    const Overview& overview = inspection.overview();
    if (overview.dungeon() != nullptr && !overview.dungeon()->floors.empty()) {
        inspection.error("field.invalid", "A sheet has floors or areas, not both.",
                         "Move the areas to a sheet of their own.");
    }
    const std::string& id = thing.fields["id"].text();
    if (overview.areas()[overview.memo<AreasById>().numbers.at(id).index]->thing != &thing) {
        inspection.error("id.duplicate", fmt::format("Two areas have the id \"{}\".", id),
                         "Give each area an id of its own.");
    }
}

Thing door_of(const Thing& passage) {
    Thing door{.piece = "door",
               .fields = passage.fields["door"].table(),
               .source = passage.source,
               .definition = passage.fields["door"].source};
    door.fields.erase("id"); // that is a second name for the passage
    if (Value* side = door.fields.find("opens_from");
        side != nullptr && (side->text() == "from" || side->text() == "to")) {
        *side = name_of(side->text() == "from" ? side_of_from : opposite(side_of_from));
    }
    return door;
}

void check_door_id(const Thing& thing, Inspection& inspection) {
    const Value& id = thing.fields["door"]["id"];
    const compile::Part* part = inspection.overview().part(id.text());
    if (id.text().empty() || compile::is_flag(id.text())) {
        inspection.invalid(thing, "door", R"(A door's "id" must be a name in quotes that does not start with "flag:".)",
                           "Correct it, or leave it out.");
    } else if ((part != nullptr && part->thing != nullptr) || id == thing.fields["id"] ||
               inspection.overview().labelled(id.text()) != &inspection.placed()) {
        inspection.error("id.duplicate", fmt::format("The id \"{}\" already belongs to another thing.", id.text()),
                         "Give one of them another id.");
    }
}

void check_passage_door(const Thing& thing, Inspection& inspection) {
    const Value& written = thing.fields["door"];
    const Value& side = written["opens_from"];
    if (!written.is_table()) {
        inspection.invalid(thing, "door", "A passage's door is a table of a door's fields.",
                           R"(Write door = { needs = "a" }.)");
    } else if (!side.is_null() && side.text() != "from" && side.text() != "to") {
        inspection.invalid(thing, "door", R"(A passage's door opens from "from" or from "to".)",
                           R"(Write opens_from = "to".)");
    } else if (written.table().contains("closes_after")) {
        inspection.invalid(thing, "door", "A passage has no length, so its door cannot be timed.",
                           "Remove \"closes_after\".");
    } else {
        const Thing door = door_of(thing);
        inspection.check_fields(door, *inspection.overview().catalog().find(door.piece));
        check_lock(door, inspection);
        if (written.table().contains("id")) {
            check_door_id(thing, inspection);
        }
    }
}

void check_passage(const Thing& thing, Inspection& inspection) {
    const auto& areas = inspection.overview().memo<AreasById>();
    for (const std::string_view end : {"from", "to"}) {
        if (const Value& id = thing.fields[end];
            inspection.is_sound(thing, end) && !areas.numbers.contains(id.text())) {
            const std::string nearest = inspection.suggest(id.text(), areas.ids);
            inspection.report({"id.unknown",
                               Severity::error,
                               fmt::format("No area has the id \"{}\".", id.text()),
                               nearest.empty() ? "Add an [[area]] with that id." : nearest,
                               {},
                               inspection.source_of(thing, id.source)});
        }
    }
    if (inspection.is_sound(thing, "to") && thing.fields["to"] == thing.fields["from"]) {
        inspection.invalid(thing, "to", "This passage leads from an area to itself.",
                           "For something that is done in an area, add a control to its things.");
    }
    if (inspection.is_sound(thing, "barrier")) {
        const Piece* piece = inspection.overview().catalog().find(lower_case(thing.fields["barrier"]["piece"].text()));
        if (piece == nullptr || piece->layer != Layer::terrain || !thing.fields.contains("when")) {
            inspection.invalid(thing, "barrier", "A barrier is terrain, on a passage that has a `when`.",
                               R"(Write barrier = { piece = "ground", name = "floodwater" }.)");
        }
    }
    if (inspection.is_sound(thing, "door")) {
        check_passage_door(thing, inspection);
    }
}

/// As on a map, a door can be unlocked even by a party that could not go on through it.
void lower_one_direction(const Thing& thing, const rules::Gate& gate, Direction side, Lowering& lowering) {
    const bool is_forward = side == side_of_from;
    const auto& numbers = lowering.overview().memo<AreasById>().numbers;
    const rules::AreaId from = numbers.at(thing.fields[is_forward ? "from" : "to"].text());
    const rules::AreaId to = numbers.at(thing.fields[is_forward ? "to" : "from"].text());
    const std::string& here = lowering.rules().areas[from].label;
    const std::string& there = lowering.rules().areas[to].label;
    rules::Action action{
        .at = rules::place_of(from), .verb = {"open"}, .origin = lowering.origin(), .source = thing.source};
    for (const rules::Latch& latch : gate.latches) {
        if (gate.is_unlocked_by(latch) && latch.works_from(side)) {
            rules::Action unlocking = action;
            unlocking.needs = latch.needs;
            unlocking.changes = latch.changes;
            unlocking.once = gate.unlocked;
            unlocking.text = fmt::format("On the way to {}: {}", there, uncapitalized(latch.text));
            unlocking.object = fmt::format("{} to {}", gate.label, there);
            lowering.rules().actions.add(std::move(unlocking));
        }
    }
    const rules::Toll toll = lowering.cost(thing.fields["costs"]);
    const rules::Changes does = lowering.effects(thing.fields["does"]);
    action.verb = rules::Verb::climb;
    action.needs = lowering.needs_of(thing) & rules::passing(gate, side) & toll.needs;
    action.changes = toll.changes;
    action.changes.insert(action.changes.end(), does.begin(), does.end());
    action.leads_to = rules::place_of(to);
    action.text = fmt::format("Go to {}{}.", there, lowering.words_for_cost(thing.fields["costs"]));
    action.object = fmt::format("the passage from {} to {}", here, there);
    lowering.rules().actions.add(std::move(action));
}

void lower_passage(const Thing& thing, Lowering& lowering) {
    rules::Gate gate = gate_of(door_of(thing), lowering);
    for (rules::Latch& latch : gate.latches) {
        latch.text = latch.from ? "Unbar the door." : latch.text;
    }
    lower_one_direction(thing, gate, side_of_from, lowering);
    if (!thing.fields["one_way"].boolean()) {
        lower_one_direction(thing, gate, opposite(side_of_from), lowering);
    }
}

void stage_door(const Thing& thing, scene::Passage& passage, Staging& staging) {
    Thing door = door_of(thing);
    door.fields.erase("closes_after");
    scene::Look look = staging.look_of(door, staging.overview().catalog().find(door.piece));
    if (const std::optional<Direction> side = std::exchange(look.opens_from, {})) {
        const int area = side == side_of_from ? passage.from : passage.to;
        add_sentence(look.note, "It opens by hand only from " + staging.scene().areas[area].name);
    }
    passage.terms.append(passage.terms.empty() ? "" : "; ").append(look.name);
    if (const Value* costs = door.fields.find("costs")) {
        passage.terms += " (" + staging.price_of(*costs) + ")";
    } else if (const Value* open = door.fields.find("open_while")) {
        passage.terms += " (while " + in_words(open->text()) + ")";
    } else {
        std::ranges::for_each(look.badges, [&](const scene::Badge& badge) { passage.terms += " " + badge.label; });
    }
    add_sentence(passage.note, scene::account_of(look));
}

void stage_passages(Staging& staging) {
    const auto& numbers = staging.overview().memo<AreasById>().numbers;
    for (const Placed& placed : staging.overview().things()) {
        if (placed.piece == nullptr || placed.piece->stage_dungeon != stage_passages) {
            continue;
        }
        const Table& fields = placed.thing->fields;
        const auto from = numbers.find(fields["from"].text());
        const auto to = numbers.find(fields["to"].text());
        if (from == numbers.end() || to == numbers.end()) {
            continue;
        }
        staging.move_to(placed);
        scene::Passage passage{from->second.index, to->second.index, fields["one_way"].boolean(),
                               in_words(fields["when"].text()), staging.look_of(*placed.thing, placed.piece).note};
        if (const Value* costs = fields.find("costs")) {
            passage.terms.append(passage.terms.empty() ? "" : "; ").append(staging.price_of(*costs));
        }
        if (fields.contains("door")) {
            stage_door(*placed.thing, passage, staging);
        }
        staging.scene().passages.push_back(std::move(passage));
    }
}

} // namespace

Piece area() {
    return {
        .name = "area",
        .summary =
            "A place in a graph sheet, which has no floors. The party may use its things in any order, or not at all.",
        .layer = Layer::dungeon,
        .traits = {Trait::area},
        .fields = {{"id", Type::name, "What passages call it.", true},
                   {"things", Type::things, "What is in it."},
                   {"tags", Type::names, "For the generator's choice of room card."},
                   {"name", Type::text, "What the notes call it."},
                   {"description", Type::text, "Anything else about it, for the referee."}},
        .check = check_area};
}

Piece passage() {
    return {
        .name = "passage",
        .summary = "A way between two areas of a graph sheet.",
        .layer = Layer::dungeon,
        .traits = {Trait::passage},
        .fields = {{"from", Type::name, "The id of one area.", true},
                   {"to", Type::name, "The id of the other.", true},
                   {"id", Type::label, "A name for your own game to know it, and its door, by."},
                   {"one_way", Type::boolean, "It does not lead back.", false, false},
                   {"when", Type::condition, "It can be taken only while this holds."},
                   {"costs", Type::cost, "What the party pays each time."},
                   does_field(),
                   {"door", Type::data, R"(Any of a door's locks but a timer. Its `opens_from` is "from" or "to".)"},
                   {"barrier", Type::data, "For the generator: the terrain that stands for its `when` on a map."}},
        .check = check_passage,
        .lower = lower_passage,
        .stage_dungeon = stage_passages};
}

} // namespace lintel::pieces
