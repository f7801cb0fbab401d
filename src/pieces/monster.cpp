#include "base/words.hpp"
#include "pieces/creatures/accounts.hpp"

namespace lintel::pieces {
namespace {

std::string monster_name(const Thing& thing) {
    const std::string& name = thing.fields["name"].text();
    return name.empty() ? in_words(thing.fields["kind"].text()) : name;
}

void lower_monster(const Thing& thing, Lowering& lowering) {
    const bool peaceful = thing.fields["peaceful"].boolean();
    Gain gain = lowering.carried();
    const bool carries = !gain.label.empty();
    std::string text = fmt::format("Beat the {}{}{}.", monster_name(thing), carries ? " and take " : "", gain.label);
    if (peaceful && carries) {
        text = fmt::format("Get {} from the {}.", gain.label, monster_name(thing));
    }
    const rules::ActionId defeat = lowering.offer_once(rules::Verb::beat, std::move(text), std::move(gain.changes));
    lowering.rules().creatures.add({.at = lowering.at(),
                                    .kind = thing.fields["kind"].text(),
                                    .id = std::string(lowering.overview().spoken_id(thing)),
                                    .peaceful = peaceful,
                                    .carries = carries,
                                    .defeat = defeat,
                                    .origin = lowering.origin()});
}

scene::Look monster_look(const Thing& thing, Staging& staging) {
    const std::string& kind = thing.fields["kind"].text();
    const Table& figures = kind_fields(kind, staging.overview());
    const bool peaceful = thing.fields["peaceful"].boolean();
    const bool is_boss = figures["boss"].boolean();
    const bool is_part = !staging.overview().spoken_id(thing).empty();
    const bool is_one_of_a_kind = is_boss || is_part || thing.fields.contains("carries");
    std::string note;
    if (peaceful) {
        const std::string price = gold_text(figures["price"].small_integer(), staging);
        add_sentence(note, thing.fields.contains("carries") ? "Peaceful, and will sell what it carries for " + price
                           : is_part                        ? "Peaceful, and gives way for " + price
                                                            : "Peaceful");
    }
    add_sentence(note, monster_text(kind, is_one_of_a_kind, staging));
    return staging.with_parts(
        thing, {.symbol = peaceful  ? "npc"
                          : is_boss ? "boss"
                                    : "monster",
                .legend = capitalized((peaceful ? "peaceful " : "") + kind_name(kind, staging.overview())),
                .note = std::move(note),
                .hidden = true,
                .headcount = is_one_of_a_kind || peaceful ? 100 : staging.ruleset().headcount()});
}

} // namespace

Piece monster() {
    return {.name = "monster",
            .summary = "The proof assumes that the party can beat it, or bargain with it, once the part that it needs "
                       "is done.",
            .traits = {Trait::walkable, Trait::creature, Trait::squareless},
            .fields = {{"kind", Type::name, "What it is, such as \"goblin\".", true},
                       id_field(false),
                       carries_field(),
                       needs_field(),
                       required_field(),
                       {"peaceful", Type::boolean, "It does not strike first.", false, false}},
            .preferred_glyph = 'M',
            .lower = lower_monster,
            .look = monster_look,
            .called = [](const Thing& thing, const Overview& overview) {
                return kind_name(thing.fields["kind"].text(), overview);
            }};
}

} // namespace lintel::pieces
