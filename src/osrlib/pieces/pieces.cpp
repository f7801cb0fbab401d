
#include "base/words.hpp"
#include "compile/inspection.hpp"
#include "compile/lowering.hpp"
#include "compile/staging.hpp"
#include "document/text.hpp"
#include "osrlib/osrlib.hpp"
#include "osrlib/pieces/lower.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace lintel::osrlib {
namespace {

using compile::Field;
using compile::Inspection;
using compile::Layer;
using compile::Lowering;
using compile::Overview;
using compile::Piece;
using compile::Placed;
using compile::Staging;
using model::Thing;
using Type = Field::Type;

Field gate_field() {
    return {"requires", Type::data, "osrlib's gate: a `condition`, and a `narrative` with its refusal and success."};
}

Field direction_field(std::string_view name, std::string_view summary, bool required) {
    return {.name = name,
            .type = Type::choice,
            .summary = summary,
            .required = required,
            .choices = {"north", "east", "south", "west"}};
}

Field level_field(std::string_view name, std::string_view summary) {
    return {name, Type::integer, summary, true, {}, 1, std::numeric_limits<int>::max()};
}

void check_adventure(Inspection& inspection) {
    const auto is_osrlib = [](const Placed& placed) { return placed.thing->piece.starts_with("osrlib_"); };
    if (!std::ranges::any_of(inspection.overview().things(), is_osrlib)) {
        return;
    }
    Diagnostics diagnostics;
    read_story(*inspection.overview().dungeon(), diagnostics);
    for (Diagnostic& diagnostic : diagnostics) {
        inspection.report(std::move(diagnostic));
    }
}

void lower_adventure(Lowering& lowering) {
    if (lowering.overview().uses("osrlib_town")) {
        Diagnostics reported;
        lower_story(osrlib::read_story(*lowering.overview().dungeon(), reported), lowering.rules());
    }
}

/// " It needs the item tin_key."
std::string gate_note(const Thing& thing) {
    const Value& condition = thing.fields["requires"]["condition"];
    if (const std::string& item = condition["item_id"].text(); !item.empty()) {
        return fmt::format(" It {} the item {}.", condition["consumes"].boolean() ? "uses up" : "needs", item);
    }
    if (const std::string& key = condition["key"].text(); !key.empty()) {
        return fmt::format(" It waits on the flag {}.", key);
    }
    return condition.is_null() ? "" : fmt::format(" It needs the effect {}.", condition["kind"].text());
}

scene::Look osrlib_door_look(const Thing& door, Staging& staging) {
    const bool gated = door.fields.contains("requires");
    const bool locked = gated || door.fields["locked"].boolean();
    const bool secret = door.fields["secret"].boolean();
    std::string adjectives;
    for (const std::string_view field : {"secret", "locked", "stuck"}) {
        adjectives += door.fields[field].boolean() ? fmt::format("{} ", field) : "";
    }
    return {.symbol = locked ? "door_locked" : "door",
            .glyph = locked   ? 'D'
                     : secret ? '?'
                              : '+',
            .legend = locked   ? "Locked door"
                      : secret ? "Secret door"
                               : "Door",
            .note = std::string(document::trimmed(gate_note(door))),
            .facing = staging.placed().side,
            .hidden = secret,
            .locked = locked,
            .stands_open = door.fields["starts_open"].boolean(),
            .name = adjectives + "door"};
}

/// The floor of each level, by its dungeon and its number there.
struct LevelFloors {
    explicit LevelFloors(const Overview& overview) {
        int floor = 0;
        for (const Thing& definition : overview.dungeon()->definitions) {
            if (definition.piece == "osrlib_level") {
                floors[{definition.fields["dungeon_id"].text(), definition.fields["number"].integer()}] = ++floor;
            }
        }
    }

    std::map<std::pair<std::string, std::int64_t>, int> floors;
};

std::optional<Place> end_of_transition(const Thing& thing, const Overview& overview) {
    const auto& floors = overview.memo<LevelFloors>().floors;
    const auto floor = floors.find({thing.fields["to_dungeon_id"].text(), thing.fields["to_level_number"].integer()});
    const List& square = thing.fields["to_position"].list();
    if (floor == floors.end() || square.size() != 2) {
        return std::nullopt;
    }
    const Place end{floor->second, {square[0].small_integer(), square[1].small_integer()}};
    return overview.dungeon()->is_open(end) ? std::optional(end) : std::nullopt;
}

scene::Look transition_look(const Thing& thing, Staging& staging) {
    const std::string kind = lower_case(thing.fields["kind"].text());
    const bool is_stairs = kind.starts_with("stairs_");
    const std::string name = capitalized(is_stairs ? "stairs " + kind.substr(7) : kind);
    return {.symbol = is_stairs ? kind : "chute",
            .glyph = kind == "stairs_up" ? '<'
                     : is_stairs         ? '>'
                                         : 'v',
            .legend = name,
            .note = fmt::format("To level {} of {}.{}", thing.fields["to_level_number"].integer(),
                                thing.fields["to_dungeon_id"].text(), gate_note(thing)),
            .leads_to = end_of_transition(thing, staging.overview()),
            .traits = is_stairs ? TraitSet{Trait::stairs, kind == "stairs_up" ? Trait::arrival : Trait::descends}
                                : TraitSet{Trait::drop}};
}

scene::Look feature_look(const Thing& thing, Staging& /*staging*/) {
    const bool is_cache = thing.fields["kind"].text() == "treasure_cache";
    std::vector<std::string> items;
    for (const std::string_view field : {"item_ids", "magic_item_ids"}) {
        for (const Value& item : thing.fields[field].list()) {
            items.push_back(item.text());
        }
    }
    return {.symbol = is_cache ? "treasure" : "feature",
            .glyph = is_cache ? '$' : 'F',
            .legend = is_cache ? "Treasure" : "Feature",
            .note = fmt::format("Its id is {}.{}", thing.fields["id"].text(),
                                items.empty() ? "" : " It holds " + listed(items, "and") + "."),
            .hidden = true,
            .traits = is_cache ? TraitSet{Trait::loot} : TraitSet{}};
}

scene::Look contents_look(const Thing& thing, Staging& /*staging*/) {
    std::vector<std::string> parts;
    for (const Value& line : thing.fields["encounter"]["monsters"].list()) {
        parts.push_back(line["template_id"].text());
    }
    const bool has_monsters = !parts.empty();
    for (const auto& [field, noun] : {std::pair{"trap", "a trap"}, std::pair{"treasure", "rolled treasure"}}) {
        if (thing.fields.contains(field)) {
            parts.emplace_back(noun);
        }
    }
    return {.symbol = has_monsters ? "monster" : "trigger",
            .glyph = has_monsters ? 'M' : 'T',
            .legend = has_monsters ? "Monster" : "Trap or treasure",
            .note = fmt::format("In this area: {}.", listed(parts, "and")),
            .hidden = true,
            .traits = has_monsters ? TraitSet{Trait::creature} : TraitSet{}};
}

Piece osrlib_town() {
    return {
        .name = "osrlib_town",
        .summary = "Makes the dungeon an osrlib adventure, whose last floor, of one square, is its town.",
        .layer = Layer::dungeon,
        .traits = {Trait::goal, Trait::imported},
        .fields = {{"name", Type::text, "The town's name."},
                   {"description", Type::text, "What it is like."},
                   {"services", Type::data, "What it offers."},
                   {"travel_turns", Type::data, "How far each dungeon is, by its id."},
                   {"hooks", Type::data, "The adventure's hooks."},
                   {"items", Type::data, "The adventure's own items."},
                   {"monsters", Type::data, "The adventure's own monster templates, which are kept but not played."}},
        .check_dungeon = check_adventure,
        .lower_dungeon = lower_adventure};
}

Piece osrlib_level() {
    return {.name = "osrlib_level",
            .summary =
                "One for each floor, in order, to say which level it is. Its areas are the floor's rooms with an id.",
            .layer = Layer::dungeon,
            .traits = {Trait::imported},
            .fields = {{"dungeon_id", Type::text, "The dungeon that it belongs to.", true},
                       {"dungeon_name", Type::text, "That dungeon's name."},
                       level_field("number", "Its number there."),
                       {"wandering", Type::data, "Its wandering monsters, which are kept but not played."},
                       {"guidance", Type::text, "For the referee."}}};
}

Piece osrlib_entrance() {
    return {.name = "osrlib_entrance",
            .summary = "Where the party comes from the town, and sets out for it.",
            .layer = Layer::mark,
            .traits = {Trait::imported},
            .preferred_glyph = 'E',
            .look = [](const Thing&, Staging&) {
                return scene::Look{.symbol = "start",
                                   .glyph = '@',
                                   .legend = "Start",
                                   .note = "The way to and from town.",
                                   .traits = {Trait::start}};
            }};
}

Piece osrlib_door() {
    return {.name = "osrlib_door",
            .summary = "A door on an edge, which swings shut behind the party.",
            .layer = Layer::square_or_edge,
            .traits = {Trait::imported},
            .fields = {{"secret", Type::boolean, "It looks like a wall until it is found.", false, false},
                       {"locked", Type::boolean, "Its lock must be picked, which the proof assumes.", false, false},
                       {"stuck", Type::boolean, "It must be forced, which the proof assumes.", false, false},
                       {"starts_open", Type::boolean, "It is open at first.", false, false},
                       gate_field()},
            .preferred_glyph = 'D',
            .look = osrlib_door_look};
}

Piece osrlib_transition() {
    return {.name = "osrlib_transition",
            .summary = "One way to another cell, of any level of any dungeon.",
            .layer = Layer::mark,
            .traits = {Trait::imported},
            .fields = {{.name = "kind",
                        .type = Type::choice,
                        .summary = "A passage is walked through; the others take `use_stairs`.",
                        .required = true,
                        .choices = {"stairs_up", "stairs_down", "trapdoor", "chute", "passage"}},
                       {"to_dungeon_id", Type::text, "The dungeon that it leads to.", true},
                       level_field("to_level_number", "The level that it leads to."),
                       {"to_position", Type::data, "The cell that it leads to, as [x, y].", true},
                       direction_field("to_facing", "Which way the party then faces.", true),
                       direction_field("through", "The wall that a passage goes through.", false),
                       gate_field()},
            .preferred_glyph = 'X',
            .look = transition_look};
}

Piece osrlib_feature() {
    return {.name = "osrlib_feature",
            .summary = "A treasure cache, which `take_treasure` empties, or something for the referee to describe.",
            .layer = Layer::mark,
            .traits = {Trait::imported},
            .fields = {{"id", Type::text, "Unique on its level.", true},
                       {.name = "kind",
                        .type = Type::choice,
                        .summary = "What it is.",
                        .required = true,
                        .choices = {"treasure_cache", "construction_trick", "custom"}},
                       {"description", Type::text, "What it is like."},
                       {"fills_area", Type::boolean, "It is found anywhere in its area.", false, false},
                       {"item_ids", Type::data, "The items in it."},
                       {"magic_item_ids", Type::data, "The magic items in it."},
                       {"coins", Type::data, "How many pp, gp, ep, sp and cp."},
                       {"valuables", Type::data, "Its gems and jewellery, which are kept but not played."},
                       {"trap", Type::data, "Its trap, which is kept but not played."}},
            .preferred_glyph = 'F',
            .look = feature_look};
}

Piece osrlib_contents() {
    return {
        .name = "osrlib_contents",
        .summary = "What the B/X rules make of its area. That is the referee's to play.",
        .layer = Layer::mark,
        .traits = {Trait::imported},
        .fields = {{"encounter", Type::data, "Its monsters. If something waits for their defeat, `use` reports it."},
                   {"trap", Type::data, "Its trap."},
                   {"treasure", Type::data, "The treasure to roll for it."}},
        .preferred_glyph = 'C',
        .look = contents_look};
}

Piece osrlib_trigger() {
    return {.name = "osrlib_trigger",
            .summary = "Gives the referee's commands when something happens.",
            .layer = Layer::dungeon,
            .traits = {Trait::imported},
            .fields = {{"id", Type::text, "Unique among the triggers.", true},
                       {"when", Type::data, "osrlib's pattern for the event.", true},
                       {"conditions", Type::data, "All must hold."},
                       {"repeatable", Type::boolean, "It may fire more than once.", false, false},
                       {"consequences", Type::data, "The commands."},
                       {"narrative", Type::data, "Its `fired` and `journal` lines."}}};
}

Piece osrlib_quest() {
    return {
        .name = "osrlib_quest",
        .summary = "Objectives, and the rewards for meeting them.",
        .layer = Layer::dungeon,
        .traits = {Trait::imported},
        .fields = {{"id", Type::text, "Unique among the quests.", true},
                   {"name", Type::text, "What it is called."},
                   {"activation", Type::data, "The `pattern` and `conditions` that start it, if it must be started."},
                   {"objectives", Type::data, "Each has an `id` and a `when`.", true},
                   {"rewards", Type::data, "The commands that are given when it is complete."},
                   {.name = "completion",
                    .type = Type::choice,
                    .summary = "How many of its objectives complete it.",
                    .fallback = "all",
                    .choices = {"all", "any"}},
                   {"concludes_adventure", Type::boolean, "Completing it wins.", false, false},
                   {"narrative", Type::data, "What is said as it goes."}}};
}

} // namespace

std::vector<compile::Piece> pieces() {
    return {osrlib_town(),    osrlib_level(),    osrlib_entrance(), osrlib_door(), osrlib_transition(),
            osrlib_feature(), osrlib_contents(), osrlib_trigger(),  osrlib_quest()};
}

} // namespace lintel::osrlib
