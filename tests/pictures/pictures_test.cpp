#include "base/random.hpp"
#include "kit/catalog.hpp"
#include "kit/read.hpp"
#include "pictures/bevels.hpp"
#include "pictures/figures.hpp"
#include "pictures/labels.hpp"
#include "pictures/lettering.hpp"
#include "pictures/marks.hpp"
#include "pictures/outline.hpp"
#include "pictures/plate.hpp"
#include "support/scenes.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <pugixml.hpp>

namespace lintel::pictures {
namespace {

using support::every_piece_scene;
using support::occurrences;
using support::scene_from;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const View for_players{.player = true};

/// The players learn nothing from a secret if every map of it is that of a dungeon without it.
void expect_alike_to_players(std::string_view with_secrets, std::string_view without) {
    const scene::Scene secretive = scene_from(with_secrets);
    const scene::Scene plain = scene_from(without);
    EXPECT_NE(svg(secretive), svg(plain));
    EXPECT_EQ(text(secretive, for_players), text(plain, for_players));
    EXPECT_EQ(markdown(secretive, for_players), markdown(plain, for_players));
    EXPECT_TRUE(svg(secretive, for_players) == svg(plain, for_players));
}

TEST(PlayersMap, HidesKeysTrapsAndTheRoomBehindASecretDoor) {
    expect_alike_to_players("############\n"
                            "#@..a#..~.&#\n"
                            "#.^.%?..~..#\n"
                            "#...!#######\n"
                            "############\n",
                            "######\n"
                            "#@...#\n"
                            "#....#\n"
                            "#...!#\n"
                            "######\n");
}

TEST(PlayersMap, HidesThePassagesThatLeadOnlyToASecretDoor) {
    expect_alike_to_players("############\n"
                            "#@.......!.#\n"
                            "#..######..#\n"
                            "#.....?....#\n"
                            "############\n",
                            "############\n"
                            "#@.......!.#\n"
                            "#..######..#\n"
                            "#..######..#\n"
                            "############\n");
}

TEST(PlayersMap, KeepsABlindPassageThatHoldsSomethingToSee) {
    EXPECT_THAT(text(scene_from("##########\n#@.+..?.!#\n##########\n"), for_players), HasSubstr(" #@.+..#\n"));
}

TEST(PlayersMap, DrawsASecretDoorOnAnEdgeAsWall) {
    const std::string rooms = "[[floor]]\nmap = '''\n@...\n...!\n'''\n[[floor.thing]]\nat = [1, 0]\nside = 'east'\n";
    expect_alike_to_players(rooms + "piece = 'door'\nsecret = true\n", rooms + "piece = 'wall'\n");
}

TEST(PlayersMap, HasNoBlankSpaceWhereASecretLies) {
    expect_alike_to_players("#####...#\n#####?###\n#...?@..#\n#####..!#\n", "@..\n..!\n");
}

TEST(PlayersMap, DoesNotTellWhichKeyADoorNeeds) {
    expect_alike_to_players("@bB!\n", "@aA!\n");
}

TEST(PlayersMap, LeavesOutAFloorBehindASecretDoor) {
    expect_alike_to_players("[[floor]]\nmap = '!@?>'\n[[floor]]\nname = 'Vault'\nmap = '<.$'\n", "!@\n");
}

TEST(PlayersMap, LeavesOutAFloorBehindASecretLift) {
    const std::string lift = "legend.E = { piece = 'lift', line = 'a' }\n";
    const std::string vault = "[[floor]]\nname = 'Vault'\nmap = 'E.$'\n" + lift;
    expect_alike_to_players("[[floor]]\nmap = '!@?E'\n" + lift + vault, "!@\n");
    EXPECT_THAT(text(scene_from("[[floor]]\nmap = '!@.E'\n" + lift + vault), for_players), HasSubstr("Vault"));
}

constexpr std::string_view secret_middle_floor = R"(
[[floor]]
map = 'd@?>'
legend.d = { piece = "stairs_down", link = "deep" }
[[floor]]
name = "Vault"
map = '<.$?&'
[[floor]]
map = 'u.!'
legend.u = { piece = "stairs_up", link = "deep" }
)";

TEST(PlayersMap, LeavesNoGapInTheNumbersOfFloors) {
    expect_alike_to_players(secret_middle_floor, "[[floor]]\nmap = '>@'\n[[floor]]\nmap = '<.!'\n");
    EXPECT_THAT(text(scene_from(secret_middle_floor), {.floor = 3, .player = true}), HasSubstr("Floor 2\n"));
}

TEST(PlayersMap, ShowsASecretFloorThatIsAskedForByNumber) {
    const std::string map = text(scene_from(secret_middle_floor), {.floor = 2, .player = true});
    EXPECT_THAT(map, HasSubstr("Floor 3: Vault"));
    EXPECT_THAT(map, HasSubstr(" #<.$#\n"));
}

TEST(PlayersMap, ShowsASecretFloorOnlyIfTheSolutionGoesThere) {
    const scene::Scene scene = scene_from(secret_middle_floor);
    const auto with_step_on = [&](int floor) {
        return text(scene, {.player = true, .solution = scene::Solution{{{{floor, {2, 0}}, "Arrive."}}}});
    };
    EXPECT_THAT(with_step_on(3), testing::AllOf(HasSubstr("Arrive."), Not(HasSubstr("Vault"))));
    EXPECT_THAT(with_step_on(2), HasSubstr("Vault"));
}

TEST(PlayersMap, FollowsTheStairsOfAnAdventure) {
    const kit::Reading reading = kit::read(R"(
osrlib_level = [{ dungeon_id = "d", number = 1 }, { dungeon_id = "d", number = 2 }]
[[floor]]
map = 'E.X'
legend.E = "osrlib_entrance"
legend.X = { piece = "osrlib_transition", kind = "stairs_down", to_dungeon_id = "d", to_level_number = 2, to_position = [0, 0] }
thing = [{ piece = "osrlib_door", secret = true, at = [1, 0], side = "east" }]
[[floor]]
name = "Vault"
map = '..'
)");
    const scene::Scene scene = compile::stage(*reading.dungeon, kit::catalog());
    EXPECT_THAT(text(scene), HasSubstr("Vault"));
    EXPECT_THAT(text(scene, for_players), Not(HasSubstr("Vault")));
}

TEST(PlayersMap, HasNoNamesOrNotesOfRooms) {
    const scene::Scene scene = every_piece_scene();
    for (const auto write : {text, svg, markdown}) {
        EXPECT_THAT(write(scene, {}), HasSubstr("Gatehouse"));
        for (const char* secret : {"Gatehouse", "murder", "abide", "Secret", "Spikes", "Monster", "L2<", "L2 "}) {
            EXPECT_THAT(write(scene, for_players), Not(HasSubstr(secret)));
        }
    }
}

TEST(TextMap, ShowsTheFloorItsRoomsAndItsLocks) {
    EXPECT_EQ(text(scene_from("########\n#@..a###\n#....A!#\n########\n")), R"(Dungeon

Floor 1

     0    5
   0 ########
   1 #@..a###
   2 #.1..A!#
   3 ########

     ! Goal                  a Key                   A Locked door
     @ Start

   1 Entrance: start, key A
   A Key in room 1; locked door by room 1
)");
}

TEST(TextMap, SpreadsOutToShowEdges) {
    EXPECT_THAT(text(every_piece_scene(), {.floor = 2}), HasSubstr("###+###?###\n"));
}

View losing_view() {
    return {.solution = scene::Solution{{{{1, {3, 1}}, "Take the key.", {{1, 1}, {2, 1}, {3, 1}}},
                                         {{1, {5, 1}}, "Waste it.", {{3, 1}, {4, 1}, {5, 1}}}},
                                        true}};
}

TEST(Solution, PointsAtTheLosingStep) {
    const scene::Scene scene = scene_from("#########\n#@.%..=!#\n#########\n");
    EXPECT_THAT(text(scene, losing_view()), HasSubstr("#@\u2022%\u2022\u00D7=!#"));
    for (const auto write : {text, svg, markdown}) {
        const std::string page = write(scene, losing_view());
        EXPECT_EQ(occurrences(page, "This step loses the game."), 1);
        EXPECT_LT(page.find("Waste it."), page.find("This step loses the game."));
    }
}

TEST(Solution, CanBeListedWithoutBeingDrawn) {
    const scene::Scene scene = scene_from("#########\n#@.%..=!#\n#########\n");
    View view = losing_view();
    view.draws_solution = false;
    EXPECT_THAT(markdown(scene, view), testing::AllOf(HasSubstr("Waste it."), HasSubstr("#@.%..=!#")));
    EXPECT_EQ(svg(scene, view), svg(scene));
}

TEST(Svg, HasASymbolOfItsOwnForEveryPiece) {
    for (const scene::Floor& floor : every_piece_scene().floors) {
        for (const scene::Sprite& sprite : floor.sprites) {
            EXPECT_TRUE(!has_symbol(sprite) || find_figure(sprite.look.symbol) != nullptr) << sprite.look.symbol;
        }
    }
}

TEST(Svg, DrawsAnUnknownPieceAsItsGlyph) {
    scene::Scene scene = scene_from("@&!\n");
    scene.floors[0].sprites[1].look = {.symbol = "orrery", .glyph = 'Q'};
    EXPECT_THAT(svg(scene), testing::AllOf(HasSubstr(">Q</text>"), HasSubstr(">Orrery</text>")));
}

TEST(Svg, DrawsPillarsThoughTheyArePaintedLikeGround) {
    const scene::Scene scene =
        scene_from("[[floor]]\nmap = '@PP!'\nlegend.P = { piece = 'fixture', shape = 'pillar' }\n");
    EXPECT_EQ(occurrences(svg(scene), "#lintel-pillar"), 3); // once in the legend
}

TEST(Svg, LabelsALockAndItsKeyAlike) {
    // On the key, on the door, and in the list of locks.
    EXPECT_EQ(occurrences(svg(scene_from("@.k.K.!\n")), ">K</text>"), 3);
}

TEST(Svg, DefinesEveryFigureThatItUses) {
    pugi::xml_document picture;
    ASSERT_TRUE(picture.load_string(svg(every_piece_scene()).c_str()));
    const pugi::xpath_node_set uses = picture.select_nodes("//use");
    ASSERT_GT(uses.size(), 40U);
    for (const pugi::xpath_node& use : uses) {
        const char* id = use.node().attribute("xlink:href").value() + 1;
        EXPECT_TRUE(picture.child("svg").child("defs").find_child_by_attribute("id", id)) << id;
    }
}

TEST(Svg, KeepsAllItsLettersWithinTheFrame) {
    scene::Scene scene = every_piece_scene();
    scene.name = scene.floors[0].name = scene.floors[0].rooms[0].name = std::string(5000, 'W');
    const View view;
    for (const Poster::Placed& plate : draw_poster(Atlas(scene, view)).drawings) {
        for (const Item& item : plate.drawing.items) {
            if (const auto* label = std::get_if<Label>(&item)) {
                const int width = width_of(label->text, label->size, label->face);
                const int left = label->at.x - width * static_cast<int>(label->anchor) / 2;
                EXPECT_TRUE(plate.drawing.frame.contains({left, label->at.y - label->size})) << label->text;
                EXPECT_TRUE(plate.drawing.frame.contains({left + width, label->at.y})) << label->text;
            }
        }
    }
}

TEST(Svg, KeepsLabelsApartWhereThingsCrowd) {
    const scene::Scene scene = scene_from("#########\n"
                                          "#@ab#...#\n"
                                          "#cd.A.!.#\n"
                                          "#e.fB...#\n"
                                          "#########\n");
    const View view{.solution = scene::Solution{{{.at = {1, {2, 1}}}, {.at = {1, {2, 1}}}, {.at = {1, {3, 1}}}}}};
    const Atlas atlas(scene, view);
    Drawing drawing;
    draw_labels(drawing, atlas, atlas.charts().front(), scene.floors[0].tiles.bounds());
    std::vector<Rect> boxes;
    for (const Item& item : drawing.items) {
        if (const auto* label = std::get_if<Label>(&item)) {
            const int width = width_of(label->text, label->size, label->face) * 9 / 10;
            const Rect box{label->at.x - width / 2, label->at.y - label->size * 3 / 4, width, label->size * 3 / 4};
            for (const Rect other : boxes) {
                EXPECT_FALSE(box.x < other.x + other.width && other.x < box.x + box.width &&
                             box.y < other.y + other.height && other.y < box.y + box.height)
                    << label->text;
            }
            boxes.push_back(box);
        }
    }
    EXPECT_EQ(boxes.size(), 6 + 2 + 3 + 2); // keys, doors, steps and rooms
}

TEST(Svg, TakesItsTintsFromTheTheme) {
    scene::Scene scene = scene_from("####\n#@!#\n####\n");
    EXPECT_EQ(tints_of(scene).floor.rgb, colours::paper.rgb);
    scene.palette = {{"floor", "#ff0000"}, {"rock", "#nonsense"}};
    EXPECT_THAT(svg(scene), HasSubstr(R"(fill="#ffe0e0")"));
    EXPECT_EQ(tints_of(scene).hatching.rgb, colours::ink.rgb);
}

TEST(Bevels, CutTheSmallStepsOfARoomButNoPillarAlcoveOrBend) {
    const scene::Scene scene = scene_from("############\n"
                                          "##...##.#.##\n"
                                          "#.....#...##\n"
                                          "#..#..+...##\n"
                                          "#@....#...##\n"
                                          "#.....##.###\n"
                                          "########..!#\n"
                                          "############\n");
    const scene::Plan plan(scene.floors[0]);
    const auto walls = outline(scene.floors[0].tiles.bounds(), [&](Square square) { return plan.is_open(square); });
    EXPECT_THAT(bevelled_rock(plan, walls), ElementsAre(Square{1, 1}, Square{5, 1}));
}

TEST(Solution, CallsPartsAsTheMapDoes) {
    const scene::Scene scene = scene_from(R"([[floor]]
map = "@aLMADE!"
[floor.legend]
L = { piece = "lever", id = "gate" }
M = { piece = "lever", id = "gate_2" }
D = { piece = "door", opened_by = "gate" }
E = { piece = "door", opened_by = "gate_2" }
)");
    const View view{.solution = scene::Solution{{{.text = "Take the key a and throw the lever gate."},
                                                 {.text = "Throw the lever gate 2, not the lever gate3."}}}};
    const Atlas atlas(scene, view);
    EXPECT_EQ(atlas.step_text(0), "Take the key A and throw the lever L1.");
    EXPECT_EQ(atlas.step_text(1), "Throw the lever L2, not the lever gate3.");
}

TEST(Svg, LeavesOutOrnamentsOnAHugeFloor) {
    scene::Scene scene{.floors = {{.tiles = {300, 300}}}};
    for (const Square square : scene.floors[0].tiles.squares()) {
        scene.floors[0].tiles[square].open = square.y % 2 == 0;
    }
    EXPECT_LT(svg(scene).size(), 1'000'000U);
}

TEST(AnyPicture, DrawsAFloorOfSolidRock) {
    const scene::Scene scene{.floors = {{.tiles = {3, 3}}, {.number = 2}}};
    for (const auto write : {text, svg, markdown}) {
        EXPECT_THAT(write(scene, {}), HasSubstr("Floor 2"));
        EXPECT_THAT(write(scene, for_players), HasSubstr("Floor 2"));
    }
}

TEST(AnyPicture, ShowsOneFloorOnRequestAndRefusesOneThatIsNotThere) {
    const scene::Scene scene = every_piece_scene();
    for (const auto write : {text, svg, markdown}) {
        EXPECT_THAT(write(scene, {.floor = 2}), Not(HasSubstr("Cloister")));
        EXPECT_THROW(write(scene, {.floor = 3}), Refusal);
        EXPECT_THROW(write(scene, {.floor = 0}), Refusal);
    }
}

TEST(UsersText, StaysText) {
    const std::string name = "<b>&amp; [x](y) `z` \x1b[2J\n# \u8FF7\u5BAE";
    scene::Scene scene = scene_from("@..\n..!\n");
    scene.name = scene.description = scene.floors[0].name = scene.floors[0].rooms[0].name = name;

    pugi::xml_document picture;
    ASSERT_TRUE(picture.load_string(svg(scene).c_str()));
    EXPECT_STREQ(picture.child("svg").child_value("title"), "<b>&amp; [x](y) `z` \uFFFD[2J # \u8FF7\u5BAE");
    EXPECT_FALSE(picture.select_node("//b"));
    EXPECT_THAT(text(scene), Not(HasSubstr("\x1b")));
    EXPECT_THAT(markdown(scene), testing::StartsWith("# &lt;b&gt;&amp;amp; \\[x\\](y) \\`z\\` \uFFFD\\[2J \\# "));
}

TEST(Lettering, ReplacesBrokenBytesAndDirectionOverrides) {
    EXPECT_EQ(printable(" a\xff\xc0\x80 \t b\xe2\x80"), "a\uFFFD\uFFFD\uFFFD b\uFFFD\uFFFD");
    EXPECT_EQ(printable("\u202Ea\u202C\u009B"), "\uFFFDa\uFFFD\uFFFD");
}

TEST(Lettering, BreaksAtSpacesOrElseBetweenCharacters) {
    EXPECT_THAT(wrapped("one two one", 450, 100, Face::regular, 9), ElementsAre("one two", "one"));
    EXPECT_THAT(wrapped("\u4E00\u4E8C\u4E09\u56DB\u4E94", 200, 100, Face::regular, 2),
                ElementsAre("\u4E00\u4E8C", "\u4E09\u2026"));
}

TEST(Outline, MergesStraightRuns) {
    const Rect room{2, 1, 4, 3};
    EXPECT_THAT(outline({0, 0, 9, 9}, [&](Square square) { return room.contains(square); }),
                ElementsAre(Loop{{2, 1}, {6, 1}, {6, 4}, {2, 4}}));
}

TEST(Outline, WindsOnceRoundEachSquareInsideAndNoOther) {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        Grid<int> inside(8, 8);
        for (int& cell : inside.cells()) {
            cell = random.below(2);
        }
        Grid<int> winding(8, 8);
        for (const Loop& loop : outline(inside.bounds(), [&](Square square) { return inside[square] == 1; })) {
            for (std::size_t index = 0; index < loop.size(); ++index) {
                const Square from = loop[index];
                const Square to = loop[(index + 1) % loop.size()];
                ASSERT_TRUE(from.x == to.x || from.y == to.y);
                for (const Square square : squares_of({0, std::min(from.y, to.y), from.x, std::abs(to.y - from.y)})) {
                    winding[square] += to.y > from.y ? 1 : -1;
                }
            }
        }
        ASSERT_TRUE(winding == inside) << "round " << round;
    }
}

} // namespace
} // namespace lintel::pictures
