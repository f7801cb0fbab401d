#include "creatures/arena.hpp"

namespace lintel::creatures {
namespace {

constexpr const char* cave_legend =
    R"("}" = {piece = "magma"}; F = {piece = "vent", gas = "frost"}; S = {piece = "vent", gas = "smoke"})";

/// The key lies at (8, 2), and no fountain makes the way to it safe. A passage runs behind the rock to the south.
Play cave(char peril, const char* item) {
    std::string rows = "########### #####????## #!A@+???a## ###.#???P## ###.####### ###......## ###########";
    std::ranges::replace(rows, '?', peril == '}' ? '}' : '.');
    std::ranges::replace(rows, 'P', peril);
    return arena(rows, cave_legend, fmt::format(R"(items = ["{}"])", item));
}

constexpr const char* at_the_key = R"("x": 8, "y": 2)";

void expect_to_win(Play& play, const char* way) {
    EXPECT_TRUE(has_key(play));
    EXPECT_EQ(play.hint()["status"], Value("winnable"));
    EXPECT_EQ(play.go(way), "ok");
    EXPECT_EQ(play.mode(), "victory");
    EXPECT_NO_THROW(play.game.replay(compile_with_cards));
}

TEST(HazardCaves, ABlinkGoesToTheKeyAndBack) {
    for (const char peril : {'}', 'F'}) {
        Play play = cave(peril, "blink");
        EXPECT_EQ(use_item(play, "blink", at_the_key), "item.out_of_sight");
        play.go("E");
        EXPECT_EQ(use_item(play, "blink", at_the_key), "ok");
        play.go("u");
        EXPECT_EQ(use_item(play, "blink", R"("x": 3, "y": 2)"), "item.recharging");
        EXPECT_EQ(use_item(play, "blink"), "ok");
        expect_to_win(play, "Www");
    }
}

TEST(HazardCaves, TelekinesisFetchesAKeyInSight) {
    Play play = cave('}', "telekinesis");
    play.go("E");
    EXPECT_EQ(use_item(play, "telekinesis", R"("x": 7, "y": 2)"), "item.no_effect");
    EXPECT_EQ(use_item(play, "telekinesis", at_the_key), "ok");
    EXPECT_EQ(play.hit_points(), 120);
    expect_to_win(play, "Www");
}

TEST(HazardCaves, SmokeHidesTheKeyFromSpells) {
    for (const char* spell : {"blink", "telekinesis"}) {
        Play play = cave('S', spell);
        play.go("Ee");
        EXPECT_EQ(use_item(play, spell, at_the_key), "item.out_of_sight");
    }
}

TEST(HazardCaves, APotionLendsThePowerForATime) {
    for (const auto& [peril, potion] :
         {std::pair{'S', "potion_of_apnea"}, std::pair{'F', "potion_of_warmth"}, std::pair{'}', "potion_of_flight"}}) {
        Play play = cave(peril, potion);
        EXPECT_EQ(use_item(play, potion), "ok");
        play.go("Eeeee");
        play.wait(30'000);
        play.go("euw");
        EXPECT_EQ(play.hit_points(), 120);
        Play lingering(run::Game::load(play.game.save(), compile_with_cards, all_extensions()));
        lingering.wait(40'000);
        EXPECT_LT(lingering.hit_points(), 120) << potion;
        expect_to_win(play, "wwwwWww");
    }
}

/// Here the key lies against the rock, at (8, 3).
Play backed_cave(const char* item) {
    return arena("########### #####}}}}## #!A@+}}}}## ###.#}}}a## ###.####### ###......## ###########", cave_legend,
                 fmt::format(R"(items = ["{}"])", item));
}

TEST(HazardCaves, PhasingGoesThroughTheRockBehind) {
    Play play = backed_cave("phase_rock");
    EXPECT_EQ(play.go("ssseeeeen"), "move.blocked");
    EXPECT_EQ(use_item(play, "phase_rock"), "ok");
    EXPECT_EQ(play.go("nnus"), "ok");
    expect_to_win(play, "swwwwwnnnWww");
}

TEST(HazardCaves, APartyThatIsStillInTheRockIsCastBack) {
    Play play = backed_cave("phase_rock");
    use_item(play, "phase_rock");
    play.go("n");
    play.wait(20'000);
    EXPECT_EQ(play.at(), (Place{1, {3, 2}}));
    EXPECT_LT(play.hit_points(), 120);
}

TEST(HazardCaves, DugRockCountsInHintsAndSaves) {
    for (const char* item : {"wand_of_digging", "scroll_of_vaporizing"}) {
        Play play = backed_cave(item);
        play.go("ssseeeee");
        EXPECT_EQ(play.hint()["status"], Value("lost"));
        EXPECT_EQ(use_item(play, item, R"("direction": "north")"), "ok");
        Play resumed(run::Game::load(play.game.save(), compile_with_cards, all_extensions()));
        EXPECT_EQ(resumed.hint()["status"], Value("winnable"));
        EXPECT_TRUE(guide::solve(resumed.game).won);
        EXPECT_EQ(resumed.hit_points(), 120);
    }
}

TEST(Items, AWandHasChargesAndLeavesTheOutermostRock) {
    Play play = arena("####### ####### ###@!## ####### #######", "", R"(items = ["wand_of_digging"])");
    for (const char letter : {'n', 's', 'w'}) {
        EXPECT_EQ(play.toward("use_item", letter, R"("item_id": "wand_of_digging")"), "ok");
        EXPECT_EQ(play.toward("use_item", letter, R"("item_id": "wand_of_digging")"),
                  letter == 'w' ? "item.not_carried" : "item.no_effect");
    }
    EXPECT_EQ(play.go("nn"), "move.blocked");
}

/// Drinks or casts the item, and lets all but `left` of its time go by.
Play nearly_spent(const std::string& rows, const std::string& item, const char* way, Milliseconds left) {
    Play play = arena(rows, R"(M = {piece = "magma"})", fmt::format(R"(items = ["{}"])", item));
    use_item(play, item);
    play.go(way);
    const Value state = play.state();
    play.wait(state["effects"].list().at(0)["ends_at_ms"].integer() - state["time_ms"].integer() - left);
    return play;
}

TEST(Items, AHintCountsOnALoanOnlyIfItLastsTheWay) {
    for (const auto& [rows, item] : {std::pair{"@~~~~!", "potion_of_flight"}, std::pair{"@MMMM!", "potion_of_flight"},
                                     std::pair{"@####!", "phase_rock"}}) {
        Play play = nearly_spent(rows, item, "", 2000);
        EXPECT_EQ(play.hint()["status"], Value("winnable")) << rows;
        EXPECT_TRUE(guide::solve(play.game).won) << rows;
        EXPECT_EQ(play.hit_points(), 120) << rows;
        EXPECT_EQ(nearly_spent(rows, item, "", 1000).hint()["status"], Value("lost")) << rows;
    }
}

TEST(Items, AHintKnowsWhereALoanThatRunsOutLeavesTheParty) {
    const auto status_midway = [](const std::string& rows) {
        return nearly_spent(rows, "potion_of_flight", "ee", 100).hint()["status"].text();
    };
    EXPECT_EQ(status_midway("@~~~~!"), "lost");
    EXPECT_EQ(status_midway("!@~~~~"), "winnable");
    EXPECT_EQ(status_midway("@MMMM!"), "winnable");
}

TEST(Items, FlightThatEndsOverDeepWaterDoesNotStrandTheParty) {
    Play play = arena("!@~~~", "", R"(items = ["potion_of_flight"])");
    use_item(play, "potion_of_flight");
    EXPECT_EQ(play.go("eee"), "ok");
    play.wait(60'000);
    EXPECT_EQ(play.at(), (Place{1, {1, 0}}));
}

TEST(Items, AChestsPotionHealsWhoeverNeedsItMost) {
    Play play = arena("!@C^", R"(C = {piece = "chest", id = "c", items = ["healing_potion"]})");
    play.go("eu");
    EXPECT_EQ(use_item(play, "healing_potion"), "item.no_effect");
    play.go("e");
    EXPECT_EQ(use_item(play, "healing_potion"), "ok");
    EXPECT_EQ(play.hit_points(), 120);
    EXPECT_EQ(use_item(play, "healing_potion"), "item.not_carried");
}

TEST(Items, ABlastStrikesFromAfar) {
    Play play = arena("!@~~~~M", monster("orc"), R"(items = ["scroll_of_thunder"])");
    EXPECT_EQ(use_item(play, "scroll_of_thunder"), "ok");
    EXPECT_EQ(monster_state(play)["stance"], Value("dead"));
}

TEST(Items, OneThatCouldDoNothingIsRefused) {
    for (const char* fields : {R"(kind = "potion")", R"(kind = "weapon", effect = "heal")",
                               R"(kind = "wand", effect = "power")", R"(kind = "ally", effect = "dig")"}) {
        EXPECT_FALSE(
            support::compiled_from(fmt::format("item = [{{id = \"x\", {}}}]\n{}", fields, floor_text("@!"))).rules)
            << fields;
    }
}

} // namespace
} // namespace lintel::creatures
