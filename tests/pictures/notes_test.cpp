#include "base/random.hpp"
#include "generate/generate.hpp"
#include "pictures/pictures.hpp"
#include "scene/plan.hpp"
#include "support/scenes.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <pugixml.hpp>

#include <set>

namespace lintel::pictures {
namespace {

using support::occurrences;
using support::scene_from;
using testing::HasSubstr;
using testing::Not;

/// The text under a room's heading, in the notes on one floor.
std::string entry_in(const std::string& notes, int room) {
    const std::size_t from = notes.find(fmt::format("\n### {}. ", room));
    return notes.substr(from, notes.find("\n##", from + 1) - from);
}

std::string notes_with_solutions(std::string_view sheet) {
    const model::Dungeon dungeon = support::dungeon_from(sheet);
    const compile::Compiled compiled = compile::compile(dungeon, support::catalog());
    return markdown(compile::stage(dungeon, support::catalog(), {}, &compiled.rules.value()));
}

TEST(Notes, GiveAllThatLiesAlongAnExitInOrder) {
    const std::string notes = markdown(scene_from("@.#########..\n"
                                                  "a..+..^.A...!\n"));
    EXPECT_THAT(
        entry_in(notes, 1),
        HasSubstr(
            "- **East, to 2:** After 3 m: door. After 6 m: **spike trap.** *Tell:* holes in the floor. 6 piercing, "
            "once. After 3 m: locked door (A). Needs the key A (room 1). Then 6 m of passage.\n"));
    EXPECT_THAT(entry_in(notes, 2), HasSubstr("- **West, to 1:** After 6 m: locked door (A)."));
    EXPECT_THAT(entry_in(notes, 1), HasSubstr("- **Key** (A). It opens the door by room 2.\n"));
}

TEST(Notes, SayHowFarGroundGoesOnAlongAnExit) {
    EXPECT_THAT(markdown(scene_from("@.######..\n"
                                    "...:::...!\n")),
                testing::ContainsRegex("After 3 m: ..rubble.. .9 m long.\\. It blocks [a-z ]*\\. Then 6 m of passage"));
}

TEST(Notes, FollowEachBranchOfAFork) {
    EXPECT_THAT(markdown(scene_from("@.###..\n"
                                    "....+.!\n"
                                    "###.###\n"
                                    "###$###\n")),
                HasSubstr("- **East, to 2:** After 6 m the passage forks.\n  - **East, to 2:** Door.\n"
                          "  - **South:** After 3 m: chest. Dead end.\n"));
}

TEST(Notes, MarkASecretBranchAndATrapOnTheThreshold) {
    const std::string notes = markdown(scene_from("@.####..\n"
                                                  "..^..+.!\n"
                                                  "####?###\n"
                                                  "####$###\n"));
    EXPECT_THAT(entry_in(notes, 1), HasSubstr("- **East, to 2:** **Spike trap.** *Tell:*"));
    EXPECT_THAT(entry_in(notes, 1), HasSubstr("  - **Secret, south:** Secret door."));
}

TEST(Notes, CallAMonsterByItsNameInTheWalkthroughAndCountItsLike) {
    const scene::Scene scene = scene_from("monster_kind = [{ id = 'm_1', name = 'Rat King' }]\n[[floor]]\nmap = '''\n"
                                          "@MM\n..!\n'''\nlegend.M = { piece = 'monster', kind = 'm_1' }");
    const scene::Solution solution{{{{1, {1, 0}}, "Beat the m 1."}, {{1, {2, 0}}, "Beat the m 1."}, {{1, {2, 1}}}}};
    View view;
    view.solution = solution;
    view.draws_solution = false;
    EXPECT_THAT(markdown(scene, view), HasSubstr("In room 1: Beat the Rat King (\u00D72). Reach the goal."));
}

TEST(Booklet, PutsEachPageOfAKeyOnTheRightOfItsMap) {
    scene::Scene scene = scene_from("@.#..#..\n..+..+.!\n");
    std::string words;
    for (int count = 0; count < 200; ++count) {
        words += "many words ";
    }
    std::ranges::for_each(scene.floors[0].rooms, [&](scene::Room& room) { room.description = words; });
    scene.sections.assign(3, {.title = "Table", .note = words});
    pugi::xml_document page;
    ASSERT_TRUE(page.load_string(booklet(scene).c_str()));
    std::vector<std::string> pages; // after the first
    for (const pugi::xpath_node& found : page.select_nodes("//div[starts-with(@class, 'page')]")) {
        pages.emplace_back(found.node().attribute("class").value());
    }
    EXPECT_THAT(pages, testing::ElementsAre("page", "page paper", "page map", "page", "page map paper", "page"));
}

TEST(Notes, CountAWideOpeningOnce) {
    EXPECT_EQ(occurrences(markdown(scene_from("@.,,..\n..,,.!\n")), "Passage"), 2);
}

TEST(Notes, SayWhichSideOfADoorOpensByHand) {
    const std::string notes = markdown(scene_from(R"([[floor]]
map = '''
@.#..#..
L.T..O.!
'''
legend.L = { piece = "lever", id = "timer_1" }
legend.T = { piece = "door", opened_by = "timer_1", closes_after = 5 }
legend.O = { piece = "door", opens_from = "west" }
)"));
    EXPECT_THAT(entry_in(notes, 1), HasSubstr("a wedge holds it. It will not open by hand from this side."));
    EXPECT_EQ(occurrences(entry_in(notes, 2), "It opens by hand from this side."), 2);
    EXPECT_THAT(entry_in(notes, 3), HasSubstr("It will not open by hand from this side."));
    EXPECT_THAT(notes, Not(HasSubstr("timer")));
}

TEST(Notes, PutWhatASecretDoorInARoomHidesBehindIt) {
    const std::string notes =
        markdown(scene_from("[[floor]]\nmap = '''\n@..#$\n...?.\n..!##\n'''\nroom = [{ rects = [[0, 0, 5, 3]] }]\n"));
    EXPECT_THAT(notes,
                HasSubstr("- **Secret, east:** Secret door. Behind it is a space of 2 squares.\n  - **Chest.**\n"));
    EXPECT_EQ(occurrences(entry_in(notes, 1), "Secret door"), 1);
}

TEST(Notes, TellOfACavernsBuildingsAndTerraces) {
    const std::string notes = markdown(scene_from(R"([[floor]]
map = '''
@.......
........
..####..
..#.!#..
..#..+..
..####..
........
........
'''
heights = '''
00000011
00000011
00000011
00011111
00011111
00000011
00000011
00000011
'''
)"));
    EXPECT_THAT(entry_in(notes, 1), HasSubstr("- **Building 2 in the middle, by its east side:** Door."));
    EXPECT_THAT(entry_in(notes, 1),
                testing::ContainsRegex("Terraces.* from .0 in the [a-z-]*west to .1 in the [a-z-]*east"));
}

constexpr std::string_view stocked_room = R"(
[[monster_kind]]
id = "old_gaoler"
name = "Old Gaoler"
gold = 7
price = 15
drops = [{ item = "spark_wand", percent = 25 }]

[[item]]
id = "spark_wand"
kind = "wand"
effect = "blast"
amount = 10
charges = 4

[[floor]]
map = '''
@PP.^SM.
.PP.m.$F
####A###
####!###
'''
legend.P = { piece = "fixture" }
legend.S = { piece = "fixture", name = "stone cot", description = "Made up." }
legend.m = { piece = "magma" }
legend.F = { piece = "fountain", grants = "heat_immunity" }
legend.M = { piece = "monster", kind = "old_gaoler", peaceful = true, carries = { piece = "key", id = "a", name = "tin key" } }
legend."$" = { piece = "chest", gold = 30, items = ["spark_wand"] }
)";

TEST(Notes, CountFixturesAndGiveEveryFigure) {
    const std::string notes = markdown(scene_from(stocked_room));
    for (const char* wanted :
         {"**Four pillars.**", "**Spike trap** (north).", "**Stone cot.** Made up.",
          "Has 7 gold. Carries the tin key (A).", "(A). Peaceful, and will sell what it carries for 15 gold",
          "30 gold; spark wand (does 10 to one foe within 24 m; 4 charges).", "On 25% of them: spark wand",
          "Burns for 15 each second. Safe with heat immunity (fountain, room 1) or flight."}) {
        EXPECT_THAT(notes, HasSubstr(wanted));
    }
    EXPECT_THAT(notes, Not(HasSubstr("_")));
    EXPECT_GT(notes.find("**Spike trap**"), notes.rfind("**South")) << "what is hidden comes last";
}

TEST(TextMap, GivesEachKindOfFixtureASignOfItsOwn) {
    EXPECT_THAT(text(scene_from(stocked_room)),
                testing::AllOf(HasSubstr("@||"), HasSubstr("| Pillar"), HasSubstr("' Stone cot")));
}

TEST(Notes, LabelAMonsterOnlyIfItIsNeededFromAnotherRoom) {
    const auto notes_with = [](const std::string& wall) {
        return markdown(scene_from("[[floor]]\nmap = '''\n@M" + wall + "..\n.." + wall + R"(.G
'''
[floor.legend]
M = { piece = "monster", kind = "rat", id = "guard" }
G = { piece = "goal", needs = "guard" }
)"));
    };
    EXPECT_THAT(notes_with("+"), HasSubstr("until the rat (M1, room 1) is beaten"));
    EXPECT_THAT(notes_with("."), Not(HasSubstr("M1")));
}

TEST(Notes, GiveAPuzzlesDiagramAndItsFewestPushes) {
    const std::string notes = notes_with_solutions(R"([[floor]]
map = '''
##P...#
@+.0..#
##....#
##..._!
'''
legend = { P = { piece = "puzzle", kind = "blocks" }, 0 = "block", _ = "plate" }
room = [{ rects = [[2, 0, 4, 4]] }]
)");
    EXPECT_THAT(notes, testing::ContainsRegex("Shortest solution[a-z ]*:.. push block a (east 2, block a south 2|south "
                                              "2, block a east 2|[a-z]+ 1, .*)\\."));
    EXPECT_THAT(notes, testing::ContainsRegex("\\+ [.x] a \\. \\. #"));
}

TEST(Notes, NameSwitchesByTheirLettersAndNeverByTheirLabels) {
    const std::string notes = notes_with_solutions(R"([[floor]]
map = '''
@1.2
P.!3
'''
legend.P = { piece = "puzzle", kind = "switches" }
legend.1 = { piece = "switch", label = "upward", flips = ["downward"] }
legend.2 = { piece = "switch", label = "downward", flips = [] }
legend.3 = { piece = "switch", label = "inward", flips = ["upward"], lit = true }
)");
    EXPECT_THAT(notes, HasSubstr("a also flips b; c also flips a. Lit at first: c."));
    EXPECT_THAT(notes, HasSubstr("**Shortest solution:** press a."));
    EXPECT_THAT(notes, Not(HasSubstr("ward")));
}

TEST(UsersProse, KeepsItsParagraphsListsAndEmphasis) {
    scene::Scene scene = scene_from("@.^\n..!\n");
    scene.floors[0].rooms[0].description =
        "A **very *old* hall**,\nswept.\n\n1. one\n   - _two_\n2. 2*3*4, an_old_id and a lone *\n\n    code";
    scene.floors[0].sprites[1].look.description = "Rusty.\n\n* and bent";
    const std::string notes = markdown(scene);
    EXPECT_THAT(notes, HasSubstr("\nA **very** ***old*** **hall**, swept.\n\n1. one\n   - *two*\n"
                                 "2. 2\\*3\\*4, an\\_old\\_id and a lone \\*\n\n   code\n"));
    EXPECT_THAT(notes, HasSubstr("Rusty.\n  - and bent\n\n  *Tell:*"));
    EXPECT_THAT(booklet(scene), HasSubstr("<ol><li>one<ul><li><em>two</em></li></ul>"));
}

TEST(UsersProse, HasNoOtherMarkup) {
    const std::string text = "<script>x</script> [a](javascript:b) ![c](d) `e`\n\n# f\n\n> g\n\n---";
    scene::Scene scene = scene_from("@.^\n..!\n");
    scene.name = scene.description = scene.floors[0].rooms[0].name = scene.floors[0].rooms[0].description = text;
    scene.floors[0].sprites[1].look.name = scene.floors[0].sprites[1].look.description = text;
    scene.sections.push_back({text, text, true, {}, {{text, text, text, text}}});
    for (const char* markup : {"<script", "[a](", "`e`", "\n# f", "\n> g", "\n---"}) {
        EXPECT_THAT(markdown(scene), Not(HasSubstr(markup)));
    }
    pugi::xml_document page;
    ASSERT_TRUE(page.load_string(booklet(scene).c_str()));
    EXPECT_FALSE(page.select_node("//script | //a | //img"));
}

/// What a room meets, found by a plain flood: its own squares, and the passages from it up to the next rooms.
struct Surroundings {
    std::set<const scene::Look*> looks;
    std::set<int> rooms;
};

Surroundings surroundings_of(const scene::Plan& plan, int room) {
    Surroundings met;
    std::set<Square> seen;
    std::vector<Square> waiting;
    for (const Square square : plan.floor().tiles.squares()) {
        if (plan.tile(square).room == room) {
            seen.insert(waiting.emplace_back(square));
        }
    }
    while (!waiting.empty()) {
        const Square here = waiting.back();
        waiting.pop_back();
        if (plan.on(here) != nullptr) {
            met.looks.insert(&plan.on(here)->look);
        }
        for (const Direction side : all_directions) {
            if (!plan.joins(here, side)) {
                continue;
            }
            if (plan.between(here, side) != nullptr) {
                met.looks.insert(&plan.between(here, side)->look);
            }
            if (const int beyond = plan.tile(step(here, side)).room; beyond != 0 && beyond != room) {
                met.rooms.insert(beyond);
            } else if (seen.insert(step(here, side)).second) {
                waiting.push_back(step(here, side));
            }
        }
    }
    return met;
}

/// Gives each thing a description of its own, and counts those in each entry.
void expect_each_thing_once(scene::Scene scene) {
    for (scene::Floor& floor : scene.floors) {
        for (std::size_t index = 0; index < floor.sprites.size(); ++index) {
            floor.sprites[index].look.description = fmt::format("Thing{}x", index);
        }
        const scene::Plan plan(floor);
        const std::string notes = markdown(scene, {.floor = floor.number});
        for (const scene::Room& room : floor.rooms) {
            const std::string entry = entry_in(notes, room.number);
            const Surroundings met = surroundings_of(plan, room.number);
            if (met.rooms.size() > 6) {
                continue; // a web of passages is not followed
            }
            for (const scene::Sprite& sprite : floor.sprites) {
                ASSERT_EQ(occurrences(entry, sprite.look.description), met.looks.count(&sprite.look))
                    << sprite.look.description << notes;
            }
            for (const int other : met.rooms) {
                ASSERT_THAT(entry, testing::ContainsRegex(fmt::format("(to {0}:|uilding {0} in)", other))) << notes;
            }
        }
        for (const scene::Sprite& sprite : floor.sprites) {
            ASSERT_TRUE((sprite.side && !sprite.is_door) || occurrences(notes, sprite.look.description) > 0) << notes;
        }
    }
}

TEST(Notes, HaveEachThingOnceForEachRoomThatMeetsItInGeneratedDungeons) {
    for (int seed = 1; seed <= 25 && !HasFailure(); ++seed) {
        expect_each_thing_once(compile::stage(
            generate::generate({.seed = std::to_string(seed)}, support::catalog()).dungeon, support::catalog()));
    }
}

TEST(Notes, HaveEachThingOnceForEachRoomThatMeetsItInTangledMaps) {
    Random random(19);
    for (int round = 0; round < 400 && !HasFailure(); ++round) {
        std::string sheet = "[[floor]]\nmap = '''\n";
        for (const Square square : squares_of({0, 0, 9, 7})) {
            sheet += random.pick(std::string_view("..........####,,+?^$"));
            sheet += square.x == 8 ? "\n" : "";
        }
        sheet += round % 2 == 0 ? "'''\nroom = [{ rects = [[1, 1, 5, 4]] }]\nthing = [\n" : "'''\nthing = [\n";
        for (int y = 0; y < 6; y += 2) {
            const int x = random.below(8);
            sheet += fmt::format("{{ piece = 'door', at = [{}, {}], side = '{}' }},\n", x, y,
                                 random.chance(1, 2) ? "east" : "south");
        }
        expect_each_thing_once(scene_from(sheet + "]\n"));
    }
}

} // namespace
} // namespace lintel::pictures
