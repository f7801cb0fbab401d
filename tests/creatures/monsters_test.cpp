#include "creatures/arena.hpp"

namespace lintel::creatures {
namespace {

constexpr Milliseconds a_day = 86'400'000;

TEST(Monsters, SeeChaseAndStrikeOnTheGameClock) {
    Play play = arena("!@...M", monster("orc"));
    play.wait(1);
    EXPECT_EQ(play.mode(), "encounter");
    play.wait(7000);
    EXPECT_EQ(square_of(monster_state(play)), (Square{2, 0}));
    EXPECT_THAT(play.times_of("monster.struck"), ElementsAre(3000, 5000, 7000));
    EXPECT_THAT(play.times_of("battle.started"), ElementsAre(3000));
    EXPECT_EQ(play.mode(), "battle");
    EXPECT_LT(play.hit_points(), 120);
}

TEST(Monsters, AreBetweenSquaresWhileTheyStep) {
    Play play = arena("!@...M", monster("orc"));
    play.wait(500);
    EXPECT_EQ(monster_state(play)["x_mm"], Value(15'000));
    EXPECT_EQ(monster_state(play)["facing"], Value("west"));
}

TEST(Monsters, SeeNeitherFarNorThroughDoorsNorThroughSmoke) {
    const std::string legend = monster("orc") + R"(V = {piece = "vent", gas = "smoke"})";
    for (const char* rows : {"!@......M", "!@+.M", "!@..M ###V."}) {
        Play play = arena(rows, legend);
        play.wait(a_day);
        EXPECT_EQ(play.mode(), "exploring") << rows;
    }
    Play play = arena("!@+.M", legend);
    play.go("E");
    EXPECT_EQ(play.mode(), "encounter");
}

TEST(Monsters, GiveUpAndGoHomeWhenThePartyIsGone) {
    Play play = arena("!..................@...M", monster("orc"));
    ASSERT_EQ(play.go(std::string(17, 'w')), "ok");
    play.wait(a_day);
    EXPECT_EQ(square_of(monster_state(play)), (Square{23, 0}));
    EXPECT_EQ(monster_state(play)["stance"], Value("idle"));
    EXPECT_THAT(play.times_of("encounter.ended"), SizeIs(1));
}

TEST(Monsters, MoveAsTheirKindDoes) {
    const auto ends_at = [](const char* rows, const char* kind) {
        Play play = arena(rows, monster(kind));
        play.wait(5000);
        return square_of(monster_state(play)).x;
    };
    EXPECT_EQ(ends_at("!@.~M", "orc"), 4);
    EXPECT_EQ(ends_at("!@.~M", "crow"), 2);
    EXPECT_EQ(ends_at("!@.:M", "crow"), 4);
    EXPECT_EQ(ends_at("!@~~M", "pike"), 2);
    EXPECT_EQ(ends_at("!@.~M", "pike"), 4);
    EXPECT_EQ(ends_at("!@..M", "post"), 4);
}

TEST(Monsters, SurroundTheParty) {
    Play play = arena("!.... .@.MM .....", monster("orc"));
    play.wait(6000);
    EXPECT_EQ(monster_state(play, 0)["in_reach"], Value(true));
    EXPECT_EQ(monster_state(play, 1)["in_reach"], Value(true));
}

TEST(Monsters, HoldATimedDoorThatTheyStandIn) {
    Play play = arena("######### !...@LT.M #########", monster("orc") + run::timed_legend);
    play.go("eu");
    play.wait(15'000);
    EXPECT_EQ(square_of(monster_state(play)), (Square{6, 1}));
    EXPECT_THAT(play.times_of("door.held"), SizeIs(1));
    EXPECT_THAT(play.times_of("door.closed"), IsEmpty());
    fight(play);
    play.wait(500);
    EXPECT_THAT(play.times_of("door.closed"), SizeIs(1));
}

TEST(Monsters, ThatProgressDependsOnPassNoDoor) {
    for (const auto& [fields, x] : {std::pair{"", 2}, std::pair{R"(id = "m")", 5}, std::pair{R"(carries = "a")", 5}}) {
        Play play = arena("!@.+.M", monster("orc", fields));
        play.go("eEw");
        play.wait(5000);
        EXPECT_EQ(square_of(monster_state(play)).x, x) << fields;
    }
}

TEST(Monsters, NeverBarTheWay) {
    Play play = arena("@M!", monster("post"));
    play.go("ee");
    EXPECT_EQ(play.mode(), "victory");
}

TEST(Monsters, ThatCannotGetAtThePartyLetAnyLengthOfTimePass) {
    Play play = arena("!@~.MM ##~.MM", monster("orc"));
    EXPECT_EQ(play.send("advance_time", R"("n": 1000000, "unit": "day")"), "ok");
    EXPECT_EQ(play.mode(), "encounter");
    EXPECT_EQ(play.hit_points(), 120);
}

TEST(Combat, IsWonForGoldAndDrops) {
    Play play = arena("!M@K", monster("orc") + monster("king", {}, 'K'));
    EXPECT_EQ(play.send("attack", R"("monster_id": "monster-0009")"), "monster.unknown");
    fight(play);
    EXPECT_EQ(play.send("attack"), "monster.none");
    EXPECT_EQ(play.mode(), "exploring");
    const Value state = play.state();
    EXPECT_EQ(state["coins_gp"], Value(5));
    ASSERT_THAT(state["items"].list(), SizeIs(1));
    EXPECT_EQ(state["items"].list()[0]["id"], Value("great_sword"));
}

TEST(Combat, FollowsFromTheSeed) {
    const auto story = [](const char* seed) {
        Play play = arena("!@M", monster("king"), {}, seed);
        fight(play);
        return document::print_json(play.events);
    };
    EXPECT_EQ(story("1"), story("1"));
    EXPECT_NE(story("1"), story("2"));
}

TEST(Combat, CanBeLostAndTheMonsterKeepsItsWounds) {
    Play play = arena("!@.........M", monster("ogre"));
    play.go("eeeeeeeee");
    fight(play);
    EXPECT_EQ(play.mode(), "game_over");
    play.wait(a_day);
    EXPECT_EQ(play.send("revive"), "ok");
    EXPECT_EQ(play.mode(), "exploring");
    EXPECT_LT(monster_state(play)["hit_points"].integer(), 500);
}

TEST(Combat, EveryBlowTellsWhateverTheArmour) {
    Play play = arena("!@M", monster("post"));
    play.send("attack");
    EXPECT_EQ(monster_state(play)["hit_points"], Value(896));
}

TEST(Combat, ABossCannotBeBeatenWithoutItsPart) {
    Play play =
        arena("a@M.G", monster("king", R"(id = "boss", needs = "a")") + R"(G = {piece = "goal", needs = "boss"})");
    EXPECT_EQ(play.send("attack"), "monster.invulnerable");
    play.go("wue");
    fight(play);
    play.go("eee");
    EXPECT_EQ(play.mode(), "victory");
}

TEST(Combat, WeaponsAndArmourWorkByBeingCarried) {
    const auto outcome = [](const char* party) {
        Play play = arena("!@M", monster("king"), party);
        play.send("attack");
        play.wait(6000);
        return std::pair(monster_state(play)["hit_points"].integer(), play.hit_points());
    };
    EXPECT_EQ(outcome(R"(items = ["great_sword"])").first, outcome("").first - 5);
    EXPECT_EQ(outcome(R"(items = ["wardens_plate", "wardens_plate", "wardens_plate", "wardens_plate"])").second,
              120 - 4);
}

TEST(Combat, ACampHealsUnlessItIsDisturbed) {
    Play play = arena("!@^.....M", monster("orc"));
    play.go("e");
    EXPECT_EQ(play.send("camp"), "ok");
    EXPECT_EQ(play.hit_points(), 120);
    play.go("e");
    EXPECT_EQ(play.send("camp"), "command.wrong_mode");
}

TEST(Allies, OneFightsAndOneHeals) {
    Play play = arena("!@^..M", monster("orc"), R"(items = ["tame_hound", "lantern_sprite"])");
    play.go("e");
    EXPECT_EQ(use_item(play, "tame_hound"), "ok");
    EXPECT_EQ(use_item(play, "lantern_sprite"), "ok");
    play.wait(a_day);
    EXPECT_EQ(monster_state(play)["stance"], Value("dead"));
    EXPECT_EQ(play.hit_points(), 120);
    EXPECT_THAT(play.times_of("ally.departed"), SizeIs(2));
    EXPECT_EQ(use_item(play, "tame_hound"), "item.not_carried");
}

TEST(Tally, GivesThreeCardsAndOneEachForNoDeathAndForPar) {
    const auto cards_won = [](bool dies, Milliseconds dawdle) {
        Play play = arena("!@+M", monster("ogre"), R"(par_seconds = 60; rewards = ["a", "b", "c", "d", "e", "f"])");
        if (dies) {
            play.go("E");
            play.wait(30'000);
            play.send("revive");
        }
        play.wait(dawdle);
        play.go("w");
        EXPECT_THAT(play.times_of("game.tallied"), SizeIs(1));
        return play.state()["tally"]["cards"].list().size();
    };
    EXPECT_EQ(cards_won(false, 0), 5U);
    EXPECT_EQ(cards_won(true, 0), 4U);
    EXPECT_EQ(cards_won(false, 60'000), 4U);
}

// Key masters

std::string key_master(std::string_view kind = "orc") {
    return monster(kind, R"(carries = "a", peaceful = true)") + monster("orc", "peaceful = true", 'W');
}

std::int64_t favour(Play& play) {
    return play.state()["god"]["favour"].integer();
}

TEST(KeyMasters, AreSeenToHoldTheirKeyAndDropItWhenKilled) {
    Play play = arena("!A@M", monster("orc", R"(carries = "a")"), R"(god_minds = "both")");
    EXPECT_EQ(monster_state(play)["carries"], Value(List{"a"}));
    EXPECT_EQ(play.send("pay"), "monster.unwilling");
    fight(play);
    EXPECT_EQ(play.hint()["x"], Value(3));
    EXPECT_EQ(play.go("euwWww"), "ok");
    EXPECT_EQ(play.mode(), "victory");
    EXPECT_EQ(favour(play), 0);
}

TEST(KeyMasters, CanBePaid) {
    Play play = arena("!A@M$", key_master() + R"("$" = {piece = "chest", gold = 25})", R"(god_minds = "theft")");
    play.wait(a_day);
    EXPECT_EQ(play.send("pay"), "pay.too_poor");
    play.go("eeu");
    EXPECT_EQ(play.send("pay"), "ok");
    EXPECT_TRUE(has_key(play));
    EXPECT_EQ(play.state()["coins_gp"], Value(5));
    EXPECT_EQ(play.send("pay"), "monster.empty_handed");
    EXPECT_EQ(favour(play), 1);
}

TEST(KeyMasters, KillingOneAngersAGodWhoMindsAndThoseWhoSeeIt) {
    for (const auto& [minds, expected] : {std::pair{"killing", -2}, std::pair{"theft", 0}}) {
        Play play = arena("!A@M~~W+W", key_master(), fmt::format(R"(god_minds = "{}")", minds));
        fight(play);
        EXPECT_EQ(favour(play), expected);
        EXPECT_EQ(monster_state(play, 1)["hostile"], Value(true));
        EXPECT_EQ(monster_state(play, 2)["hostile"], Value(false));
    }
}

TEST(KeyMasters, AThiefGetsTheKeyOrIsCaught) {
    std::set<bool> outcomes;
    for (const char* seed : {"1", "2", "3", "4", "5", "6"}) {
        Play play = arena("!A@M", key_master(), R"(god_minds = "theft")", seed);
        EXPECT_EQ(play.send("steal"), "ok");
        const bool is_caught = monster_state(play)["hostile"].boolean();
        EXPECT_NE(has_key(play), is_caught);
        EXPECT_EQ(play.send("steal"), is_caught ? "monster.wary" : "monster.empty_handed");
        EXPECT_EQ(favour(play), -1);
        outcomes.insert(is_caught);
    }
    EXPECT_THAT(outcomes, SizeIs(2));
}

TEST(KeyMasters, ADartLeavesTheWitnessAwakeAndGasDoesNot) {
    for (const auto& [item, is_seen] : {std::pair{"sleep_dart", true}, std::pair{"sleep_gas", false}}) {
        Play play = arena("!A@M.W", key_master(), fmt::format(R"(items = ["{}"])", item));
        EXPECT_EQ(use_item(play, item), "ok");
        EXPECT_EQ(play.send("steal"), "ok");
        EXPECT_TRUE(has_key(play));
        EXPECT_EQ(monster_state(play, 1)["hostile"], Value(is_seen));
        EXPECT_EQ(monster_state(play)["stance"], Value("asleep"));
        play.wait(a_day);
        EXPECT_EQ(monster_state(play)["stance"], Value("idle"));
        EXPECT_EQ(monster_state(play)["hostile"], Value(false));
    }
}

TEST(KeyMasters, AHostileOneCanBeRobbedInItsSleepButABossNeverSleeps) {
    Play play = arena("K.!A@M", monster("king", {}, 'K') + monster("orc", R"(carries = "a")"),
                      R"(items = ["sleep_dart", "sleep_dart"])");
    play.wait(100);
    EXPECT_EQ(play.send("steal"), "monster.wary");
    EXPECT_EQ(use_item(play, "sleep_dart"), "ok");
    EXPECT_EQ(play.mode(), "exploring");
    EXPECT_EQ(play.send("steal"), "ok");
    play.go("W");
    EXPECT_EQ(use_item(play, "sleep_dart", R"("monster_id": "monster-0001")"), "item.no_effect");
}

TEST(KeyMasters, AKeyThatFallsOverMagmaLandsWhereThePartyCanGetIt) {
    Play play = arena("!A@}}.M ##.###. ##.....", monster("crow", R"(carries = "a")") + R"("}" = {piece = "magma"})");
    play.wait(4000);
    ASSERT_EQ(square_of(monster_state(play)), (Square{3, 0}));
    fight(play);
    EXPECT_EQ(square_of(monster_state(play)), (Square{2, 0}));
    EXPECT_EQ(play.go("uWww"), "ok");
    EXPECT_EQ(play.mode(), "victory");
}

TEST(KeyMasters, NothingChangesHandsOverACliff) {
    std::string sheet = arena_sheet("!A@M", key_master(), "gold = 99");
    sheet.insert(sheet.find("[floor.legend]"), "heights = '0005'\n");
    Play play = start(sheet);
    EXPECT_EQ(play.send("pay"), "monster.out_of_reach");
    EXPECT_EQ(play.send("steal"), "monster.out_of_reach");
}

TEST(KeyMasters, OneThatIsKilledFromTheWrongBankGivesNothingAway) {
    Play play = arena("!A@~.M", monster("crow", R"(carries = "a")"));
    play.wait(4000);
    fight(play);
    EXPECT_EQ(square_of(monster_state(play)), (Square{4, 0}));
    EXPECT_EQ(play.hint()["status"], Value("lost"));
}

} // namespace
} // namespace lintel::creatures
