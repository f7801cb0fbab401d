#include "base/limits.hpp"
#include "prove/prove.hpp"
#include "support/contents.hpp"
#include "support/refusals.hpp"
#include "support/sheets.hpp"

#include <gmock/gmock.h>

namespace lintel::sheet {
namespace {

using namespace support;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string faults_in(const std::string& text) {
    Diagnostics found;
    const std::string refusal = refusal_of([&] { dungeon_from(text, found); });
    return refusal == "accepted" ? said(found) : "refused " + refusal;
}

std::string floor_with(const std::string& rows, const std::string& more = {}) {
    return "[[floor]]\nmap = '''\n" + rows + "'''\n" + more;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

TEST(Sheet, OfFormatOneStillOpensAndMeansTheSame) {
    const std::string text = file_text("tests/fixtures/sheet-format-1.toml");
    const model::Dungeon dungeon = dungeon_from(text);
    ASSERT_EQ(dungeon.floor_count(), 2);
    EXPECT_EQ(dungeon.name, "The Sluice");
    EXPECT_EQ(dungeon.settings.run_mm_per_s, 9000);
    EXPECT_EQ(dungeon.props["music"]["volume"], 0.5);
    EXPECT_EQ(dungeon.floor(1).terrain_at({13, 5})->piece, "water");
    EXPECT_EQ((dungeon.floor(1).tiles[{3, 6}].shape), model::Shape::corridor);
    EXPECT_EQ(dungeon.floor(1).rooms[1].rects.size(), 2U);
    EXPECT_EQ((dungeon.floor(2).tiles[{9, 1}].height), 2);
    EXPECT_EQ(dungeon.floor(2).things.back().side, Direction::west);
    EXPECT_EQ(prove::prove(rules_from(text)).verdict, prove::Verdict::proven);
}

TEST(Sheet, OfANewerFormatIsRefused) {
    EXPECT_THAT(faults_in("format = 2\n" + floor_with("@!\n")), StartsWith("refused 1:10 file.newer_format"));
}

TEST(Sheet, GivesEachThingTheLineAndColumnOfItsGlyph) {
    const model::Dungeon dungeon =
        dungeon_from("```\n" + floor_with("###\n#…é!\n", "[floor.legend]\n\"é\" = \"Start\"\n```"));
    const model::Thing& start = dungeon.floor(1).things.front();
    EXPECT_EQ(start.piece, "start");
    EXPECT_EQ(start.at, (Square{4, 1}));
    EXPECT_EQ(std::pair(start.source.line, start.source.column), std::pair(5, 3));
    EXPECT_EQ(start.definition.line, 8);
}

TEST(Sheet, ReportsAllItsFaultsInOneRun) {
    const std::string text = "nmae = 'x'\n" + floor_with("@7!\n", R"(heights = '0x0'
[floor.legend]
LL = { piece = "lever" }
Q = { piece = "levver" }
[[floor.thing]]
piece = "key"
[[floor.room]]
rects = [[0, 0, 0, 1]]
)");
    EXPECT_THAT(faults_in(text),
                AllOf(HasSubstr("1:1 field.unknown"), HasSubstr("4:2 glyph.unknown"), HasSubstr("6:13 field.invalid"),
                      HasSubstr("8:1 field.invalid"), HasSubstr("9:15 piece.unknown"), HasSubstr("10:1 field.missing"),
                      HasSubstr("13:9 field.invalid")));
}

TEST(Sheet, SaysWhereATitleBelongs) {
    EXPECT_THAT(faults_in("\nThe Crypt\n" + floor_with("@!\n")),
                AllOf(HasSubstr("2:1"), HasSubstr("name = \"The Crypt\"")));
}

TEST(Sheet, SaysWhereAFloorsTablesBelong) {
    EXPECT_THAT(faults_in(floor_with("@!\n", "[legend]\n")), HasSubstr("[floor.legend]"));
}

TEST(Sheet, PaintsTerrainUnlessItLiesOnRockOrOtherTerrain) {
    const auto acid_at = [](int x) { return "[[floor.thing]]\npiece = 'acid'\nat = [" + std::to_string(x) + ", 0]\n"; };
    const model::Floor floor = dungeon_from(floor_with(".~#\n", acid_at(0) + acid_at(1) + acid_at(2))).floor(1);
    EXPECT_EQ(floor.terrain_at({0, 0})->piece, "acid");
    EXPECT_EQ(floor.terrain_at({1, 0})->piece, "water");
    EXPECT_EQ(floor.things.size(), 2U);
}

TEST(Sheet, TakesOtherWaysToSpellTheSameMap) {
    const std::string clean = contents_of(dungeon_from(floor_with("#@#\n#!#\n")));
    for (const std::string text :
         {"[floor]\nmap = ['#@#', '#!#']", "[[floor]]\nmap = \"#@#\\n#!#\"",
          "[[floor]]\nmap = '''  \n#@#  \n#!#\t\n\n  '''", "[[floor]]\nmap = '''\n\t#@#\n\t#!#\n\t'''",
          "[[floor]]\nmap = '''\nX@X\nX!X'''\nlegend = { X = 'rock' }"}) {
        EXPECT_EQ(contents_of(dungeon_from(text)), clean) << text;
    }
}

const std::string typed_grid = "#######\n#@...a#\n# #A###\n# #..!#\n#######\n";

TEST(Grid, ReadsLikeTheCleanOneHoweverItWasSaved) {
    const std::string clean = contents_of(dungeon_from(typed_grid));
    std::string pasted;
    for (const char each : typed_grid) {
        pasted += each == '\n' ? "\n" : each == ' ' ? "\t" : std::string{each, '\t'};
    }
    for (const std::string& text :
         {"\n \n" + typed_grid + "\n\n", replaced(typed_grid, "\n", "  \r\n"), "```text\n" + typed_grid + "```",
          replaced(typed_grid, "...", "…"), replaced(typed_grid, " ", "\u00A0"), pasted}) {
        EXPECT_EQ(contents_of(dungeon_from(text)), clean) << text;
    }
}

TEST(Grid, TakesWordsAboveItAsItsTitle) {
    for (const std::string above : {"Level 1: Crypt\n", "# Level 1: Crypt\n\n", "Level 1: Crypt\n=====\n"}) {
        model::Dungeon dungeon = dungeon_from(above + typed_grid);
        EXPECT_EQ(dungeon.name, "Level 1: Crypt");
        dungeon.name.clear();
        EXPECT_EQ(contents_of(dungeon), contents_of(dungeon_from(typed_grid))) << above;
    }
}

TEST(Grid, KeepsARowOfKeysAndDoorsAsARow) {
    EXPECT_EQ(dungeon_from("@abAB!").floor(1).things.size(), 6U);
    EXPECT_EQ(dungeon_from("#abcd#\n#@..!#").floor(1).tiles.height(), 2);
    EXPECT_EQ(dungeon_from("abc\n@.!").floor(1).tiles.height(), 2);
}

TEST(Grid, NamesWhatWouldBeMisread) {
    EXPECT_THAT(faults_in(typed_grid + "\nThe key opens the door\n"), StartsWith("7:1 grid.caption"));
    EXPECT_THAT(faults_in(typed_grid + "\n@ = start\n"), StartsWith("7:1 grid.caption"));
    EXPECT_THAT(faults_in("#,#,#,#\n#,@,!,#\n#,#,#,#\n"), HasSubstr("commas"));
    EXPECT_THAT(faults_in("# # # #\n# @ ! #\n# # # #\n"), HasSubstr("spaces"));
    EXPECT_THAT(faults_in("#####\n#@\t!#\n"), AllOf(StartsWith("2:3 glyph.unknown"), HasSubstr("a tab")));
    EXPECT_THAT(faults_in("#####\n#@—!#\n"), HasSubstr("a long dash"));
}

TEST(Limits, OfAFloorsSides) {
    EXPECT_EQ(faults_in(repeated(".", limits::floor_side) + repeated("\n.", limits::floor_side - 1)), "");
    EXPECT_THAT(faults_in(repeated(".", limits::floor_side + 1)), HasSubstr("limit of 1024 x 1024"));
    EXPECT_THAT(faults_in(repeated(".\n", limits::floor_side + 1)), HasSubstr("limit of 1024 x 1024"));
}

TEST(Limits, OfFloors) {
    EXPECT_EQ(faults_in(repeated(floor_with(".\n"), limits::floors)), "");
    EXPECT_THAT(faults_in(repeated(floor_with(".\n"), limits::floors + 1)), HasSubstr("limit of 256 floors"));
}

TEST(Limits, OfSquares) {
    const std::string eight_million = repeated(floor_with(repeated(".", 1000) + repeated("\n.", 999)), 8);
    EXPECT_EQ(faults_in(eight_million), "");
    EXPECT_THAT(faults_in(eight_million + floor_with(".")), HasSubstr("limit of 8000000 squares"));
}

TEST(Limits, OfThingsWhichTerrainIsNot) {
    const std::string rows = repeated(repeated("+", 1000) + "\n", 100) + repeated("~", 1000);
    EXPECT_EQ(faults_in(rows), "");
    EXPECT_THAT(faults_in(rows + "+"), HasSubstr("limit of 100000 things"));
}

TEST(Limits, StopALegendFromMultiplyingItsText) {
    const std::string legend = "legend.x = { piece = 'spikes', props.text = '" + repeated("a", 1'000'000) + "' }";
    EXPECT_THAT(faults_in(floor_with(repeated("x", 1000), legend)), HasSubstr("limit.thing_data"));
}

} // namespace
} // namespace lintel::sheet
