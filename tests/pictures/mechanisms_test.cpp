#include "pictures/pictures.hpp"
#include "scene/excerpts.hpp"
#include "support/scenes.hpp"

#include <gmock/gmock.h>

namespace lintel::pictures {
namespace {

scene::Scene every_mechanism_scene() {
    return support::scene_from(support::file_text("tests/cases/pictures/mechanisms.toml"));
}

void expect_all_in(const std::string& whole, std::initializer_list<const char*> parts) {
    for (const char* part : parts) {
        EXPECT_THAT(whole, testing::HasSubstr(part));
    }
}

TEST(Mechanisms, AreToldInPlainWords) {
    const std::string notes = markdown(every_mechanism_scene());
    expect_all_in(notes,
                  {"**Water (V1).** Low or high; low at first. It is changed by the valve in room 1.",
                   "the party may go back to the start",
                   "as often as it likes. Then the water changes from low to high, or back. The water governs the",
                   "It can be used only while \"alarm\" is false. Then the party gains 3 bombs.",
                   "It costs 1 bomb to blast it, once.", "It is shut at first, and open only while the pressure plate",
                   "is down or (the party has the bow (T1, room 1) and the water is high).",
                   "from up to 12 m away, if the party has the bow", "up to 6 m with the bow",
                   "The party must never lose its chance of this.",
                   "seal behind whoever walks in, until the goblin has been beaten", "Its crates go back",
                   "**Two blue blocks** (V2). *Each:* It bars the way. It is there only while",
                   "by chance on one of the 2 squares marked Q2, in room 5.",
                   "**P1:** Pressure plate in room 2; gate by room 3."});
    EXPECT_THAT(notes, testing::Not(testing::ContainsRegex("[=!+-]=")));
}

TEST(Mechanisms, TieEachBarrierToWhatClearsIt) {
    const scene::Scene scene = support::scene_from(R"(state.water = ["high", "low"]
[[floor]]
map = '''
@L#..#..#..#..#..
M(G..p..:..f..j..
C{#..#..#..#..#.!
'''
[floor.legend]
L = { piece = "lever", id = "l1" }
M = { piece = "lever", id = "l2" }
C = { piece = "control", does = "cycle water" }
"(" = { piece = "tool", id = "grapple" }
"{" = { piece = "tool", id = "shovel" }
G = { piece = "door", open_while = "l1 and l2" }
p = { piece = "ground", name = "pit", crossed_with = ["grapple"] }
f = { piece = "ground", name = "flood", present_while = "water == high" }
j = { piece = "one_way", toward = "east", name = "ledge" })");
    expect_all_in(markdown(scene),
                  {"**Lever** (L1). It governs the door by room 2.", "It is shut until the lever L1",
                   "Grapple in room 1; pit ", "Shovel in room 1; rubble ",
                   "It cannot be crossed. It is there only while the water is high. At first it is there.",
                   "from the east. There is no coming back this way.",
                   "from the east. It cannot be passed from this side."});
}

TEST(Mechanisms, EachHaveASymbolAndASign) {
    const scene::Scene scene = every_mechanism_scene();
    const std::string picture = svg(scene);
    expect_all_in(picture, {"#lintel-control", "#lintel-crate", "#lintel-pressure_plate", "#lintel-teleporter",
                            "#lintel-landing", "#lintel-one_way", "#lintel-door_state", "#lintel-door_toll",
                            "there while the water is high"});
    EXPECT_THAT(picture, testing::Not(testing::HasSubstr("#lintel-unknown")));
    expect_all_in(text(scene), {"\u2192\u2192\u2193#", "#\u25CB...''", "' Deep water, there while the water is high"});
}

TEST(Mechanisms, LeaveThePlayersAMapOfHowThingsStandAtFirst) {
    const auto handouts = [](const std::string& row, const std::string& more) {
        const scene::Scene scene = support::scene_from("state.wet = false\n[[floor]]\nmap = '" + row + "'\n" + more);
        return text(scene, {.player = true}) + svg(scene, {.player = true}) + markdown(scene, {.player = true});
    };
    EXPECT_EQ(handouts("@CX.ww.bb.pp.Q.G.!", R"([floor.legend]
C = { piece = "control", name = "valve", does = "cycle wet" }
X = { piece = "trigger", does = "wet = true" }
w = { piece = "water", present_while = "not wet" }
b = { piece = "fixture", name = "block", present_while = "wet" }
p = { piece = "fixture", present_while = "not wet" }
Q = { piece = "teleporter", to = [[1, 3, 0], [1, 6, 0]], when = "wet" }
G = { piece = "door", open_while = "wet" })"),
              handouts("@C..~~....pp.Q.G.!", R"([floor.legend]
C = "control"
p = "fixture"
Q = { piece = "teleporter", to = [1, 0, 0] }
G = { piece = "door", open_while = "flight" })"));
}

TEST(Mechanisms, CanBeHiddenFromThePlayers) {
    scene::Scene scene = every_mechanism_scene();
    scene::hide_mechanisms(scene);
    EXPECT_THAT(text(scene, {.player = true}), testing::Not(testing::ContainsRegex("Control|plate|Gate|Toll")));
}

TEST(Graphs, AreDrawnAndKeyed) {
    const scene::Scene scene = support::scene_from(support::file_text("examples/metroidvania.toml"));
    expect_all_in(text(scene), {"well: Boots T1\n      -> shaft: high jump\n"});
    expect_all_in(svg(scene), {">reactor<", ">red hatch (1 missile)<"});
    expect_all_in(markdown(scene), {"**To reactor, one way:** It costs 3 health. Blast door. It costs 2 missiles",
                                    "It governs the passage from dock to bridge."});
}

} // namespace
} // namespace lintel::pictures
