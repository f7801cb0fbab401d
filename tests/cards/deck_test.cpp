#include "cards/collection.hpp"
#include "cards/definitions.hpp"
#include "cards/party.hpp"
#include "pieces/creatures/built_in.hpp"
#include "support/decks.hpp"
#include "support/sheets.hpp"

#include <gmock/gmock.h>

namespace lintel::cards {
namespace {

using support::deck_from;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string seed_card(const std::string& name) {
    return "card = \"seed\"\nname = \"" + name + "\"\n";
}

std::vector<std::string> ids_in(const Deck& deck) {
    std::vector<std::string> ids;
    ids.reserve(deck.cards.size());
    for (const auto& card : deck.cards) {
        ids.push_back(card->id);
    }
    return ids;
}

Diagnostics deck_faults(support::FileTexts files) {
    Diagnostics diagnostics;
    read_deck("deck.toml", files_in_memory(std::move(files)), diagnostics);
    return diagnostics;
}

template <typename Work>
Diagnostic refusal_of(Work work) {
    try {
        work();
    } catch (const Refusal& refusal) {
        return refusal.diagnostics().front();
    }
    return {.code = "none"};
}

TEST(Patterns, MatchNames) {
    EXPECT_TRUE(matches("*.toml", "ford.toml"));
    EXPECT_TRUE(matches("f?rd*", "förd"));
    EXPECT_TRUE(matches("*a*ab", "aaab"));
    EXPECT_FALSE(matches("*.toml", "ford.toml~"));
    EXPECT_FALSE(matches("a?", "a"));
}

TEST(Patterns, StartFromTheDecksFolderWhateverItIsCalled) {
    const Files files = files_in_memory(
        {{"a*/x.toml", ""}, {"a*/b/y.toml", ""}, {"a*/b/c/z.toml", ""}, {"a*/.git/h.toml", ""}, {"ab/w.toml", ""}});
    EXPECT_THAT(expand("a*/deck.toml", "*.toml", files), ElementsAre("a*/x.toml"));
    EXPECT_THAT(expand("a*/deck.toml", "*/*.toml", files), ElementsAre("a*/b/y.toml"));
    EXPECT_THAT(expand("a*/deck.toml", "**/*.toml", files), ElementsAre("a*/b/c/z.toml", "a*/b/y.toml", "a*/x.toml"));
    EXPECT_THAT(expand("a*/deck.toml", "./../ab/w.toml", files), ElementsAre("ab/w.toml"));
}

TEST(Patterns, GiveUpOnFoldersWithoutEnd) {
    const Files endless{{}, [](const std::string& folder) {
                            return folder.size() < 40 ? std::vector<std::string>{"a/", "b/"}
                                                      : std::vector<std::string>{};
                        }};
    EXPECT_EQ(refusal_of([&] { expand("deck.toml", "**", endless); }).code, "limit.folders");
}

TEST(Decks, ListFilesPatternsFoldersAndBuiltInCards) {
    const Deck deck =
        deck_from({{"deck.toml", R"(cards = ["*.toml", "more", "a.toml", "builtin:Goblin", "builtin:tools"]
                                                  without = ["more/c*", "builtin:s*"])"},
                   {"a.toml", seed_card("A")},
                   {"more/deep/b.toml", seed_card("B")},
                   {"more/c.toml", "not even TOML"}});
    EXPECT_THAT(ids_in(deck), ElementsAre("a", "b", "goblin", "grapple"));
}

TEST(Decks, AreTheSameWhateverTheOrderAndNamesOfTheirFiles) {
    const Deck one = deck_from({{"deck.toml", R"(cards = ["1.toml", "2.toml", "builtin:eel"])"},
                                {"1.toml", seed_card("A")},
                                {"2.toml", seed_card("B")}});
    const Deck other = deck_from({{"deck.toml", R"(cards = ["builtin:eel", "y.toml", "x.toml"])"},
                                  {"y.toml", seed_card("A")},
                                  {"x.toml", seed_card("B")}});
    EXPECT_EQ(ids_in(one), ids_in(other));
    EXPECT_EQ(one.fingerprint, other.fingerprint);
    EXPECT_NE(one.fingerprint, deck_from({{"deck.toml", R"(cards = ["builtin:eel"])"}}).fingerprint);
}

TEST(Decks, AUsersCardReplacesTheBuiltInOneOfItsName) {
    const Deck deck = deck_from(
        {{"deck.toml", R"(cards = ["builtin:all", "g.toml"])"}, {"g.toml", "card = \"monster\"\nname = \"goblin\"\n"}});
    EXPECT_EQ(deck.cards.size(), built_in_deck().cards.size());
    EXPECT_EQ(find(deck.monsters, "Goblin")->file, "g.toml");
}

TEST(Decks, EveryFaultIsReportedInItsOwnFile) {
    const Diagnostics faults = deck_faults({{"deck.toml", "cards = [\n\"builtin:mooth\",\n\"gone.toml\",\n\"*.toml\"]"},
                                            {"a.toml", seed_card("Twin")},
                                            {"b.toml", seed_card("twin")},
                                            {"c.toml", "\n\ncard = "}});
    std::vector<std::string> origins;
    for (const Diagnostic& fault : faults) {
        origins.push_back(fault.file + ":" + std::to_string(fault.source.line));
    }
    ASSERT_THAT(origins, ElementsAre("deck.toml:2", "deck.toml:3", "c.toml:3", "b.toml:2"));
    EXPECT_THAT(faults[0].advice, HasSubstr("moth"));
    EXPECT_THAT(faults[3].message, HasSubstr("a.toml"));
}

TEST(Decks, OneThatCannotBeReadIsRefusedByName) {
    EXPECT_EQ(refusal_of([] { deck_faults({}); }).file, "deck.toml");
    EXPECT_EQ(refusal_of([] { deck_faults({{"deck.toml", "format = 2"}}); }).code, "file.newer_format");
    EXPECT_EQ(refusal_of([] { deck_faults({{"deck.toml", seed_card("A")}}); }).code, "deck.not_a_deck");
}

TEST(Decks, BoundCardsDoNotCountTowardMinimums) {
    Pile<Card> cards = built_in_deck().cards;
    int general = 0;
    std::erase_if(cards, [&](const auto& card) {
        return card->kind == Kind::puzzle && !static_cast<const PuzzleCard&>(*card).is_bound() && ++general > 12;
    });
    const Diagnostics lacks = shortfalls(Deck(cards), 10);
    ASSERT_EQ(lacks.size(), 1U);
    EXPECT_THAT(lacks.front().message, HasSubstr("12 general puzzles; 15 are needed"));
    EXPECT_THAT(lacks.front().advice, HasSubstr("puzzles = 8"));
    EXPECT_THAT(shortfalls(Deck(cards), 8), IsEmpty());
    EXPECT_THAT(shortfalls(Deck(cards), 9), testing::SizeIs(1));
}

TEST(Decks, ANewOneIsLegalAndHasARoomOfItsOwn) {
    const Deck deck = deck_from(new_deck("Quote \" and all"));
    EXPECT_EQ(deck.name, "Quote \" and all");
    EXPECT_FALSE(find(deck.rooms, "Ford")->built_in);
    EXPECT_THAT(shortfalls(deck, 10), IsEmpty());
}

TEST(Fixtures, TheDeckOfFormatOneOpens) {
    const Deck deck = deck_from(support::fixture_deck_files());
    EXPECT_EQ(deck.seeds.front()->seed, "1907");
    EXPECT_EQ(deck.layouts.front()->rows.size(), 6U);
    EXPECT_EQ(deck.themes.front()->liquid.piece, "acid");
    EXPECT_EQ(find(deck.rooms, "Paymaster's Office")->variants.size(), 2U);
    EXPECT_EQ(find(deck.monsters, "Pit Pony")->creature.forms.size(), 2U);
    EXPECT_THAT(shortfalls(deck, 6), IsEmpty());
}

Collection fixture_collection() {
    return read_collection(support::file_text("tests/fixtures/collection-1.toml"));
}

TEST(Fixtures, TheCollectionOfFormatOneOpensAndIsWrittenAsItWas) {
    EXPECT_EQ(write_collection(fixture_collection()), support::file_text("tests/fixtures/collection-1.toml"));
    for (const Collection::Holding& holding : fixture_collection().holdings) {
        EXPECT_NE(holding.card(), nullptr) << holding.reference;
    }
}

TEST(Collections, HaveEachGamesRewardsOnce) {
    Collection collection = fixture_collection();
    const std::vector<std::string> rewards{"builtin:moth", "builtin:eel"};
    EXPECT_TRUE(collection.claim("game", rewards, {}));
    collection = read_collection(write_collection(collection));
    EXPECT_FALSE(collection.claim("game", rewards, {}));
    ASSERT_EQ(collection.holdings.size(), 5U);
    EXPECT_EQ(collection.holdings[3].reference, "builtin:moth");
    EXPECT_EQ(collection.holdings[3].count, 2);
}

TEST(Collections, DoNotCountARewardThatNamesNoCard) {
    Collection collection;
    collection.claim("game", std::vector<std::string>{"builtin:moth", "builtin:mothh", "room:unstaked"}, {});
    ASSERT_EQ(collection.holdings.size(), 1U);
    EXPECT_EQ(collection.holdings.front().reference, "builtin:moth");
}

TEST(Collections, KeepAUsersCardAfterItsDeckIsGone) {
    const std::string text = "card = \"monster\"\nname = \"Mine\"\ndescription = '''It's \"odd\"'''\n";
    model::Dungeon dungeon;
    Random random;
    const List rewards =
        stake_rewards(deck_from({{"deck.toml", "cards = \"m.toml\""}, {"m.toml", text}}), random, dungeon.generated);
    ASSERT_THAT(rewards, ElementsAre(Value("monster:mine")));
    Collection collection;
    collection.claim("game", std::vector{rewards.front().text()}, dungeon);
    const Deck deck = deck_from(new_deck("Won", read_collection(write_collection(collection))));
    EXPECT_EQ(find(deck.monsters, "Mine")->text, text);
    EXPECT_THAT(shortfalls(deck, 10), IsEmpty());
}

TEST(Collections, KeepCardsThatThisVersionDoesNotKnow) {
    const Collection collection = read_collection("[[holding]]\ncard = \"builtin:from_the_future\"\n");
    EXPECT_EQ(collection.holdings.front().card(), nullptr);
    EXPECT_THAT(write_collection(collection), HasSubstr("from_the_future"));
}

TEST(Collections, AnythingNotUnderstoodIsRefused) {
    EXPECT_EQ(refusal_of([] { read_collection("format = 2"); }).code, "file.newer_format");
    EXPECT_EQ(refusal_of([] { read_collection("cards = []"); }).code, "field.unknown");
    EXPECT_EQ(refusal_of([] { read_collection("[[holding]]\ncard = \"a\"\ncount = 0"); }).source.line, 3);
}

const Table& party_in(const model::Dungeon& dungeon) {
    return support::find_definition(dungeon, "party", "")->fields;
}

TEST(Parties, AFileOfFormatOneAddsToWhatTheDungeonGives) {
    model::Dungeon dungeon = support::dungeon_from("[[party]]\ngold = 2\nitems = [\"blink\"]\n[[floor]]\nmap = \"@!\"");
    bring_party(dungeon, support::file_text("tests/fixtures/party-1.toml"));
    EXPECT_EQ(party_in(dungeon)["gold"], Value(42));
    EXPECT_EQ(party_in(dungeon)["items"].list().size(), 5U);
    EXPECT_THAT(pieces::undefined_monsters(dungeon), IsEmpty());
    EXPECT_THAT(pieces::undefined_items(dungeon), IsEmpty());
    EXPECT_THAT(compile::compile(dungeon, support::catalog()).diagnostics, IsEmpty());
}

TEST(Parties, ACollectionBringsItsPlayerCardsAsItsPartyFileDoes) {
    for (const std::string& file : {write_collection(fixture_collection()), write_party(fixture_collection())}) {
        model::Dungeon dungeon = support::dungeon_from("@!");
        bring_party(dungeon, file);
        EXPECT_EQ(party_in(dungeon)["items"],
                  Value(List{"boar_spear", "healing_potion", "healing_potion", "smelling_salts"}));
        EXPECT_EQ(support::find_definition(dungeon, "item", "smelling_salts")->fields["amount"], Value(8));
    }
}

TEST(Parties, AFaultIsRefusedAndChangesNothing) {
    model::Dungeon dungeon = support::dungeon_from("@!");
    EXPECT_THAT(refusal_of([&] { bring_party(dungeon, "items = [\"great_swrd\"]"); }).advice, HasSubstr("great_sword"));
    EXPECT_EQ(refusal_of([&] { bring_party(dungeon, "[[item]]\nid = \"a\"\nkind = \"hat\""); }).source.line, 3);
    EXPECT_THAT(dungeon.definitions, IsEmpty());
}

} // namespace
} // namespace lintel::cards
