#include "base/words.hpp"
#include "pieces/creatures/accounts.hpp"

namespace lintel::pieces {
namespace {

void lower_chest(const Thing& thing, Lowering& lowering) {
    Gain gain = lowering.carried();
    const std::string name = thing.fields["name"].text().empty() ? "the chest" : lowering.object();
    lowering.offer_once(rules::Verb::take,
                        gain.label.empty() ? fmt::format("Open {}.", name)
                                           : fmt::format("Take {} from {}.", gain.label, name),
                        std::move(gain.changes));
}

scene::Look chest_look(const Thing& thing, Staging& staging) {
    const int gold = thing.fields["gold"].small_integer();
    std::string loot = gold > 0 ? gold_text(gold, staging) : "";
    for (const Value& item : thing.fields["items"].list()) {
        loot += (loot.empty() ? "" : "; ") + item_text(item.text(), staging);
    }
    return staging.with_parts(thing, {.legend = "Chest", .note = loot.empty() ? "" : capitalized(loot) + "."});
}

} // namespace

Piece chest() {
    constexpr std::int64_t most_gold = 1'000'000'000;
    return {.name = "chest",
            .summary = "Loot. The proof counts on what it carries, and on its id once it is opened, but not on its "
                       "items or gold.",
            .traits = {Trait::walkable, Trait::loot, Trait::prize, Trait::squareless},
            .fields = with_use_fields({id_field(false),
                                       carries_field(),
                                       {"items", Type::names, "The ids of the equipment, potions and scrolls in it."},
                                       {"gold", Type::integer, "The gold in it.", false, 0, 0, most_gold},
                                       needs_field()}),
            .glyphs = {{'$'}},
            .lower = lower_chest,
            .look = chest_look};
}

} // namespace lintel::pieces
