#include "cards/party.hpp"

#include "base/words.hpp"
#include "cards/definitions.hpp"
#include "cards/trial.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "pieces/creatures/built_in.hpp"
#include "sheet/fence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lintel::cards {
namespace {

constexpr int most_gold = 1'000'000;
constexpr int most_of_one_item = 99;

Table party_of(const Collection& collection) {
    List items;
    List definitions;
    std::set<std::string> brought;
    for (const Collection::Holding& holding : collection.holdings) {
        const std::shared_ptr<const Card> card = holding.card();
        if (card == nullptr || card->kind != Kind::player) {
            continue;
        }
        items.insert(items.end(), std::min(holding.count, most_of_one_item), Value(card->id));
        if (!card->built_in && brought.insert(card->id).second) {
            definitions.emplace_back(static_cast<const PlayerCard&>(*card).definition.fields);
        }
    }
    Table party{{"format", format}, {"items", std::move(items)}};
    if (!definitions.empty()) {
        party.set("item", std::move(definitions));
    }
    return party;
}

std::vector<model::Thing> read_own_items(document::Fields& fields, Diagnostics& diagnostics) {
    std::vector<model::Thing> items;
    for (const Value& table : fields.tables("item")) {
        document::Fields item(table, "an item", diagnostics);
        const Table props = item.table("props").table();
        items.push_back({.piece = "item", .fields = item.rest(), .props = props, .source = table.source});
    }
    const Diagnostics faults = try_definitions(items);
    diagnostics.insert(diagnostics.end(), faults.begin(), faults.end());
    return items;
}

void check_known(document::Fields& fields, const std::vector<std::string>& items, std::set<std::string> known) {
    for (const auto& card : built_in_cards().players) {
        known.insert(card->id);
    }
    const auto unknown =
        std::find_if(items.begin(), items.end(), [&](const std::string& item) { return !known.contains(item); });
    if (unknown != items.end()) {
        const std::string guess = did_you_mean(*unknown, std::vector<std::string_view>(known.begin(), known.end()));
        fields.invalid("items", fmt::format("There is no item {}.", document::quoted(*unknown)),
                       guess.empty() ? "Name a built-in player card by its id, or define it in an [[item]]." : guess);
    }
}

void equip(model::Dungeon& dungeon, const std::vector<std::string>& items, int gold) {
    if (dungeon.definitions_of("party").empty()) {
        dungeon.definitions.push_back({.piece = "party"});
    }
    Table& party = dungeon.definitions_of("party").front()->fields;
    List all = party["items"].is_text() ? List{party["items"]} : party["items"].list();
    all.insert(all.end(), items.begin(), items.end());
    if (!all.empty()) {
        party.set("items", std::move(all));
    }
    if (gold > 0) {
        party.set("gold", std::min(gold + std::clamp(party["gold"].small_integer(), 0, most_gold), most_gold));
    }
}

} // namespace

void bring_party(model::Dungeon& dungeon, std::string_view bytes) {
    Value root = document::parse_toml(sheet::unfenced(document::decode_text(bytes)));
    if (root.table().contains("holding") || root.table().contains("games")) {
        root = party_of(collection_from(root));
    }
    Diagnostics diagnostics;
    document::Fields fields(root, "a party file", diagnostics);
    document::require_format(fields, format, "party file");
    const int gold = fields.integer("gold", 0, most_gold).value_or(0);
    const std::vector<std::string> items = fields.texts("items");
    std::vector<model::Thing> own = read_own_items(fields, diagnostics);
    fields.finish();

    std::set<std::string> defined;
    for (const model::Thing* item : dungeon.definitions_of("item")) {
        defined.insert(item->fields["id"].text());
    }
    // If both define an item, the dungeon's definition wins.
    std::erase_if(own, [&](const model::Thing& item) { return !defined.insert(item.fields["id"].text()).second; });
    check_known(fields, items, std::move(defined));
    if (has_errors(diagnostics)) {
        throw Refusal(std::move(diagnostics));
    }
    dungeon.definitions.insert(dungeon.definitions.end(), own.begin(), own.end());
    equip(dungeon, items, gold);
    pieces::add_built_in_definitions(dungeon);
}

std::string write_party(const Collection& collection) {
    return document::print_toml(party_of(collection));
}

} // namespace lintel::cards
