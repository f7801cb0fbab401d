#include "cards/drawing.hpp"
#include "cards/read.hpp"
#include "cards/regions.hpp"
#include "cards/trial.hpp"
#include "support/decks.hpp"

#include <gmock/gmock.h>

#include <set>

namespace lintel::cards {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A card whose map starts on line 4.
std::string drawn_card(std::string_view kind, std::string_view map, std::string_view rest = {}) {
    return "card = \"" + std::string(kind) + "\"\nname = \"Mine\"\nmap = '''\n" + std::string(map) + "'''\n" +
           std::string(rest);
}

Diagnostics card_faults(std::string_view text) {
    Diagnostics diagnostics;
    if (const auto card = read_card(text, "mine.toml", diagnostics)) {
        add_from_file(diagnostics, try_out(*card, built_in_deck()), "mine.toml");
    }
    return diagnostics;
}

template <typename Face>
Face sound_card(std::string_view text) {
    Diagnostics diagnostics = card_faults(text);
    if (!diagnostics.empty()) {
        throw Refusal(std::move(diagnostics));
    }
    return static_cast<const Face&>(*read_card(text, "mine.toml", diagnostics));
}

constexpr std::string_view block_legend = R"([legend]
P = { piece = "puzzle", kind = "blocks" }
b = { piece = "block" }
o = { piece = "plate" }
)";

struct BrokenCard {
    std::string name;
    std::string text;
    std::string code;
    int line = 0;
    std::string says;
};

std::vector<BrokenCard> broken_cards() {
    const std::string monster = "card = \"monster\"\nname = \"Mine\"\n";
    return {
        {"no kind", "name = \"Mine\"\n", "field.missing", 1, "what kind of card"},
        {"unknown kind", "card = \"rom\"\n", "field.invalid", 1, "room"},
        {"no name", "card = \"seed\"\n", "field.missing", 1, "name"},
        {"name of signs", "card = \"seed\"\nname = \"?!\"\n", "field.invalid", 2, "letter"},
        {"newer", "format = 2\ncard = \"seed\"\n", "file.newer_format", 1, "2"},
        {"mistyped field", monster + "hit_point = 3\n", "field.unknown", 3, "hit_points"},
        {"out of range", monster + "\nhit_points = 0\n", "field.invalid", 4, "hit_points"},
        {"backward group", monster + "group = [3, 2]\n", "field.invalid", 3, "fewest"},
        {"unknown loot", monster + "loot = [\"hat\"]\n", "field.invalid", 3, "potion"},
        {"unknown drop", monster + "drops = [{ item = \"hat\" }]\n", "id.unknown", 2, "hat"},
        {"form without cause", monster + "[[form]]\nname = \"X\"\n", "field.invalid", 3, "among"},
        {"unknown theme", monster + "theme = \"icy\"\n", "card.never_dealt", 2, "ice"},
        {"item of no kind", "card = \"player\"\nname = \"Mine\"\n", "field.missing", 2, "kind"},
        {"bad colour", "card = \"theme\"\nname = \"M\"\npalette.rock = \"red\"\n", "field.invalid", 3, "rrggbb"},
        {"walkable block", "card = \"theme\"\nname = \"M\"\nroles.block = \"chest\"\n", "field.invalid", 3, "fixture"},
        {"no boss room", drawn_card("layout", "...\n"), "layout.invalid", 3, "no boss room"},
        {"bent room", drawn_card("layout", "BB..\nBBaa\n..a.\n"), "layout.invalid", 5, "rectangle"},
        {"rooms apart", drawn_card("layout", "BB.#\nBB.#\n###.\n"), "layout.invalid", 6, "not joined"},
        {"water in a layout", drawn_card("layout", "BB.\nBB~\n"), "layout.invalid", 5, "not a cell"},
        {"unknown glyph", drawn_card("room", "...\n.7.\n"), "glyph.unknown", 5, "7"},
        {"unknown role", drawn_card("room", "L..\n...\n", "legend.L = { role = \"liqid\" }"), "field.invalid", 7,
         "liquid"},
        {"one row", drawn_card("room", "....\n"), "card.size", 3, "4 x 1"},
        {"stairs", drawn_card("room", "...\n..>\n"), "card.piece_barred", 5, "stairs"},
        {"stray letter", drawn_card("room", "...\n..m\n"), "card.piece_barred", 5, "[legend]"},
        {"door that eats keys", drawn_card("room", "...\n..=\n"), "card.piece_barred", 5, "spends"},
        {"no way in", drawn_card("room", "~~~\n~.~\n~~~\n"), "card.exits", 3, "edge"},
        {"river with no ford", drawn_card("room", ".~.\n.~.\n", "exits = [\"west\", \"east\"]"), "card.exits", 3,
         "edge"},
        {"prize on an island", drawn_card("room", "...~~\n...~!\n"), "card.prize", 5, "stairs"},
        {"door with no lever", drawn_card("room", "...\n..T\n", "legend.T = { piece = \"door\", opened_by = \"x\" }"),
         "id.unknown", 7, "x"},
        {"unknown monster", drawn_card("room", "...\n..M\n", "legend.M = { piece = \"monster\", kind = \"gobbo\" }"),
         "id.unknown", 3, "gobbo"},
        {"no stone", drawn_card("puzzle", "...\n.!.\n"), "card.puzzle", 3, "stone"},
        {"cornered block", drawn_card("puzzle", "P!.b\n..o.\n....\n", block_legend), "puzzle.unsolvable", 4, ""},
        {"prize out of reach", drawn_card("puzzle", "P...~!\n.bo.~~\n......\n", block_legend), "card.unsolvable", 3,
         "tool"},
        {"no boss", drawn_card("boss", "...\n.!.\n"), "card.boss", 3, "one square"},
    };
}

TEST(BrokenCards, EachIsReportedWithItsFileItsLineAndItsCause) {
    for (const BrokenCard& broken : broken_cards()) {
        SCOPED_TRACE(broken.name);
        const Diagnostics faults = card_faults(broken.text);
        if (faults.empty()) {
            ADD_FAILURE() << "It passed.";
            continue;
        }
        EXPECT_EQ(faults.front().code, broken.code);
        EXPECT_EQ(faults.front().file, "mine.toml");
        EXPECT_EQ(faults.front().source.line, broken.line);
        EXPECT_THAT(faults.front().message + faults.front().advice, HasSubstr(broken.says));
    }
}

TEST(Cards, AnIdIsTheNameAsOneWord) {
    EXPECT_EQ(id_for("  Miner's Maul (No. 2) "), "miners_maul_no_2");
    EXPECT_EQ(id_for("Épée"), "Épée");
}

TEST(Cards, AreReadAsPeopleSaveThem) {
    const auto card = sound_card<RoomCard>("\xEF\xBB\xBF```toml\r\ncard = \"Room\"\r\nname = \"Mine\"\r\n"
                                           "map = '''\r\n...  \r\n...\r\n'''\r\n```\r\n");
    EXPECT_EQ(card.variants.front().width(), 3);
}

TEST(LayoutCards, AreTrimmedOfRock) {
    EXPECT_THAT(sound_card<LayoutCard>(drawn_card("layout", "######\n# BB.\n#@BB\n")).rows,
                ElementsAre("#BB.", "@BB#"));
}

TEST(RoomCards, MayBeDrawnWithAnOuterWall) {
    const Drawing drawing = sound_card<RoomCard>(drawn_card("room", "#####\n#...#\n#..!#\n#####\n")).variants.front();
    EXPECT_EQ(drawing.floor.tiles.bounds(), (Rect{0, 0, 3, 2}));
    EXPECT_EQ(drawing.prize, (Square{2, 1}));
}

TEST(RoomCards, ExitsLieOnOneBankOfARiverWithNoFord) {
    const RoomCard card = sound_card<RoomCard>(drawn_card("room", ".~...\n.~...\n.~...\n"));
    for (const Drawing::Exit exit : card.variants.front().exits) {
        EXPECT_GE(exit.at.x, 2);
    }
}

TEST(RoomCards, MarkedExitsAreTheOnlyOnes) {
    const Drawing drawing = sound_card<RoomCard>(drawn_card("room", "...\n...\n.@.\n")).variants.front();
    ASSERT_EQ(drawing.exits.size(), 1U);
    EXPECT_EQ(drawing.exits.front().at, (Square{1, 2}));
    EXPECT_EQ(drawing.exits.front().side, Direction::south);
}

TEST(RoomCards, TurnOnlyAsFarAsTheirExitsAllow) {
    const auto count = [](std::string_view rest) {
        return orientations_of(sound_card<RoomCard>(drawn_card("room", "...\n...\n...\n", rest))).size();
    };
    EXPECT_EQ(count(""), 8U);
    EXPECT_EQ(count("exits = [\"west\", \"east\"]"), 4U);
    EXPECT_EQ(count("exits = \"north\""), 2U);
    EXPECT_EQ(count("turns = false"), 1U);
}

TEST(PuzzleCards, AreSolvedWithTheToolThatTheyNeed) {
    const std::string map = "P!o.\n:...\n:b..\n::#.\n";
    EXPECT_THAT(support::codes_of(card_faults(drawn_card("puzzle", map, block_legend))),
                testing::Contains("puzzle.unsolvable"));
    EXPECT_THAT(card_faults(drawn_card("puzzle", map, "needs = \"shovel\"\n" + std::string(block_legend))), IsEmpty());
}

TEST(Stamping, TurnsSidesWithTheMapAndPrefixesTheCardsOwnIds) {
    const RoomCard card = sound_card<RoomCard>(drawn_card("room", "V..#.\n...D.\n.!.#G\n", R"([legend]
V = { piece = "lever", id = "gate" }
G = { piece = "chest", gold = 1, needs = "gate" }
D = { piece = "door", opens_from = "west" })"));
    for (const Orientation orientation : orientations_of(card)) {
        model::Floor floor{.tiles = {7, 7}};
        const Placing placing{&card.variants.front(), orientation, {1, 1}};
        stamp(card, placing, {ThemeCard{}, "mine."}, floor);
        ASSERT_EQ(floor.things.size(), 3U);
        EXPECT_EQ(floor.things[0].fields["id"], Value("mine.gate"));
        EXPECT_EQ(floor.things[2].fields["needs"], Value("mine.gate"));
        const model::Thing& door = floor.things[1];
        EXPECT_EQ(step(door.at, direction_named(door.fields["opens_from"].text()).value()), placing({2, 1}));
        EXPECT_TRUE(placing.bounds().contains(door.at));
    }
}

TEST(Stamping, TurnsMechanismsAndGivesEachRoomItsOwnState) {
    const RoomCard card = sound_card<RoomCard>(drawn_card("room", "#######\n#C.0._#\n#...).#\n#!Q.~.#\n", R"x(
seals_until = "plate or tide == low"
[state]
tide = ["low", "plate"]
[legend]
C = { piece = "control", when = "not plate or swim", does = ["cycle tide"] }
0 = "crate"
_ = { piece = "pressure_plate", id = "plate" }
")" = { piece = "one_way", toward = "west" }
Q = { piece = "teleporter", to = [1, 5, 2] }
"~" = { piece = "water", present_while = "tide==plate" })x"));
    const ThemeCard theme;
    const Setting setting{theme, "mine.", 2};
    for (const Orientation orientation : orientations_of(card)) {
        model::Floor floor{.tiles = {7, 7}};
        const Placing placing{&card.variants.front(), orientation, {1, 1}};
        stamp(card, placing, setting, floor);
        const Square landing = placing({4, 1});
        EXPECT_EQ(floor.things.back().fields["to"], Value(List{2, landing.x, landing.y}));
        const Square ledge = placing({3, 1});
        EXPECT_EQ(step(ledge, direction_named(floor.terrain_at(ledge)->fields["toward"].text()).value()),
                  placing({2, 1}));
        EXPECT_EQ(floor.things[0].fields["when"].text(), "not mine.plate or swim");
        EXPECT_EQ(floor.things[0].fields["does"].list().at(0).text(), "cycle mine_tide");
        EXPECT_EQ(floor.things[2].fields["id"].text(), "mine.plate");
        EXPECT_EQ(floor.terrain_at(placing({3, 2}))->fields["present_while"].text(), "mine_tide==plate");
        EXPECT_EQ(floor.rooms.at(0).seals_until.text(), "mine.plate or mine_tide == low");
        EXPECT_TRUE(floor.rooms.at(0).resets);
    }
    Table state;
    declare_state(card, setting, state);
    EXPECT_EQ(state["mine_tide"], card.state["tide"]);
}

TEST(Stamping, RefusesATeleporterThatLeadsOffTheCard) {
    for (const std::string to : {"[2, 0, 0]", "[1, 9, 0]"}) {
        const std::string legend = "legend.Q = { piece = 'teleporter', to = " + to + " }";
        EXPECT_THAT(support::codes_of(card_faults(drawn_card("room", "Q..\n.!.\n", legend))),
                    ElementsAre("card.piece_barred"));
    }
}

TEST(Mazes, DifferEachTimeAndLeaveOneWayToEverySquare) {
    const Drawing& drawing = find(built_in_cards().puzzles, "Shifting Maze")->variants.front();
    std::set<std::set<Square>> mazes;
    for (int seed = 0; seed < 20; ++seed) {
        Random random(seed);
        const std::vector<Square> drawn = maze_walls(drawing, random);
        const std::set<Square> walls(drawn.begin(), drawn.end());
        const auto is_open = [&](Square square) { return drawing.floor.is_open(square) && !walls.contains(square); };
        std::size_t squares = 0;
        std::size_t steps = 0;
        for (const Square square : drawing.floor.tiles.squares()) {
            squares += is_open(square) ? 1 : 0;
            for (const Direction side : {Direction::east, Direction::south}) {
                steps += is_open(square) && is_open(step(square, side)) ? 1 : 0;
            }
        }
        Grid<std::uint8_t> seen(drawing.width(), drawing.height());
        EXPECT_EQ(spread(drawing.prize, seen, is_open).size(), squares);
        EXPECT_EQ(steps, squares - 1);
        mazes.insert(walls);
    }
    EXPECT_GE(mazes.size(), 18U);
}

} // namespace
} // namespace lintel::cards
