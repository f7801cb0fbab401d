#include "base/words.hpp"
#include "pieces/pieces.hpp"

#include <algorithm>
#include <set>

namespace lintel::pieces {
namespace {

std::string monster_name(const Thing& thing) {
    std::string name = thing.fields["kind"].text();
    std::ranges::replace(name, '_', ' ');
    return name;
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
                                    .id = thing.fields["id"].text(),
                                    .peaceful = peaceful,
                                    .carries = carries,
                                    .defeat = defeat,
                                    .origin = lowering.origin()});
}

struct BossKinds {
    explicit BossKinds(const compile::Survey& survey) {
        for (const Thing* kind : survey.dungeon()->definitions_of("monster_kind")) {
            if (kind->fields["boss"].boolean()) {
                ids.insert(kind->fields["id"].text());
            }
        }
    }

    std::set<std::string> ids;
};

scene::Look monster_look(const Thing& thing, Staging& staging) {
    const bool peaceful = thing.fields["peaceful"].boolean();
    const bool is_boss = staging.survey().memo<BossKinds>().ids.contains(thing.fields["kind"].text());
    const std::string name = (peaceful ? "peaceful " : "") + monster_name(thing);
    return staging.with_parts(thing, {.symbol = peaceful  ? "npc"
                                                : is_boss ? "boss"
                                                          : "monster",
                                      .legend = capitalized(name),
                                      .note = capitalized(name) + ".",
                                      .hidden = true});
}

} // namespace

Piece monster() {
    return {.name = "monster",
            .summary = "The proof takes it that the party can beat it, or bargain with it, once the part that it needs "
                       "is done.",
            .traits = {Trait::walkable, Trait::creature},
            .fields = {{"kind", Type::name, "What it is, such as \"goblin\".", true},
                       id_field(false),
                       carries_field(),
                       needs_field(),
                       {"peaceful", Type::boolean, "It does not strike first.", false, false}},
            .preferred_glyph = 'M',
            .lower = lower_monster,
            .look = monster_look};
}

} // namespace lintel::pieces
