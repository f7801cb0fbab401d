#include "pieces/pieces.hpp"

namespace lintel::pieces {
namespace {

constexpr rules::Verb drinking{.name = "drink", .event = "exploration.fountain.drunk"};
constexpr rules::Verb resting{"rest", rules::Verb::Manner::rest, "exploration.party.rested"};

void lower_fountain(const Thing& thing, Lowering& lowering) {
    const std::string& power = thing.fields["grants"].text();
    lowering.offer_once(drinking, fmt::format("Drink from the fountain, which grants {}.", in_words(power)),
                        {rules::Change::set(lowering.granted(power))});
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
            .traits = {Trait::walkable},
            .fields = {{.name = "grants",
                        .type = Type::name,
                        .summary = "The power that it gives.",
                        .required = true,
                        .grants = true},
                       needs_field()},
            .preferred_glyph = '{',
            .lower = lower_fountain,
            .look = fountain_look};
}

Piece rest_station() {
    return {.name = "rest_station",
            .summary = "Heals the party, which revives here after a defeat.",
            .traits = {Trait::walkable, Trait::rest},
            .glyphs = {{'&'}},
            .lower = [](const Thing&, Lowering& lowering) { lowering.offer({.verb = resting, .text = "Rest."}); },
            .look =
                [](const Thing&, Staging& staging) {
                    const compile::Ruleset& ruleset = staging.ruleset();
                    return scene::Look{.legend = "Rest station",
                                       .note = ruleset.say("rest_station", "It heals the party, which revives here.",
                                                           {{"harm", ruleset.dice(6)}})};
                }};
}

} // namespace lintel::pieces
