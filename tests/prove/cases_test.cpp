#include "prove/prove.hpp"
#include "support/sheets.hpp"

#include <gmock/gmock.h>

#include <filesystem>

namespace lintel::prove {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> texts_of(const std::vector<Step>& steps) {
    std::vector<std::string> texts;
    texts.reserve(steps.size());
    for (const Step& step : steps) {
        texts.push_back(step.text);
    }
    return texts;
}

/// The words of a case's "expect:" line: a verdict, and then codes that must or, after "!", must not be reported.
void expect_as_stated(const std::string& sheet) {
    const std::size_t line = sheet.find("expect:") + 7;
    std::istringstream words(sheet.substr(line, sheet.find('\n', line) - line));
    const compile::Compiled compiled = support::compiled_from(sheet);
    const Proof proof = compiled.rules ? prove(*compiled.rules) : Proof{};
    Diagnostics diagnostics = compiled.diagnostics;
    diagnostics.insert(diagnostics.end(), proof.diagnostics.begin(), proof.diagnostics.end());

    std::string word;
    words >> word;
    EXPECT_EQ(compiled.rules ? name_of(proof.verdict) : "invalid", word);
    while (words >> word) {
        if (word == "clean") {
            EXPECT_THAT(diagnostics, testing::Each(testing::Field(&Diagnostic::severity, Severity::note)));
        } else if (word.starts_with("flag:")) {
            EXPECT_THAT(tags_of(proof.assumes), Contains(word));
        } else if (word.starts_with("!")) {
            EXPECT_THAT(support::codes_of(diagnostics), testing::Not(Contains(word.substr(1))));
        } else {
            EXPECT_THAT(support::codes_of(diagnostics), Contains(word));
        }
    }
}

TEST(Pillars, BarTheWayButAPartyThatIsPutOnOneCanStepOff) {
    const compile::Compiled compiled = support::compiled_from(R"([[floor]]
map = "@.00.!"
legend = { 0 = { piece = "fixture" } }
)");
    const auto verdict_from = [&](int x) {
        return prove(*compiled.rules,
                     {.from = Situation{{1, {x, 0}}, rules::initial_values(compiled.rules->variables)}})
            .verdict;
    };
    EXPECT_EQ(verdict_from(1), Verdict::unfinishable);
    EXPECT_EQ(verdict_from(2), Verdict::unfinishable);
    EXPECT_EQ(verdict_from(3), Verdict::proven);
}

TEST(Cases, GetTheVerdictsAndCodesThatTheyState) {
    int count = 0;
    for (const char* folder : {"tests/cases/proof", "tests/cases/rules"}) {
        for (const auto& file : std::filesystem::directory_iterator(folder)) {
            SCOPED_TRACE(file.path().string());
            expect_as_stated(support::file_text(file.path().string()));
            ++count;
        }
    }
    EXPECT_GT(count, 60);
}

TEST(Walkthrough, LeavesOutAllThatTheWinDoesNotNeed) {
    const Proof proof = prove(support::rules_from("%=.b@a%.A=!\n####B######\n####.######"));
    EXPECT_THAT(texts_of(proof.walkthrough),
                testing::UnorderedElementsAre("Take the key a.", "Take the small key.", "Open the door with the key a.",
                                              "Spend a small key on the door.", "Step on the goal."));
}

TEST(Walkthrough, SetsNoSwitchBackToTakeAKeyOrToSpendIt) {
    const rules::Rules rules = support::rules_from(R"(state.crystal = ["red", "blue"]
[[floor]]
map = '''
!=.@cBL
##k####
'''
legend.c = { piece = "control", does = "cycle crystal" }
legend.B = { piece = "door", open_while = "crystal == blue" }
legend.L = { piece = "lever", id = "l" }
legend.k = { piece = "small_key", needs = "l" })");
    EXPECT_THAT(texts_of(prove(rules).walkthrough),
                ElementsAre("Use the control: the crystal is now blue.", "Throw the lever l.", "Take the small key.",
                            "Spend a small key on the door.", "Step on the goal."));
}

TEST(Walkthrough, ListsTheSecretDoorsThatItUsesAndNoOthers) {
    EXPECT_THAT(tags_of(prove(support::rules_from(".?@?!")).assumes), ElementsAre("secret_door:1:3,0"));
}

TEST(Walkthrough, GoesToATimedDoorAndItsLeverOnlyWhenItIsTime) {
    const Proof proof = prove(support::rules_from(R"([[floor]]
map = "!Ab...@L.TB.a"
legend.L = { piece = "lever", id = "winch" }
legend.T = { piece = "door", opened_by = "winch", closes_after = 7 })"));
    EXPECT_THAT(texts_of(proof.walkthrough),
                ElementsAre("Take the key b.", "Throw the lever winch.", HasSubstr("within 7 seconds"),
                            "Open the door with the key b.", "Take the key a.", HasSubstr("from its far side"),
                            "Open the door with the key a.", "Step on the goal."));
}

TEST(Counterexample, EndsWithTheStepThatLosesAndPointsAtIt) {
    const Proof proof = prove(support::rules_from(".=a@%A=!"));
    EXPECT_THAT(texts_of(proof.counterexample), ElementsAre("Take the small key.", "Spend a small key on the door."));
    EXPECT_EQ(proof.diagnostics.at(0).place, (Place{1, {1, 0}}));
    EXPECT_THAT(proof.diagnostics.at(0).message, HasSubstr("(6, 0) needs a small key"));
}

TEST(Counterexample, WedgesATimedDoorBeforeItCountsOnThat) {
    const Proof proof = prove(support::rules_from(support::file_text("tests/cases/proof/wedged_from_far_side.toml")));
    EXPECT_THAT(texts_of(proof.counterexample), Contains(HasSubstr("from its far side, and wedge it")));
}

TEST(Unfinishable, SaysWhereProgressStopsAndWhatIsMissing) {
    const Proof proof = prove(support::rules_from("@.~.!"));
    EXPECT_EQ(proof.diagnostics.at(0).place, (Place{1, {2, 0}}));
    EXPECT_THAT(proof.diagnostics.at(0).message, HasSubstr("swim"));
}

std::string finding_in(const std::string& map, const std::string& rest) {
    return prove(support::rules_from("[[floor]]\nmap = '" + map + "'\n" + rest)).diagnostics.at(0).message;
}

TEST(Unfinishable, NamesGroundThatNoMoveLeadsOver) {
    EXPECT_THAT(finding_in("!.o.@", "legend.o = { piece = 'one_way', toward = 'east' }"),
                HasSubstr("the one-way ground at floor 1 (2, 0) leads only east."));
    EXPECT_THAT(finding_in("@.o.!", "legend.o = { piece = 'ground', name = 'pit' }"),
                HasSubstr("the pit at floor 1 (2, 0) cannot be crossed."));
    EXPECT_THAT(finding_in("@.oo.!", "legend.o = { piece = 'ground', name = 'pit', leapt_with = { flight = 1 } }"),
                HasSubstr("the pit at floor 1 (2, 0) cannot be leapt."));
}

TEST(Counterexample, SaysWhatKeepsThePartyFromGoingBack) {
    EXPECT_THAT(finding_in("!.@o.", "legend.o = { piece = 'one_way', toward = 'east' }"),
                HasSubstr("Step east onto the one-way ground."));
    EXPECT_THAT(finding_in("!.@c#~", "legend.c = { piece = 'chute', to = [1, 5, 0] }"),
                HasSubstr("the party lands on ground that kills it."));
    const auto finding_of = [](const std::string& name) {
        const std::string sheet = support::file_text("tests/cases/mechanisms/" + name + ".toml");
        return prove(support::rules_from(sheet)).diagnostics.at(0).message;
    };
    EXPECT_THAT(finding_of("arena_needs_bow"), HasSubstr("Step east into room 1, which seals behind you."));
    EXPECT_THAT(finding_of("relock_on_return"), HasSubstr("the way out of room"));
    EXPECT_THAT(finding_of("keg_pushed_away"), testing::Not(HasSubstr("the push from")));
    EXPECT_THAT(finding_of("eye_wastes_arrow"), HasSubstr("waits until you have at least 1 arrow;"));
}

TEST(GraphSheet, CallsEachAreaByItsNameOrItsId) {
    const Proof proof = prove(support::rules_from(R"(
area = [{ id = "landing_site", things = ["start"] }, { id = "a2", name = "Lower Norfair", things = ["goal"] },
        { id = "old_well" }, { id = "attic" }]
passage = [{ from = "landing_site", to = "a2" }, { from = "landing_site", to = "old_well", one_way = true }]
)"));
    EXPECT_THAT(texts_of(proof.walkthrough), ElementsAre("Go to Lower Norfair. It is the goal."));
    EXPECT_THAT(texts_of(proof.counterexample), ElementsAre("Go to old well."));
    EXPECT_EQ(proof.diagnostics.back().message, "No play reaches attic.");
}

TEST(Unfinishable, SaysWhatShutsTheWayBetweenAKeyAndItsDoor) {
    const Proof proof = prove(support::rules_from(R"([[floor]]
map = '''
#########
#X.@.U.%#
##R####J#
#.....=.#
#######!#
'''
[floor.legend]
X = { piece = "lever", id = "c" }
U = { piece = "door", opened_by = "c" }
R = { piece = "door", shut_by = "c" }
J = { piece = "door", opens_from = "south" })"));
    EXPECT_EQ(
        proof.diagnostics.at(0).message,
        "The party cannot reach a goal: the door at floor 1 (7, 2) does not open from this side; the lever c shuts "
        "the door at floor 1 (2, 2), so a small key cannot be brought to the door at floor 1 (6, 3).");
}

TEST(Unfinishable, NamesWhatBarsTheGoalAndNoPoolOrValveThatDoesNot) {
    const Proof proof = prove(support::rules_from(R"([state]
water = ["high", "low"]

[[floor]]
map = '''
##~#########
#@...H.D.=!#
#V#L########
###l########
'''
[floor.legend]
V = { piece = "control", does = "cycle water" }
H = { piece = "door", open_while = "water == high" }
L = { piece = "door", open_while = "water == low" }
D = { piece = "door", opened_by = "l" }
l = { piece = "lever", id = "l" })"));
    EXPECT_EQ(proof.diagnostics.at(0).message,
              "The party cannot reach a goal: the door at floor 1 (9, 1) needs a small key.");
}

constexpr std::string_view smoky_room = R"([[floor]]
map = '''
#!@,..V#
####v..#
########
#.######
'''
legend.v = { piece = "vent", gas = "smoke" }
)";

TEST(Smoke, ThatOneBreathCrossesIsExamined) {
    const Proof proof =
        prove(support::rules_from(std::string(smoky_room) + "legend.V = { piece = 'chute', to = [1, 1, 3] }"));
    EXPECT_EQ(proof.verdict, Verdict::softlock);
    EXPECT_THAT(texts_of(proof.counterexample), ElementsAre(HasSubstr("Hold your breath"), HasSubstr("chute")));
}

TEST(Smoke, ThatThePartyWentThroughMayBeCountedOnToReturn) {
    EXPECT_EQ(prove(support::rules_from(std::string(smoky_room) + "legend.V = { piece = 'chest' }")).verdict,
              Verdict::proven);
}

TEST(Smoke, IsOnNoWayToAWin) {
    std::string sheet = std::string(smoky_room) + "legend.V = { piece = 'goal' }";
    sheet[sheet.find('!')] = '.';
    EXPECT_EQ(prove(support::rules_from(sheet)).verdict, Verdict::unfinishable);
}

TEST(TimedWalk, TakesTheTimeOfDoorsThatSwingShut) {
    const auto verdict_with = [](const std::string& swings) {
        return prove(support::rules_from(R"([[floor]]
map = "@Lssssss.T!"
legend.L = { piece = "lever", id = "l" }
legend.T = { piece = "door", opened_by = "l", closes_after = 8 }
legend.s = { piece = "door", swings_shut = )" +
                                         swings + " }"))
            .verdict;
    };
    EXPECT_EQ(verdict_with("false"), Verdict::proven);
    EXPECT_EQ(verdict_with("true"), Verdict::unfinishable);
}

TEST(Undecided, NamesWhatMadeItHardAndWhere) {
    const Proof proof =
        prove(support::rules_from(support::file_text("tests/cases/families/arenas-100.toml")), {.budget = 50});
    EXPECT_THAT(proof.diagnostics.at(0).message, HasSubstr("steps that may not be undone, at floor 1 (2, 4)"));
    EXPECT_EQ(proof.diagnostics.at(0).place, (Place{1, {2, 4}}));
}

TEST(Budget, ThatRunsOutIsUndecidedAndClaimsNothing) {
    const Proof proof = prove(support::rules_from("%=.@%.=!"), {.budget = 0});
    EXPECT_EQ(proof.verdict, Verdict::undecided);
    EXPECT_THAT(support::codes_of(proof.diagnostics), ElementsAre("proof.undecided"));
    EXPECT_TRUE(proof.walkthrough.empty());
}

TEST(Room, IsUnreachableIfTheUnlockingOfItsDoorWins) {
    rules::Rules rules = support::rules_from("[[floor]]\nmap = '''\n@%#..\n..=.!\n'''");
    rules.wins_when = rules::Condition::is_set(rules.gates[rules::GateId{0}].unlocked);
    EXPECT_EQ(std::ranges::count(prove(rules).diagnostics, "room.unreachable", &Diagnostic::code), 1);
}

TEST(Room, IsUnreachableIfTheUnlockingOfItsDoorMakesAWinOfTheSquareBeforeIt) {
    rules::Rules rules = support::rules_from("[[floor]]\nmap = '''\n@%.#..\n..!=..\n'''");
    rules.goals.front().needs = rules::Condition::is_set(rules.gates[rules::GateId{0}].unlocked);
    EXPECT_EQ(std::ranges::count(prove(rules).diagnostics, "room.unreachable", &Diagnostic::code), 1);
}

TEST(Counterexample, EndsWithAStepOntoAGoalFromWhichATriggerCarriesThePartyOff) {
    rules::Rules rules = support::rules_from("!.@.!#.");
    rules.triggers.add({.on_entering = {{1, {4, 0}}}, .leads_to = {{1, {6, 0}}}});
    const Proof proof = prove(rules);
    EXPECT_EQ(proof.verdict, Verdict::softlock);
    ASSERT_EQ(proof.counterexample.size(), 1);
    EXPECT_EQ(proof.counterexample.back().arrives, (Place{1, {6, 0}}));
}

TEST(Walkthrough, SaysOnceThatAToolIsUsed) {
    const Proof proof = prove(support::rules_from(R"(
        [[floor]]
        map = "a:s@A!"
        [floor.legend]
        ":" = { piece = "rubble" }
        s = { piece = "tool", id = "shovel" })"));
    ASSERT_EQ(proof.walkthrough.size(), 4);
    EXPECT_EQ(proof.walkthrough[1].text, "Dig through the rubble with the shovel. Take the key a.");
    EXPECT_EQ(proof.walkthrough[2].text, "Open the door with the key a.");
}

TEST(Walkthrough, KeepsWhatItSaysOfAToolWhenAPushGoesOn) {
    const Proof proof = prove(support::rules_from(R"(
        starts_with = ["shovel"]
        [[floor]]
        map = "@:.0.P\n####G#\n####!#"
        [floor.legend]
        ":" = { piece = "rubble" }
        0 = { piece = "crate" }
        P = { piece = "pressure_plate", id = "plate" }
        G = { piece = "door", open_while = "plate" })"));
    ASSERT_FALSE(proof.walkthrough.empty());
    EXPECT_EQ(proof.walkthrough[0].text,
              "Dig through the rubble with the power shovel. Push the crate 2 squares east.");
}

TEST(Counterexample, EndsInTheLiftIfLeavingByItPutsTheCratesBack) {
    const Proof proof = prove(support::rules_from(R"(
        [[floor]]
        map = "@t0.P###\n###L.G!#"
        room = [{ rects = [[2, 0, 4, 1], [3, 1, 2, 1]], resets = true }]
        [floor.legend]
        0 = { piece = "crate" }
        t = { piece = "one_way", toward = "east" }
        P = { piece = "pressure_plate", id = "plate" }
        G = { piece = "door", open_while = "plate" }
        L = { piece = "lift", line = "x" }
        [[floor]]
        map = "L."
        legend.L = { piece = "lift", line = "x" })"));
    ASSERT_EQ(proof.verdict, Verdict::softlock);
    EXPECT_EQ(proof.counterexample.back().text, "Step into the lift.");
}

TEST(Situation, IsProvenFromInPlaceOfTheStart) {
    const rules::Rules rules = support::rules_from("@a.A.!\n######\n...A.!");
    Situation cut_off{.at = {1, {0, 2}}, .values = rules::initial_values(rules.variables)};
    EXPECT_EQ(prove(rules, {.from = cut_off}).verdict, Verdict::unfinishable);
    cut_off.values[rules.actions[{0}].once] = 1;
    EXPECT_EQ(prove(rules, {.from = cut_off}).verdict, Verdict::proven);
}

} // namespace
} // namespace lintel::prove
