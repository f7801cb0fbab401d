#include "compile/overview.hpp"
#include "document/diff.hpp"
#include "kit/catalog.hpp"
#include "kit/fix.hpp"
#include "kit/opened.hpp"
#include "support/sheets.hpp"
#include "support/trials.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace lintel {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

std::vector<std::string> texts_for(const std::string& sheet, const FixOptions& options = {}) {
    std::vector<std::string> texts;
    std::ranges::transform(kit::fixes_for(kit::read(sheet), options), std::back_inserter(texts), &kit::Fix::text);
    return texts;
}

std::string best_for(const std::string& sheet) {
    const std::vector<std::string> texts = texts_for(sheet);
    return texts.empty() ? "no fix" : texts.front();
}

std::string sheet_with(std::string_view map, std::string_view rest = "") {
    return fmt::format("[[floor]]\nmap = '''\n{}\n'''\n{}\n", map, rest);
}

std::string case_named(const std::string& name) {
    return support::file_text("tests/cases/" + name + ".toml");
}

TEST(TheBestFix, IsTheOneThatADesignerWouldTake) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"proof/chute_before_key", "Move the key a from floor 1 (2, 1) to floor 2 (2, 1)."},
        {"proof/chute_into_acid", "Let the chute at floor 1 (4, 1) end at floor 2 (2, 1), not at floor 2 (1, 1)."},
        {"proof/cliff", "Level the step between (2, 1) and (3, 1): lower (3, 1) to height 2."},
        {"proof/easy_in_no_way_out", "Add stairs from floor 2 (2, 1) to floor 1 (2, 1), as a way back."},
        {"proof/key_master_behind_own_lock", "Move the goblin from (5, 1) to (2, 1)."},
        {"proof/lift_is_no_way_in", "Add stairs from floor 1 (2, 1) to floor 2 (2, 1)."},
        {"proof/one_way_door_wrong_side", "Let the door at (3, 1) open from the west, not the east."},
        {"proof/smoke_cave_wrong_fountain",
         "Let the fountain at (1, 1) grant apnea in place of cold resistance, which nothing needs."},
        {"proof/thin_wall", "Remove the wall on the west side of (3, 1)."},
        {"proof/two_key_cycle", "Move the key b from (1, 1) to (3, 1)."},
        {"proof/walled_in_lever", "Move the lever sluice from (7, 1) to (2, 1)."},
        {"proof/wasted_key", "Add a small key at (1, 1)."},
        {"mechanisms/boulder_resets", "Add another boulder at (7, 1), like the one at (5, 1)."},
        {"mechanisms/eye_wastes_arrow", "Add an endless refill of arrows at (4, 1)."},
        {"mechanisms/graph_no_way_back", "Add another save station in the area furnace, as a refill of health."},
        {"mechanisms/heart_required", "Add a chest with 1 bomb at (8, 1)."},
        {"mechanisms/ice_pocket", "Turn the ice at (6, 3) into plain floor, so that a slide can stop there."},
        {"mechanisms/keg_pushed_away", "Fill in (7, 1) with rock, so that nothing can be pushed there."},
        {"mechanisms/leap_too_wide", "Narrow the pit to 2 squares: turn (9, 1) into plain floor."},
        {"mechanisms/plate_cage",
         "Let the door at (3, 3) open from the far side too, by a new pressure plate at (4, 3)."},
        {"mechanisms/price_too_high", "Let the chest at (1, 1) give 116 coins, not 82."},
        {"play/timed_walk_swinging_doors", "Lengthen the timer of the door at (24, 0) from 16 to 28 seconds."},
    };
    for (const auto& [name, text] : cases) {
        EXPECT_EQ(best_for(case_named(name)), text) << name;
    }
}

TEST(Fixes, MakeAControlRepeatable) {
    EXPECT_EQ(best_for("[state]\nbombs = { start = 0, most = 1 }\n" + sheet_with("#.w@Cw.!#", R"([floor.legend]
w = { piece = "door", costs = { bombs = 1 } }
C = { piece = "control", name = "bomb flower", once = true, does = "bombs += 1" })")),
              "Let the bomb flower at (4, 0) work more than once.");
}

TEST(Fixes, MakeARoomReset) {
    EXPECT_EQ(best_for(sheet_with("#########\n##....###\n#@.0_.G!#\n##....###\n#########", R"([floor.legend]
0 = { piece = "crate" }
_ = { piece = "pressure_plate", id = "p" }
G = { piece = "door", open_while = "p" })")),
              "Let room 1 reset its crates when the party leaves.");
}

TEST(Fixes, OpenAWall) {
    EXPECT_EQ(best_for("#######\n#@.#.!#\n#######"), "Open the wall at (3, 1).");
}

TEST(Fixes, LetALockedDoorOpenFromTheFarSide) {
    EXPECT_THAT(texts_for(sheet_with("#!a@.c.A..#", R"(legend.c = { piece = "chute", to = [1, 9, 0] })")),
                Contains("Let the door at (7, 0) open from the far side too, by a new lever at (8, 0)."));
}

TEST(Fixes, MakeSeveralEditsWhereOneWillNotDo) {
    EXPECT_EQ(best_for("#@..A.a..B.b.!#"),
              "Move the key a from (6, 0) to (2, 0). Move the key b from (11, 0) to (6, 0).");
}

TEST(Fixes, RemoveALockOnlyAsTheLastResort) {
    EXPECT_THAT(texts_for("#@.A.a.!#"), ElementsAre("Move the key a from (5, 0) to (2, 0)."));
    EXPECT_THAT(best_for("@Aa!"), StartsWith("Take the lock off the door at (1, 0)."));
}

TEST(Fixes, SayWhichLocksTheyMakeNeedless) {
    EXPECT_THAT(texts_for(case_named("proof/two_key_cycle")),
                Contains(testing::EndsWith("The party can then win without the door at (6, 1) or the key b.")));
}

TEST(Fixes, MendASequenceBreak) {
    const std::string intent = "[[expect]]\nreach = 'goal'\nonly_with = 'hookshot'\n";
    EXPECT_EQ(best_for(intent + sheet_with("#h@.o.!#\n#......#", R"([floor.legend]
h = { piece = "tool", id = "hookshot" }
o = { piece = "ground", name = "pit", crossed_with = ["hookshot"] })")),
              "Close the gap: carry the pit on over (4, 1).");
    EXPECT_EQ(best_for(intent + R"(
[[area]]
id = "hall"
things = ["start", { piece = "tool", id = "hookshot" }]
[[area]]
id = "vault"
things = ["goal"]
[[passage]]
from = "hall"
to = "vault")"),
              "Let the passage from hall to vault open only with the hookshot.");
}

TEST(Fixes, BarAnOpenWayToTheGoal) {
    const std::string intent = "[[expect]]\nreach = 'goal'\nonly_with = 'a'\n";
    EXPECT_THAT(best_for(intent + sheet_with("#@...!#a#\n#########")),
                testing::AllOf(StartsWith("Add a door at"), HasSubstr("Move the key a")));
    EXPECT_THAT(best_for(intent + sheet_with("########\n#a@...!#\n#......#\n########")),
                testing::ContainsRegex("^Wall up .*, and add a door at .* that needs the key a"));
    EXPECT_EQ(best_for(intent + sheet_with("#a.@!#")), "Let the goal at (4, 0) need the key a.");
}

TEST(Fixes, KeepTheIntendedOrder) {
    const std::string sheet = sheet_with("#########\n#@.A.a.!#\n#.#####.#\n#.~.....#\n#########");
    EXPECT_THAT(texts_for(sheet), Contains(StartsWith("Bridge")));
    EXPECT_THAT(texts_for("[[expect]]\nreach = 'goal'\nonly_with = 'a'\n" + sheet),
                testing::AllOf(Not(IsEmpty()), Each(Not(StartsWith("Bridge")))));
}

TEST(Fixes, AddAMissingKeyButNotAMisspeltOne) {
    for (const std::string intent : {"", "[[expect]]\nreach = 'goal'\nonly_with = 'a'\n"}) {
        EXPECT_THAT(texts_for(intent + sheet_with("#@.A.!#")),
                    ElementsAre("Add the key a at (2, 0), for the door at (3, 0)."));
    }
    EXPECT_THAT(texts_for(sheet_with("#@L.D.!#", R"([floor.legend]
L = { piece = "lever", id = "sluice" }
D = { piece = "door", opened_by = "slucie" })")),
                IsEmpty());
}

TEST(Fixes, HeedTheOptionsOfACheck) {
    EXPECT_THAT(texts_for("#@.A.a.!#", {.have = {"a"}}), IsEmpty());
    EXPECT_THAT(texts_for("#@.A.a.!#", {.budget = 10}), IsEmpty());
    EXPECT_THAT(texts_for("#@.!.a#"), IsEmpty());
    EXPECT_THAT(texts_for("#@.!.a#", {.require = {"a"}}), Contains("Move the key a from (5, 0) to (2, 0)."));
}

TEST(Fixes, PutBackAnyKeyOfAGeneratedDungeon) {
    int tried = 0;
    for (int seed = 1; seed <= (support::is_sampled ? 1 : 4); ++seed) {
        const kit::Reading whole = kit::Opened::generated({.seed = std::to_string(seed)}).reading;
        const compile::Overview overview(*whole.dungeon, kit::catalog());
        for (const compile::Placed& key : overview.things()) {
            if ((!key.is(Trait::key) && !key.is(Trait::spent)) || (support::is_sampled && tried > 0)) {
                continue;
            }
            model::Dungeon dungeon = *whole.dungeon;
            std::vector<model::Thing>& things = dungeon.floor(key.at.floor).things;
            things[key.origin.thing] = {.piece = "chest", .at = key.at.square}; // a puzzle may need it to stop a block
            const std::string sheet = kit::sheet_of(dungeon, whole);
            if (kit::check(kit::read(sheet), {}, prove::Detail::verdict).verdict() != "proven") {
                ++tried;
                EXPECT_THAT(best_for(sheet),
                            testing::AllOf(StartsWith("Add "), HasSubstr(" key "), Not(HasSubstr("without"))))
                    << seed;
            }
        }
    }
    EXPECT_TRUE(tried > 0 || support::is_sampled);
}

Diagnostic fault_of(const std::string& sheet, prove::Detail detail) {
    const Diagnostics diagnostics = kit::check(kit::read(sheet), {}, detail).diagnostics;
    return diagnostics.at(std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity) - diagnostics.begin());
}

TEST(Advice, IsTheBestFixOnlyInTheReportForPeople) {
    EXPECT_EQ(fault_of("#@.A.a.!#", prove::Detail::steps).advice, "Move the key a from (5, 0) to (2, 0).");
    EXPECT_THAT(fault_of("#@.A.a.!#", prove::Detail::paths).advice, StartsWith("Put what is missing"));
}

TEST(Advice, CountsSquaresAsTheEditorDoesToo) {
    const std::string endless = R"(<map width="1" height="1" tilewidth="1" tileheight="1" infinite="1">
        <tileset firstgid="1" name="t"><tile id="0" type="floor"/></tileset>
        <layer><data encoding="csv"><chunk x="-16" y="0" width="5" height="1">1,1,1,1,1</chunk></data></layer>
        <objectgroup><object id="1" type="start" x="-16" y="0" width="1" height="1"/>
        <object id="2" type="door" x="-14" y="0" width="1" height="1">
        <properties><property name="spends" value="small"/></properties></object>
        <object id="3" type="goal" x="-12" y="0" width="1" height="1"/></objectgroup></map>)";
    EXPECT_EQ(fault_of(endless, prove::Detail::steps).advice,
              "Add a small key at (1, 0). In Tiled, (1, 0) is (-15, 0).");
}

TEST(Advice, NamesATimerThatIsTooShort) {
    const Diagnostic fault = fault_of(case_named("play/timed_walk_swinging_doors"), prove::Detail::paths);
    EXPECT_THAT(fault.message, HasSubstr("cannot be reached in the 16 seconds of its timer"));
    EXPECT_THAT(fault.advice, HasSubstr("closes_after"));
}

TEST(Advice, TellsAPushedCrateFromOneThatStartsThere) {
    const std::string legend = "legend.0 = { piece = 'crate' }";
    EXPECT_THAT(fault_of(sheet_with("#@0!#", legend), prove::Detail::paths).message,
                HasSubstr("the crate at floor 1 (2, 0) cannot be pushed aside"));
    EXPECT_THAT(fault_of(sheet_with("#@0.!#", legend), prove::Detail::paths).message,
                HasSubstr("a crate that is pushed to floor 1 (3, 0) cannot be pushed aside"));
}

TEST(ADiff, HasAHunkForEachGroupOfChanges) {
    EXPECT_EQ(document::diff("a\nb\n", "a\nb\n"), "");
    EXPECT_EQ(document::diff("1\n2\n3\n4\n5\n6\n7\n8\n9\n", "0\n1\n2\n3\n4\n5\n6\n7\neight\n9\n"),
              "@@ -1,2 +1,3 @@\n+0\n 1\n 2\n@@ -6,4 +7,4 @@\n 6\n 7\n-8\n+eight\n 9\n");
}

} // namespace
} // namespace lintel
