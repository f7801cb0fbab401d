#include "formats/drafting/draft.hpp"
#include "formats/drawn_map.hpp"
#include "formats/imported.hpp"

namespace lintel::formats::drawn_map {
namespace {

std::string draft_of(const std::string& level) {
    const drafting::Source source{"level.tmx", read_project(level, catalog(), {})};
    return drafting::draft_mapping({&source, 1}, catalog()).text;
}

std::string verdict_by_draft(const std::string& level) {
    try {
        return verdict_of(imported(level, draft_of(level)));
    } catch (const Refusal& refusal) {
        return refusal.diagnostics().front().code;
    }
}

TEST(Draft, KeepsEachLockThatItCanWorkOut) {
    using Habit = std::string (*)(int);
    // Each puts what opens the door at 3 on the square that it is given.
    const std::vector<Habit> habits{
        [](int x) { return object("Key", x, 1) + object("Door", 3, 1); },
        [](int x) { return object("RedKey", x, 1) + object("door_red", 3, 1); },
        [](int x) {
            return object("Item", x, 1, property("type", "Gem")) + object("Door", 3, 1, property("lockedWith", "Gem"));
        },
        [](int x) {
            return object("Key", x, 1, property("colour", "red")) + object("Door", 3, 1, property("key", "red"));
        },
        [](int x) {
            return object("Chest", x, 1, property("contents", "SMALL_KEY")) +
                   object("Door", 3, 1, property("locked", "true", "bool"));
        },
        [](int x) { return object("Key", x, 1) + object("Gate", 3, 1, reference("unlocker", 10 + x)); },
        [](int x) { return object("Button", x, 0, reference("targets", 13)) + object("Gate", 3, 1); },
        [](int x) { return object("Switch", x, 1, property("target", "g")) + object("Door", 3, 1, {}, R"(name="g")"); },
        [](int x) {
            return object("Totem", x, 1, reference("next", 3)) + object("Logic", 3, 0, reference("next", 13)) +
                   object("Door", 3, 1);
        }};
    for (const Habit habit : habits) {
        EXPECT_EQ(verdict_by_draft(corridor(habit(1))), "proven") << draft_of(corridor(habit(1)));
        EXPECT_EQ(verdict_by_draft(corridor(habit(5))), "unfinishable") << draft_of(corridor(habit(5)));
    }
}

TEST(Draft, LeavesOpenWhatMayBeALock) {
    for (const std::string& things :
         {object("LockedDoor", 3, 1), object("Forcefield", 3, 1), object("Door", 3, 1, property("doorType", "BOSS")),
          object("Door", 3, 1, property("price", "5", "int")), object("Door", 3, 1) + object("Lever", 5, 1),
          object("Door", 3, 1) + object("RedKey", 5, 1) + object("BlueKey", 4, 1),
          object("Slime", 3, 1, property("drops", "key")), object("Gate", 3, 1)}) {
        EXPECT_EQ(verdict_by_draft(corridor(things)), "mapping.missing") << draft_of(corridor(things));
    }
}

TEST(Draft, AsksAboutEachSceneThatANamelessObjectStandsFor) {
    const std::string things = object("", 3, 1, property("path", "res://lockblock.tscn")) +
                               object("", 4, 1, property("path", "res://pot.tscn"));
    EXPECT_THAT(draft_of(corridor(things)), HasSubstr(R"("path=res://lockblock.tscn" = "?")"));
}

TEST(Draft, LeavesToTheGameItsNumbersThatRepeat) {
    const std::string first = property("id", "1", "int");
    EXPECT_EQ(verdict_by_draft(corridor(object("Key", 1, 1, first) + object("Door", 3, 1, first))), "proven");
}

TEST(Draft, NeedsOnlyTheAnswersToItsQuestions) {
    const auto answered = [](const std::string& fields) {
        const std::string level = corridor(object("Zone", 3, 1, fields));
        std::string draft = draft_of(level);
        return imported(level, draft.replace(draft.find("= \"?\""), 5, "= 'door'"));
    };
    EXPECT_EQ(verdict_of(answered(property("scene", "cave"))), "proven");
    EXPECT_EQ(verdict_of(answered(property("spends", "small"))), "unfinishable");
    EXPECT_THAT(refusal_of([&] { answered(property("unlock", "red")); }), HasSubstr("Zone.unlock"));
}

TEST(Draft, FindsTheWallsOrAsksForThem) {
    const std::string ends = objects(object("Player", 0, 0) + object("Exit", 2, 0));
    const std::string ground = tiles("Ground", "222");
    EXPECT_EQ(verdict_by_draft(map(3, 1, ground + ends)), "mapping.missing");
    for (const char* layer : {"Collisions", "Walls"}) {
        const std::string layers = fmt::format("{}{}{}", ground, tiles(layer, ".3."), ends);
        EXPECT_EQ(verdict_by_draft(map(3, 1, layers)), "unfinishable") << layer;
    }
    const std::string solid = tile_with(3, property("collides", "true", "bool"));
    EXPECT_EQ(verdict_by_draft(map(3, 1, ground + tiles("World", ".3.") + ends, solid)), "unfinishable");
    EXPECT_EQ(verdict_by_draft(map(3, 1, tiles("Collisions", ".4.") + ground + ends)), "unfinishable");
    EXPECT_EQ(verdict_by_draft(map(3, 1, ground + tiles("Walls", ".4.") + tiles("Grass", "222") + ends)),
              "unfinishable");
    EXPECT_EQ(verdict_by_draft(map(3, 1, ground + tiles("Top", "21.") + ends)), "unfinishable");
    EXPECT_EQ(verdict_by_draft(map(3, 1, ground + tiles("World", ".4.") + tiles("Above", ".3.") + ends, solid)),
              "proven");
    EXPECT_EQ(verdict_by_draft(map(3, 1, tiles("Map", "242") + ends, tile_with(4, property("kind", "wall")))),
              "unfinishable");
}

TEST(Draft, MarksEachGuessAndKeepsANameFromBecomingALine) {
    const std::string level =
        corridor(object("Enemy1", 1, 1) + object("Enemy2", 2, 1) + object("torch&#10;start = 1", 3, 1),
                 tiles("deco&#10;b", "......./......./2......"));
    const std::string draft = draft_of(level);
    EXPECT_THAT(draft, testing::ContainsRegex("\"Enemy\\*\" = \"ignore\" +# guess: its name has \"enemy\""));
    EXPECT_THAT(said(imported(level, draft).diagnostics), HasSubstr("still marked as guessed"));
}

} // namespace
} // namespace lintel::formats::drawn_map
