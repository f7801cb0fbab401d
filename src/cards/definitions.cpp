#include "cards/definitions.hpp"

#include "pieces/creatures/built_in.hpp"

#include <algorithm>
#include <map>

namespace lintel::cards {
namespace {

using namespace std::string_view_literals;

constexpr int draws_for_a_drop_table = 2;
constexpr int guardian_quality = 3;

/// A few draws, each with an equal share of the chance. So the odds of a card, over many dungeons, follow its weight.
List drop_table(const Supply& supply, std::span<const std::string> kinds, Random& random) {
    std::map<std::string, int> draws;
    for (int draw = 0; draw < draws_for_a_drop_table; ++draw) {
        if (const PlayerCard* card = draw_loot(supply.deck, random, kinds)) {
            ++draws[card->id];
        }
    }
    List table;
    for (const auto& [item, count] : draws) {
        const int percent = std::max(1, supply.drop_percent * count / draws_for_a_drop_table);
        table.emplace_back(Table{{"item", item}, {"percent", percent}});
    }
    return table;
}

/// A card's definition, and what it drops if its card does not say.
struct Source {
    const Card* card = nullptr;
    const model::Thing* definition = nullptr;
    const Creature* creature = nullptr; ///< null for a guardian
};

Source source_in(const Card& card, const Creature& creature, std::string_view id) {
    if (creature.definition.fields["id"].text() == id) {
        return {&card, &creature.definition, &creature};
    }
    for (const Creature::Form& form : creature.forms) {
        if (form.definition.fields["id"].text() == id) {
            return {&card, &form.definition, &creature};
        }
    }
    return {};
}

/// A card's own name comes before a form of another that happens to share it.
Source source_in(const Deck& deck, std::string_view id) {
    if (const MonsterCard* card = find_id(deck.monsters, id)) {
        return source_in(*card, card->creature, id);
    }
    for (const auto& card : deck.bosses) {
        if (const Source source = source_in(*card, card->creature, id); source.card != nullptr) {
            return source;
        }
    }
    for (const auto& card : deck.monsters) {
        if (const Source source = source_in(*card, card->creature, id); source.card != nullptr) {
            return source;
        }
    }
    for (const auto& card : deck.tools) {
        if (card->guardian && card->guardian->fields["id"].text() == id) {
            return {card.get(), &*card->guardian};
        }
    }
    return {};
}

List drops_of(const Source& source, const Supply& supply) {
    Random random = Random::stream(supply.seed, "drops:" + source.definition->fields["id"].text());
    if (source.creature != nullptr) {
        return drop_table(supply, source.creature->loot, random);
    }
    const PlayerCard* card = draw_loot(supply.deck, random, {}, guardian_quality);
    return card == nullptr ? List{} : List{Table{{"item", card->id}, {"percent", 100}}};
}

void define_monster(model::Dungeon& dungeon, std::string_view id, const Supply& supply) {
    Source source = source_in(supply.deck, id);
    if (source.definition == nullptr) {
        source = source_in(built_in_cards(), id);
    }
    if (source.definition == nullptr) {
        return;
    }
    model::Thing& definition = dungeon.definitions.emplace_back(*source.definition);
    definition.source = {};
    if (supply.drop_percent > 0 && !definition.fields.contains("drops") && !definition.fields["boss"].boolean()) {
        if (List drops = drops_of(source, supply); !drops.empty()) {
            definition.fields.set("drops", std::move(drops));
        }
    }
}

void define_item(model::Dungeon& dungeon, std::string_view id, const Deck& deck) {
    const PlayerCard* card = find_id(deck.players, id);
    if (card == nullptr) {
        card = find_id(built_in_cards().players, id);
    }
    if (card != nullptr) {
        dungeon.definitions.emplace_back(card->definition).source = {};
    }
}

} // namespace

const Card* card_of_kind(const Deck& deck, std::string_view kind) {
    return source_in(deck, kind).card;
}

void add_definitions(model::Dungeon& dungeon, const Supply& supply) {
    for (const std::string& id : pieces::undefined_monsters(dungeon)) {
        define_monster(dungeon, id, supply);
    }
    for (const std::string& id : pieces::undefined_items(dungeon)) {
        define_item(dungeon, id, supply.deck);
    }
}

const PlayerCard* draw_loot(const Deck& deck, Random& random, std::span<const std::string> kinds, int least_quality) {
    const auto weight_of = [&](const PlayerCard& card) {
        if (card.quality < least_quality ||
            (!kinds.empty() && std::ranges::find(kinds, card.item_kind) == kinds.end())) {
            return 0;
        }
        // Each step of quality halves it.
        return card.weight * (card.item_kind == "potion"sv ? 2 : 1) * (16 >> (card.quality - 1));
    };
    return draw(deck.players, random, weight_of);
}

} // namespace lintel::cards
