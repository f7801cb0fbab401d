#include "compile/floor_plan.hpp"
#include "generate/furnish/demands.hpp"
#include "generate/generate.hpp"
#include "support/decks.hpp"
#include "support/trials.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>

namespace lintel::generate {
namespace {

using support::FileTexts;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// A card of plain floor, with `more` fields.
std::string bare_room(std::string_view name, int width, int height, std::string_view more = {}) {
    std::string map;
    for (int row = 0; row < height; ++row) {
        map += std::string(width, '.') + "\n";
    }
    return fmt::format("card = \"room\"\nname = \"{}\"\n{}\nmap = '''\n{}'''\n", name, more, map);
}

std::string bare_boss(std::string_view name, std::string_view more = {}) {
    return fmt::format("card = \"boss\"\nname = \"{}\"\n{}\nmap = '''\n.....\n..!..\n..X..\n.....\n.....\n'''\n"
                       "[legend]\nX = {{ role = \"boss\" }}\n",
                       name, more);
}

constexpr std::string_view with_built_ins = R"(cards = ["builtin:all", "*.toml"])";
constexpr std::string_view with_no_other_rooms = R"(
cards = ["builtin:halls", "builtin:goblin", "builtin:tools", "builtin:themes", "*.toml"]
settings = { puzzles = 0 }
)";

cards::Deck own_deck(std::string_view deck, const std::vector<std::string>& texts) {
    FileTexts files{{"deck.toml", std::string(deck)}};
    for (const std::string& text : texts) {
        files[fmt::format("{}.toml", files.size())] = text;
    }
    return support::deck_from(std::move(files));
}

Generated dealt_from(const cards::Deck& deck, int seed, Table settings = {}) {
    return generate(
        {.seed = std::to_string(seed), .deck = &deck, .settings = std::move(settings), .without = {"story"}},
        support::catalog());
}

/// How many rooms came from each card. Those that came from none count under "".
std::map<std::string, int> rooms_by_card(const model::Dungeon& dungeon) {
    std::map<std::string, int> counts;
    for (const model::Floor& floor : dungeon.floors) {
        const compile::FloorPlan plan(floor, support::catalog());
        for (const compile::FloorPlan::Room& room : plan.rooms()) {
            ++counts[room.content >= 0 && floor.rooms[room.content].card ? floor.rooms[room.content].card->id : ""];
        }
    }
    return counts;
}

std::string refusal_from(const cards::Deck& deck, Table settings = {}) {
    try {
        dealt_from(deck, 1, std::move(settings));
    } catch (const Refusal& refusal) {
        const Diagnostic& reason = refusal.diagnostics().front();
        return fmt::format("{} {}: {} {}", reason.code, reason.file, reason.message, reason.advice);
    }
    return "not refused";
}

TEST(OwnRooms, WithCardsOnlyEveryRoomIsACard) {
    const cards::Deck own =
        own_deck(with_no_other_rooms, {bare_room("Cell", 3, 3), bare_room("Hall", 7, 5), bare_boss("Ogre")});
    for (const cards::Deck* deck : {&own, &cards::built_in_deck()}) {
        for (int seed = 0; seed < support::trials(20); ++seed) {
            const auto counts =
                rooms_by_card(dealt_from(*deck, seed, {{"cards_only", true}, {"hazard_cave", 1}}).dungeon);
            EXPECT_FALSE(counts.contains("")) << seed;
            EXPECT_GE(counts.size(), 3U);
        }
    }
}

TEST(OwnRooms, CardsOnlySaysWhichRoomIsLacking) {
    const Table only{{"cards_only", true}};
    const std::string passage = bare_room("Passage", 3, 3, R"(exits = ["west"])");
    EXPECT_THAT(refusal_from(own_deck(with_no_other_rooms, {passage, bare_boss("Ogre")}), only),
                AllOf(HasSubstr("deck.room_lacking"), HasSubstr("on floor 1"), HasSubstr("can be entered from the")));
    EXPECT_THAT(
        refusal_from(own_deck(with_no_other_rooms, {bare_room("Cell", 3, 3, "limit = 4"), bare_boss("Ogre")}), only),
        HasSubstr("raise a card's `limit`"));
}

TEST(OwnRooms, ARequiredCardIsInEveryDungeonAndALimitedOneNoMoreOften) {
    const cards::Deck deck = own_deck(with_built_ins, {bare_room("Shop", 7, 5, "required = true\nweight = 1"),
                                                       bare_room("Shrine", 3, 3, "required = 3\nlimit = 3"),
                                                       bare_room("Cell", 5, 5, "weight = 10000\nlimit = 2"),
                                                       bare_room("Kiln", 4, 4, "required = true\ntheme = \"fire\""),
                                                       bare_boss("Ogre", "required = true\nweight = 1")});
    for (int seed = 0; seed < support::trials(20); ++seed) {
        std::map<std::string, int> counts = rooms_by_card(dealt_from(deck, seed).dungeon);
        EXPECT_GE(counts["room:shop"], 1);
        EXPECT_GE(counts["room:kiln"], 1);
        EXPECT_EQ(counts["room:shrine"], 3);
        EXPECT_EQ(counts["room:cell"], 2);
        EXPECT_EQ(counts["boss:ogre"], 1);
    }
}

TEST(OwnRooms, RequiredCardsThatNoDungeonCanHoldAreRefusedByName) {
    EXPECT_THAT(refusal_from(own_deck(with_built_ins, {bare_room("Kiln", 4, 4, "required = true\ntheme = \"fire\""),
                                                       bare_room("Rink", 4, 4, "required = true\ntheme = \"ice\"")})),
                AllOf(HasSubstr("2.toml"), HasSubstr("so is 1.toml, and a dungeon has one theme")));
    EXPECT_THAT(refusal_from(own_deck(with_built_ins, {bare_room("Cell", 3, 3, "required = 500")})),
                AllOf(HasSubstr("card.required 1.toml"), HasSubstr("\"Cell\" is required 500 times")));
}

TEST(OwnRooms, ACardThatFitsNoRoomIsNamed) {
    const cards::Deck deck = own_deck(with_built_ins, {bare_room("Nave", 32, 32), bare_room("Cell", 3, 3)});
    const Generated dealt = generate({.seed = "1", .size = Size{30, 30}, .deck = &deck}, support::catalog());
    ASSERT_THAT(support::codes_of(dealt.card_warnings), ElementsAre("card.no_fit"));
    EXPECT_THAT(dealt.card_warnings.front().message, AllOf(HasSubstr("\"Nave\""), HasSubstr("32 x 32")));
}

TEST(OwnRooms, LargeCardsAreDealtAtAnySizeOfFloor) {
    const cards::Deck deck =
        own_deck("cards = [\"builtin:all\", \"*.toml\"]\nwithout = [\"builtin:rooms\"]", {bare_room("Screen", 11, 7)});
    for (int seed = 0; seed < support::trials(12); ++seed) {
        const Size size{40 + 3 * seed, 64 - 2 * seed};
        const Generated dealt = generate(
            {.seed = std::to_string(seed), .size = size, .deck = &deck, .without = {"story"}}, support::catalog());
        EXPECT_GE(rooms_by_card(dealt.dungeon)["room:screen"], 6) << seed;
    }
}

TEST(OwnRooms, ALayoutThatIsLeftOutIsNamed) {
    const cards::Deck deck =
        own_deck(with_built_ins, {"card = \"layout\"\nname = \"Bar\"\nmap = '''\n@.BB\n..BB\n'''"});
    EXPECT_THAT(dealt_from(deck, 1).card_warnings, testing::IsEmpty());
    const Diagnostics warnings = dealt_from(deck, 1, {{"rooms", 12}}).card_warnings;
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_THAT(warnings.front().message, HasSubstr("`rooms` is set"));
}

TEST(OwnRooms, ACardThatTheSettingsRuleOutIsNamed) {
    const cards::Deck deck = own_deck(with_built_ins, {bare_room("Cell", 3, 3)});
    EXPECT_THAT(ruled_out(deck, {}), testing::IsEmpty());
    const Diagnostics warnings = ruled_out(deck, {.room_cards = {0}});
    ASSERT_THAT(support::codes_of(warnings), ElementsAre("card.never_dealt"));
    EXPECT_EQ(warnings.front().file, "1.toml");
}

TEST(OwnRooms, ADeckNeedsASwimmerOnlyForACardThatAsksForOne) {
    const auto lacks = [](std::string_view monsters) {
        return shortfalls(own_deck(with_no_other_rooms, {bare_room("Pool", 3, 3, monsters), bare_boss("Ogre")}), 0);
    };
    EXPECT_THAT(lacks(""), testing::IsEmpty());
    EXPECT_THAT(lacks(R"(monsters = ["flies", "walks"])"), testing::IsEmpty());
    const Diagnostics swimmer = lacks(R"(monsters = ["swims"])");
    ASSERT_EQ(swimmer.size(), 1U);
    EXPECT_THAT(swimmer.front().message, HasSubstr("0 swimming monsters"));
    EXPECT_THAT(swimmer.front().advice, HasSubstr("1.toml"));
}

TEST(OwnRooms, ADeckWhoseOnlyBossNeedsAToolAndAThemeDealsThose) {
    const cards::Deck deck = own_deck(
        with_no_other_rooms, {bare_room("Cell", 3, 3), bare_boss("Mole", "needs = \"shovel\"\ntheme = \"grove\"")});
    for (int seed = 0; seed < support::trials(10); ++seed) {
        EXPECT_EQ(rooms_by_card(dealt_from(deck, seed).dungeon)["boss:mole"], 1);
    }
    EXPECT_THAT(refusal_from(deck, {{"rooms_per_lock", 0}}), HasSubstr("The boss needs a tool"));
}

} // namespace
} // namespace lintel::generate
