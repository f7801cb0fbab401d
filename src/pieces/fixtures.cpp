#include "pieces/pieces.hpp"

namespace lintel::pieces {
namespace {

constexpr rules::Verb drinking{.name = "drink", .event = "exploration.fountain.drunk"};
constexpr rules::Verb resting{"rest", rules::Verb::Manner::rest, "exploration.party.rested"};

rules::VariableId last_station(Lowering& lowering) {
    const rules::VariableId last = lowering.variable("last_station", "the last rest station");
    if (rules::Domain& domain = lowering.rules().variables[last].domain; !domain.is_count) {
        domain = rules::Domain::count(0);
    }
    return last;
}

void lower_fountain(const Thing& thing, Lowering& lowering) {
    const std::string& power = thing.fields["grants"].text();
    lowering.offer_once(drinking, fmt::format("Drink from {}, which grants {}.", lowering.object(), in_words(power)),
                        {rules::Change::set(lowering.granted(power))});
}

/// With `respawn = "rest_station"`, one variable holds the number of the last station, or 0 for the start.
void lower_rest_station(const Thing& /*thing*/, Lowering& lowering) {
    rules::Rules& rules = lowering.rules();
    rules::Action rest{.verb = resting, .text = "Rest."};
    if (lowering.overview().settings().respawn == model::Respawn::rest_station) {
        const rules::VariableId last = last_station(lowering);
        const int number = ++rules.variables[last].domain.most;
        rules.respawns.push_back({lowering.at(), rules::Condition(rules::Test{last, number, number})});
        const rules::Changes is_last{rules::Change::assign(last, number)};
        if (lowering.placed().slot > 0) {
            rest.changes = is_last; // an area has no square to stand on, so there the party chooses whether to rest
        } else {
            rules.sensors[lowering.at()] = {.on_entering = is_last,
                                            .text = fmt::format("Step on {}.", lowering.object())};
        }
    }
    lowering.offer(std::move(rest));
}

void lower_respawn_at_start(Lowering& lowering) {
    const model::Respawn respawn = lowering.overview().settings().respawn;
    if (respawn != model::Respawn::never) {
        rules::Condition needs =
            respawn == model::Respawn::start ? rules::Condition{} : rules::Condition::is_unset(last_station(lowering));
        lowering.rules().respawns.push_back({lowering.rules().start, std::move(needs)});
    }
}

scene::Look fountain_look(const Thing& thing, Staging& staging) {
    const std::string note =
        fmt::format("Drinking grants {} for the rest of the adventure.", power_text(thing.fields["grants"].text()));
    return staging.with_parts(thing, {.legend = "Fountain", .note = note});
}

} // namespace

Piece fountain() {
    return {.name = "fountain",
            .summary = "Drinking grants a power for good.",
            .traits = {Trait::walkable, Trait::squareless},
            .fields = with_use_fields({{.name = "grants",
                                        .type = Type::name,
                                        .summary = "The power that it gives.",
                                        .required = true,
                                        .grants = true},
                                       id_field(false),
                                       needs_field()}),
            .preferred_glyph = '{',
            .lower = lower_fountain,
            .look = fountain_look};
}

Piece rest_station() {
    return {.name = "rest_station",
            .summary = "Heals the party, which revives here after a defeat.",
            .traits = {Trait::walkable, Trait::rest, Trait::squareless},
            .glyphs = {{'&'}},
            .lower = lower_rest_station,
            .look =
                [](const Thing&, Staging& staging) {
                    const compile::Ruleset& ruleset = staging.ruleset();
                    return scene::Look{.legend = "Rest station",
                                       .note = ruleset.say("rest_station", "It heals the party, which revives here.",
                                                           {{"harm", ruleset.dice(6)}})};
                },
            .lower_dungeon = lower_respawn_at_start};
}

} // namespace lintel::pieces
