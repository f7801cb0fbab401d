#include "base/words.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "pieces/creatures/accounts.hpp"
#include "pieces/creatures/bestiary.hpp"
#include "pieces/pieces.hpp"

#include <algorithm>
#include <map>

namespace lintel::pieces {
namespace {

Field number_field(std::string_view name, std::string_view summary, Value fallback, int least, int most) {
    return {name, Type::integer, summary, false, std::move(fallback), least, most};
}

Field choice_field(std::string_view name, std::string_view summary, Value fallback,
                   std::vector<std::string_view> choices) {
    return {.name = name,
            .type = Type::choice,
            .summary = summary,
            .fallback = std::move(fallback),
            .choices = std::move(choices)};
}

/// The first definition of each piece and id.
struct Definitions {
    explicit Definitions(const Overview& overview) {
        for (const Placed& placed : overview.things()) {
            if (placed.origin.floor == 0) {
                first.emplace(key_of(*placed.thing), placed.thing);
            }
        }
    }

    static std::pair<std::string_view, std::string_view> key_of(const Thing& thing) {
        return {thing.piece, thing.fields["id"].text()};
    }

    std::map<std::pair<std::string_view, std::string_view>, const Thing*> first;
};

void check_defined_once(const Thing& thing, Inspection& inspection) {
    if (inspection.overview().memo<Definitions>().first[Definitions::key_of(thing)] != &thing) {
        const std::string& id = thing.fields["id"].text();
        inspection.error("id.duplicate",
                         fmt::format("There is already a [[{}]]{}.", thing.piece,
                                     id.empty() ? "" : " with the id " + document::quoted(id)),
                         "Remove one of them.");
    }
}

Field rules_field() {
    return {"rules", Type::data, "Its own figures for each [system of rules](systems.md), by the system's id."};
}

void check_own_figures(const Thing& thing, Inspection& inspection) {
    const auto is_figure = [](const Entry& figure) { return figure.value.is_text() || figure.value.is_integer(); };
    const auto are_figures = [&](const Entry& system) {
        return system.value.is_table() && std::ranges::all_of(system.value.table(), is_figure);
    };
    const Value& systems = thing.fields["rules"];
    if (inspection.is_sound(thing, "rules") &&
        !(systems.is_table() && std::ranges::all_of(systems.table(), are_figures))) {
        inspection.invalid(thing, "rules", "\"rules\" has a table for each system, of whole numbers and text.",
                           "Write it as rules.bx = { ac = 5, special = \"Its bite poisons.\" }.");
    }
}

void check_monster_kind(const Thing& thing, Inspection& inspection) {
    check_own_figures(thing, inspection);
    check_defined_once(thing, inspection);
    if (inspection.is_sound(thing, "colour") && !is_colour(thing.fields["colour"].text())) {
        inspection.invalid(thing, "colour", "This is not a colour.", "Write it as \"#rrggbb\".");
    }
    Diagnostics faults;
    for (const Value& drop : compile::as_list(thing.fields["drops"])) {
        document::Fields fields(drop, "a drop", faults);
        fields.require("item");
        fields.text("item");
        fields.integer("percent", 0, 100);
        fields.finish();
    }
    for (Diagnostic& fault : faults) {
        inspection.report(std::move(fault));
    }
}

void check_item_use(const Thing& thing, Inspection& inspection) {
    check_own_figures(thing, inspection);
    check_defined_once(thing, inspection);
    const std::string kind = lower_case(thing.fields["kind"].text());
    const std::string effect = lower_case(thing.fields["effect"].text());
    const bool is_worn = kind == "weapon" || kind == "armour";
    if (!inspection.is_sound(thing, "kind")) {
        return;
    }
    if (!thing.fields.contains("effect")) {
        if (!is_worn && kind != "ally") {
            inspection.error("field.missing", fmt::format("An item of the kind {} needs an \"effect\".", kind),
                             "Say what using it does.");
        }
    } else if (is_worn || (kind == "ally" ? effect != "fight" && effect != "heal" : effect == "fight")) {
        inspection.invalid(thing, "effect", fmt::format("An item of the kind {} cannot have this effect.", kind),
                           "A weapon or armour has none, only an ally can fight, and an ally fights or heals.");
    } else if (effect == "power" && !thing.fields.contains("power")) {
        inspection.error("field.missing", "The effect power needs a \"power\".", "Name the one that it lends.");
    }
}

} // namespace

Piece monster_kind() {
    return {
        .name = "monster_kind",
        .summary = "What a kind of monster is like in play.",
        .layer = Layer::dungeon,
        .fields = {{"id", Type::name, "What a monster's `kind` names.", true},
                   {"name", Type::text, "What the player sees it called."},
                   {"description", Type::text, "A line about it."},
                   number_field("hit_points", "How much damage it takes to beat it.", 10, 1, 9999),
                   number_field("damage", "A blow does from half to all of this.", 3, 0, 999),
                   number_field("armour", "Taken off each blow that it suffers.", 0, 0, 99),
                   number_field("attack_ms", "The time between its blows.", 2000, 200, 60'000),
                   number_field("speed_mm_per_s", "With 0 it stands still. The party walks at 5000.", 3000, 0, 20'000),
                   choice_field("movement", "The ground that it crosses.", "walks", {"walks", "swims", "flies"}),
                   number_field("sight", "How many squares away it notices the party.", 5, 0, 32),
                   {"boss", Type::boolean, "It is the master of a dungeon.", false, false},
                   {"key_master", Type::boolean, "The generator may give it a key.", false, false},
                   number_field("price", "The gold that buys what it carries.", 25, 0, 1'000'000),
                   number_field("gold", "The gold that it drops.", 0, 0, 1'000'000),
                   {"drops", Type::data, "What else it may drop: a list of `{ item, percent }`."},
                   {"colour", Type::text, "For front ends, as \"#rrggbb\"."},
                   {"shape", Type::name, "For front ends: humanoid, beast, bat, serpent, blob, skeleton and so on."},
                   rules_field()},
        .check = check_monster_kind,
        .lower_dungeon = lower_bestiary,
        .stage_dungeon = stage_bestiary};
}

Piece item() {
    Field kind = choice_field("kind", "How it is used.", {},
                              {"weapon", "armour", "potion", "scroll", "wand", "spell", "thrown", "ally"});
    kind.required = true;
    return {.name = "item",
            .summary = "Equipment, something to use, or an ally to summon. The proof counts on none.",
            .layer = Layer::dungeon,
            .fields = {{"id", Type::name, "What chests, drops and the party name it by.", true},
                       {"name", Type::text, "What the player sees it called."},
                       {"description", Type::text, "A line about it."},
                       std::move(kind),
                       number_field("quality", "From 1, common, to 5, rare.", 1, 1, 5),
                       number_field("amount", "The damage that it adds or does, or stops, or heals.", 0, 0, 9999),
                       choice_field("effect", "What using it does.", {},
                                    {"heal", "power", "blink", "telekinesis", "phase", "dig", "vaporize", "sleep_gas",
                                     "sleep_dart", "blast", "fight"}),
                       {"power", Type::name, "For the effect `power`: the one that it lends."},
                       number_field("seconds", "How long a power, a phase, a sleep or an ally lasts.", 60, 1, 86'400),
                       number_field("range", "In squares.", 8, 1, 32),
                       number_field("charges", "The uses of a wand.", 3, 1, 999),
                       number_field("recharge", "The seconds between casts of a spell.", 30, 0, 86'400),
                       rules_field()},
            .check = check_item_use};
}

Piece party() {
    return {.name = "party",
            .summary = "What the party brings, and what it can win. A dungeon has at most one.",
            .layer = Layer::dungeon,
            .fields = {{"god", Type::text, "The name of its god."},
                       choice_field("god_minds", "What angers that god.", "nothing",
                                    {"nothing", "killing", "theft", "both"}),
                       number_field("par_seconds", "The time to beat; 0 for none.", 0, 0, 100'000'000),
                       number_field("gold", "The gold that it starts with.", 0, 0, 1'000'000),
                       {"items", Type::names, "The ids of the items that it starts with."},
                       {"rewards", Type::names, "The cards that the final tally draws from."}},
            .check = check_defined_once};
}

} // namespace lintel::pieces
