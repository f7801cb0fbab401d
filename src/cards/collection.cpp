#include "cards/collection.hpp"

#include "cards/read.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "document/toml_editing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace lintel::cards {
namespace {

constexpr int most_copies = 1'000'000;

constexpr std::string_view first_room = R"(format = 1
card = "room"
name = "Ford"
description = "A shallow place in a dark river."
monsters = ["swims", "flies"]
weight = 50
map = '''
..LL...
..LM...
.......
...ML..
...LL..
'''

[legend]
L = { role = "liquid" }
M = { role = "monster" }
)";

/// Sorts the holdings, and makes one of those that hold the same card.
void tidy(std::vector<Collection::Holding>& holdings) {
    std::map<std::pair<std::string, std::string>, int> counts;
    for (Collection::Holding& holding : holdings) {
        int& count = counts[{std::move(holding.reference), std::move(holding.text)}];
        count = std::min(count + holding.count, most_copies);
    }
    holdings.clear();
    for (const auto& [card, count] : counts) {
        holdings.push_back({card.first, count, card.second});
    }
}

Table table_of_holding(const Collection::Holding& holding) {
    Table table{{"card", holding.reference}, {"count", holding.count}};
    if (!holding.text.empty()) {
        table.set("text", holding.text);
    }
    return table;
}

std::string deck_text(std::string_view name, List cards, std::string_view settings) {
    return document::print_toml(
               {{"format", format}, {"name", name}, {"cards", std::move(cards)}, {"without", List{}}}) +
           fmt::format("\n[settings]\n{}", settings);
}

} // namespace

List stake_rewards(const Deck& deck, Random& random, Table& generated) {
    std::vector<const Card*> cards(deck.cards.size());
    std::ranges::transform(deck.cards, cards.begin(), [](const auto& card) { return card.get(); });
    // Every deck has the built-in prose and missions to fall back on, so winning some would be no reward.
    std::erase_if(cards, [](const Card* card) {
        return card->kind == Kind::story || card->kind == Kind::lore || card->kind == Kind::mission;
    });
    random.shuffle(cards);
    // Something to take into the next game is always among them.
    const auto player =
        std::find_if(cards.begin(), cards.end(), [](const auto& card) { return card->kind == Kind::player; });
    if (player != cards.end()) {
        std::iter_swap(cards.begin(), player);
    }
    cards.resize(std::min<std::size_t>(cards.size(), most_rewards));

    List references;
    Table texts;
    for (const auto& card : cards) {
        references.emplace_back(card->reference());
        if (!card->built_in) {
            texts.set(card->reference(), card->text);
        }
    }
    if (!texts.empty()) {
        generated.set(staked_cards_key, std::move(texts));
    }
    return references;
}

std::shared_ptr<const Card> Collection::Holding::card() const {
    if (!text.empty()) {
        Diagnostics faults;
        return read_card(text, reference, faults);
    }
    const Pile<Card>& built_ins = built_in_cards().cards;
    const auto found =
        std::find_if(built_ins.begin(), built_ins.end(), [&](const auto& each) { return each->file == reference; });
    return found == built_ins.end() ? nullptr : *found;
}

bool Collection::claim(const std::string& game, std::span<const std::string> rewards, const model::Dungeon& dungeon) {
    if (std::find(games.begin(), games.end(), game) != games.end()) {
        return false;
    }
    games.push_back(game);
    for (const std::string& reference : rewards) {
        Holding won{reference, 1, dungeon.generated[staked_cards_key][reference].text()};
        if (won.card() != nullptr) {
            holdings.push_back(std::move(won));
        }
    }
    tidy(holdings);
    return true;
}

Collection read_collection(std::string_view bytes) {
    return collection_from(document::parse_toml(document::decode_text(bytes)));
}

Collection collection_from(const Value& root) {
    Diagnostics diagnostics;
    document::Fields fields(root, "a collection", diagnostics);
    document::require_format(fields, format, "collection");
    Collection collection{.games = fields.texts("games")};
    for (const Value& table : fields.tables("holding")) {
        document::Fields holding(table, "a holding", diagnostics);
        holding.require("card");
        collection.holdings.push_back({holding.text("card").value_or(""),
                                       holding.integer("count", 1, most_copies).value_or(1),
                                       holding.text("text").value_or("")});
        holding.finish();
    }
    fields.finish();
    if (has_errors(diagnostics)) {
        throw Refusal(std::move(diagnostics));
    }
    tidy(collection.holdings);
    return collection;
}

std::string write_collection(const Collection& collection) {
    Table root{{"format", format}, {"games", List(collection.games.begin(), collection.games.end())}};
    List holdings;
    for (const Collection::Holding& holding : collection.holdings) {
        holdings.emplace_back(table_of_holding(holding));
    }
    if (!holdings.empty()) {
        root.set("holding", std::move(holdings));
    }
    return document::print_toml(root);
}

std::string edit_collection(std::string_view bytes, const Collection& collection) {
    const std::string text = document::decode_text(bytes);
    const Value before = document::parse_toml(text);
    std::map<std::pair<std::string, std::string>, const Value*> written;
    for (const Value& table : before["holding"].list()) {
        written.try_emplace({table["card"].text(), table["text"].text()}, &table);
    }
    List holdings;
    for (const Collection::Holding& holding : collection.holdings) {
        const auto old = written.find({holding.reference, holding.text});
        holdings.push_back(old != written.end() ? *old->second : Value(table_of_holding(holding)));
        if (holdings.back()["count"].integer(1) != holding.count) {
            holdings.back().edit_table().set("count", holding.count);
        }
    }
    // Those that were there keep their order, and the new ones follow.
    std::ranges::stable_sort(holdings, {}, [](const Value& each) { return std::pair(!each.source, each.source.line); });

    Value after = before;
    after.edit_table().set("games", List(collection.games.begin(), collection.games.end()));
    if (!holdings.empty()) {
        after.edit_table().set("holding", std::move(holdings));
    }
    return document::spliced_file(bytes, text, document::edit_toml(text, before, after));
}

std::map<std::string, std::string> new_deck(std::string_view name) {
    return {{"deck.toml", deck_text(name, {"builtin:all", "**/*.toml"}, "# puzzles = 6\n# gas_trap = 0.5\n")},
            {"rooms/ford.toml", std::string(first_room)}};
}

std::map<std::string, std::string> new_deck(std::string_view name, const Collection& collection) {
    std::map<std::string, std::string> files;
    List listed{"builtin:starter"};
    for (const Collection::Holding& holding : collection.holdings) {
        const std::shared_ptr<const Card> card = holding.card();
        // A seed card would make every dungeon of the deck the same one.
        if (card == nullptr || card->kind == Kind::seed) {
            continue;
        }
        const std::string path = fmt::format("{}/{}.toml", name_of(card->kind), card->id);
        if (card->built_in) {
            listed.emplace_back(card->reference());
        } else if (files.emplace(path, card->text).second) {
            listed.emplace_back(path);
        }
    }
    files.emplace("deck.toml", deck_text(name, std::move(listed), ""));
    return files;
}

} // namespace lintel::cards
