#include "base/words.hpp"
#include "pieces/pieces.hpp"

#include <algorithm>

namespace lintel::pieces {
namespace {

void lower_chest(const Thing& /*thing*/, Lowering& lowering) {
    Gain gain = lowering.carried();
    lowering.offer_once(rules::Verb::take,
                        gain.label.empty() ? "Open the chest." : fmt::format("Take {} from the chest.", gain.label),
                        std::move(gain.changes));
}

scene::Look chest_look(const Thing& thing, Staging& staging) {
    std::vector<std::string> loot;
    if (const std::int64_t gold = thing.fields["gold"].integer(); gold > 0) {
        loot.push_back(fmt::format("{} gold", gold));
    }
    for (const Value& item : thing.fields["items"].list()) {
        std::ranges::replace(loot.emplace_back(item.text()), '_', ' ');
    }
    std::string note = loot.empty() ? "A chest." : fmt::format("A chest with {}.", listed(loot, "and"));
    if (const std::string& description = thing.fields["description"].text(); !description.empty()) {
        note += " " + description;
    }
    return staging.with_parts(thing, {.legend = "Chest", .note = std::move(note)});
}

} // namespace

Piece chest() {
    constexpr std::int64_t most_gold = 1'000'000'000;
    return {.name = "chest",
            .summary = "Loot. The proof counts on what it carries, and on its id once it is opened, but not on its "
                       "items or gold.",
            .traits = {Trait::walkable, Trait::loot},
            .fields = {id_field(false),
                       carries_field(),
                       {"items", Type::names, "The ids of the equipment, potions and scrolls in it."},
                       {"gold", Type::integer, "The gold in it.", false, 0, 0, most_gold},
                       {"description", Type::text, "Anything else in it, for the referee."},
                       needs_field()},
            .glyphs = {{'$'}},
            .lower = lower_chest,
            .look = chest_look};
}

} // namespace lintel::pieces
