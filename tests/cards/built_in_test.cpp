#include "cards/deck.hpp"
#include "cards/definitions.hpp"
#include "cards/trial.hpp"
#include "document/toml.hpp"
#include "pieces/creatures/built_in.hpp"
#include "support/sheets.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <set>

namespace lintel::cards {
namespace {

TEST(BuiltInCards, EachPassesTheTrialThatAUsersCardMust) {
    for (const auto& card : built_in_cards().cards) {
        for (const Diagnostic& fault : try_out(*card, built_in_cards())) {
            ADD_FAILURE() << card->file << ":" << fault.source.line << ": " << fault.message;
        }
    }
}

TEST(BuiltInCards, OneIdNamesOneCardAndOneKindOfMonster) {
    const Deck& deck = built_in_cards();
    std::set<std::string> ids;
    const auto add_forms = [&](const Creature& creature) {
        for (const Creature::Form& form : creature.forms) {
            EXPECT_TRUE(ids.insert(form.definition.fields["id"].text()).second);
            EXPECT_TRUE(form.theme.empty() || find_id(deck.themes, form.theme) != nullptr) << form.theme;
            EXPECT_TRUE(form.with.empty() || find_id(deck.monsters, form.with) != nullptr) << form.with;
        }
    };
    for (const auto& card : deck.cards) {
        EXPECT_TRUE(ids.insert(card->id).second) << card->id;
    }
    for (const auto& card : deck.monsters) {
        add_forms(card->creature);
    }
    for (const auto& card : deck.bosses) {
        add_forms(card->creature);
    }
}

TEST(BuiltInCards, AreAFullSet) {
    const Deck& deck = built_in_cards();
    std::set<std::string> kinds;
    std::set<std::string> tools;
    int general = 0;
    for (const auto& card : deck.puzzles) {
        general += card->is_bound() ? 0 : 1;
        tools.insert(card->needs);
        for (const model::Thing& thing : card->variants.front().floor.things) {
            if (thing.piece == "puzzle" && !card->is_bound()) {
                kinds.insert(thing.fields["kind"].text());
            }
        }
    }
    EXPECT_GE(general, 20);
    EXPECT_GE(deck.puzzles.size() - general, 6U);
    EXPECT_GE(kinds.size(), 5U);
    for (const auto& tool : deck.tools) {
        EXPECT_TRUE(tools.contains(tool->id)) << tool->id;
    }
    EXPECT_GE(
        std::count_if(deck.layouts.begin(), deck.layouts.end(), [](const auto& card) { return !card->rows.empty(); }),
        10);
    EXPECT_GE(deck.themes.size(), 4U);
    EXPECT_GE(deck.rooms.size(), 24U);
    EXPECT_GE(deck.monsters.size(), 16U);
    EXPECT_GE(deck.bosses.size(), 5U);
    EXPECT_GE(deck.tools.size(), 3U);
    EXPECT_GE(deck.players.size(), 16U);
    EXPECT_GE(deck.seeds.size(), 6U);
}

TEST(BuiltInCards, TheDefaultDeckIsAllButTheSeeds) {
    EXPECT_TRUE(built_in_deck().seeds.empty());
    EXPECT_EQ(built_in_deck().cards.size() + built_in_cards().seeds.size(), built_in_cards().cards.size());
}

TEST(BuiltInCards, TheStarterCardsAreJustEnoughButForASwimmerAndAFlier) {
    EXPECT_THAT(shortfalls(Deck(starter_cards()), 10), testing::IsEmpty());
    for (std::size_t index = 0; index < starter_cards().size(); ++index) {
        Pile<Card> fewer = starter_cards();
        fewer.erase(fewer.begin() + index);
        const std::string& id = starter_cards()[index]->id;
        EXPECT_EQ(shortfalls(Deck(fewer), 10).size(), id == "eel" || id == "bat" ? 0U : 1U) << id;
    }
}

constexpr std::string_view sheet_with_creatures = R"(
[[monster_kind]]
id = "bat"
hit_points = 99

[[floor]]
map = "@GIBUC!"
legend.G = { piece = "monster", kind = "goblin" }
legend.I = { piece = "monster", kind = "skeleton_general" }
legend.B = { piece = "monster", kind = "bat" }
legend.U = { piece = "monster", kind = "unheard_of" }
legend.C = { piece = "chest", items = ["great_sword"] }
)";

TEST(Definitions, ASheetGetsTheBuiltInOnesThatItNames) {
    model::Dungeon dungeon = support::dungeon_from(sheet_with_creatures);
    pieces::add_built_in_definitions(dungeon);
    ASSERT_NE(support::find_definition(dungeon, "monster_kind", "goblin"), nullptr);
    EXPECT_EQ(support::find_definition(dungeon, "monster_kind", "goblin")->fields["name"], Value("Goblin"));
    EXPECT_NE(support::find_definition(dungeon, "monster_kind", "skeleton_general"), nullptr);
    EXPECT_NE(support::find_definition(dungeon, "item", "great_sword"), nullptr);
    EXPECT_EQ(support::find_definition(dungeon, "monster_kind", "eel"), nullptr);
    EXPECT_THAT(pieces::undefined_monsters(dungeon), testing::ElementsAre("unheard_of"));
}

TEST(Definitions, ASheetsOwnStandAndNoneIsAddedTwice) {
    model::Dungeon dungeon = support::dungeon_from(sheet_with_creatures);
    pieces::add_built_in_definitions(dungeon);
    const std::size_t count = dungeon.definitions.size();
    pieces::add_built_in_definitions(dungeon);
    EXPECT_EQ(dungeon.definitions.size(), count);
    EXPECT_EQ(support::find_definition(dungeon, "monster_kind", "bat")->fields["hit_points"], Value(99));
    EXPECT_FALSE(has_errors(compile::compile(dungeon, support::catalog()).diagnostics));
}

/// A dungeon with a definition of each built-in monster and item, in the order of the cards.
model::Dungeon all_definitions() {
    std::vector<const model::Thing*> written;
    const auto add = [&](const auto& card) {
        written.push_back(&card->creature.definition);
        for (const Creature::Form& form : card->creature.forms) {
            written.push_back(&form.definition);
        }
    };
    const Deck& deck = built_in_cards();
    std::ranges::for_each(deck.monsters, add);
    std::ranges::for_each(deck.bosses, add);
    for (const auto& card : deck.tools) {
        if (card->guardian) {
            written.push_back(&*card->guardian);
        }
    }
    model::Dungeon dungeon;
    for (const auto& card : deck.players) {
        dungeon.definitions.push_back(card->definition);
    }
    for (const model::Thing* kind : written) {
        dungeon.floors = {{.things = {{.piece = "monster", .fields = {{"kind", kind->fields["id"]}}}}}};
        add_definitions(dungeon, {.deck = deck, .seed = "builtin"});
    }
    return dungeon;
}

TEST(Definitions, TheCheckerHasACopyOfThoseOnTheCards) {
    const model::Dungeon dungeon = all_definitions();
    std::string text = "// Made from cards/ by tests/cards/built_in_test.cpp. Do not edit it.\n";
    for (const auto& [table, list] : {std::pair{"monster_table", "monster_kind"}, std::pair{"item_table", "item"}}) {
        text += fmt::format("constexpr BuiltIn {}[] = {{\n", table);
        for (const model::Thing* definition : dungeon.definitions_of(list)) {
            EXPECT_TRUE(definition->props.empty());
            text += fmt::format("    {{\"{}\", R\"toml({})toml\"}},\n", definition->fields["id"].text(),
                                document::print_toml_value(definition->fields));
        }
        text += "};\n";
    }
    const std::string path = "src/pieces/creatures/built_in.inc";
    if (std::getenv("LINTEL_UPDATE") != nullptr) {
        std::ofstream(path, std::ios::binary) << text;
    }
    EXPECT_TRUE(support::file_text(path) == text) << path << " is stale. Run this test with LINTEL_UPDATE=1.";
}

TEST(Loot, IsManyPotionsAndFewGreatSwords) {
    Random random(1);
    std::map<std::string, int> drawn;
    for (int draw = 0; draw < 3000; ++draw) {
        ++drawn[draw_loot(built_in_deck(), random)->id];
    }
    EXPECT_GT(drawn["great_sword"], 0);
    EXPECT_GT(drawn["healing_potion"], 20 * drawn["great_sword"]);
}

TEST(Loot, KeepsToTheKindsAndTheQualityAskedFor) {
    Random random(2);
    const std::vector<std::string> kinds{"weapon"};
    for (int draw = 0; draw < 50; ++draw) {
        EXPECT_THAT(draw_loot(built_in_deck(), random, kinds, 3)->id, testing::AnyOf("miners_maul", "great_sword"));
    }
    EXPECT_EQ(draw_loot(Deck(starter_cards()), random), nullptr);
}

} // namespace
} // namespace lintel::cards
