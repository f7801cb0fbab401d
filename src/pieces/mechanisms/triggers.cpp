#include "base/words.hpp"
#include "pieces/pieces.hpp"

#include <algorithm>

namespace lintel::pieces {
namespace {

rules::Trigger trigger_of(const Thing& thing, std::string_view usual_verb, Lowering& lowering) {
    const std::string& verb = thing.fields["verb"].text();
    return {.on_entering = {lowering.at()},
            .ignores_landings = true,
            .needs = lowering.needs_of(thing),
            .text = fmt::format("{} {}.", capitalized(verb.empty() ? usual_verb : verb), lowering.object()),
            .origin = lowering.origin()};
}

void lower_trigger(const Thing& thing, Lowering& lowering) {
    rules::Trigger trigger = trigger_of(thing, "Set off", lowering);
    trigger.changes = lowering.effects(thing.fields["does"]);
    if (const Value* id = thing.fields.find("id")) {
        trigger.changes.push_back(rules::Change::set(lowering.part(id->text())));
    }
    if (thing.fields["once"].boolean()) {
        trigger.once = lowering.own_variable("fired", lowering.object());
    }
    lowering.rules().triggers.add(std::move(trigger));
}

scene::Look trigger_look(const Thing& thing, Staging& staging) {
    const char* note =
        thing.fields["once"].boolean() ? "It fires once, when stepped on." : "It fires whenever it is stepped on.";
    return staging.with_parts(thing, {.legend = "Trigger", .note = note, .hidden = true});
}

void lower_teleporter(const Thing& thing, Lowering& lowering) {
    rules::Trigger trigger = trigger_of(thing, "Step on", lowering);
    trigger.leads_to = landings_of(thing);
    lowering.rules().triggers.add(std::move(trigger));
}

scene::Look teleporter_look(const Thing& thing, Staging& staging) {
    std::vector<Place> landings = landings_of(thing);
    std::erase_if(landings, [&](Place place) { return !staging.overview().dungeon()->is_open(place); });
    std::vector<std::string> places;
    for (const Place place : landings) {
        if (std::string where = staging.where(place); std::ranges::count(places, where) == 0) {
            places.push_back(std::move(where));
        }
    }
    const scene::Badge badge = staging.own_badge('q');
    const std::string squares =
        landings.size() > 1 ? fmt::format("by chance on one of the {} squares", landings.size()) : "on the square";
    return {.legend = "Teleporter",
            .note = places.empty() ? "It leads nowhere."
                                   : fmt::format("Whoever steps on it lands {} marked {}, {}.", squares, badge.label,
                                                 listed(places, "or")),
            .badges = {badge},
            .leads_to = landings.empty() ? std::nullopt : std::optional(landings.front()),
            .landings = landings};
}

} // namespace

Piece trigger() {
    return {.name = "trigger",
            .summary = "Fires whenever the party steps onto its square: a tripwire, a thief. Landing on it, as from a "
                       "chute, does not fire it.",
            .traits = {Trait::walkable, Trait::automatic, Trait::squareless},
            .fields = {id_field(false),
                       when_field(),
                       does_field(),
                       {"once", Type::boolean, "It fires only once.", false, false}},
            .preferred_glyph = 'X',
            .lower = lower_trigger,
            .look = trigger_look};
}

Piece teleporter() {
    return {.name = "teleporter",
            .summary = "Stepping on it lands the party elsewhere. Landing on it, as from a chute, does not set it off.",
            .traits = {Trait::automatic, Trait::drop},
            .fields = {{"to", Type::places, "Where the party lands. With a list, at any one of them, by chance.", true},
                       when_field()},
            .preferred_glyph = 'Q',
            .check = check_landings,
            .lower = lower_teleporter,
            .look = teleporter_look};
}

} // namespace lintel::pieces
