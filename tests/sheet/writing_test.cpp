#include "base/random.hpp"
#include "sheet/reader.hpp"
#include "support/contents.hpp"
#include "support/sheets.hpp"

#include <gmock/gmock.h>

namespace lintel::sheet {
namespace {

using namespace support;

/// Any piece with any data, anywhere: the writer must keep a dungeon's faults too.
model::Thing random_thing(Random& random, int variety) {
    const std::vector<std::string> pieces{"door", "key",  "lever", "water",   "ground",
                                          "dark", "wall", "start", "nonsense"};
    const std::vector<std::string> glyphs{"", "", "", "A", "a", "L", "~", "'", "#", "é", "\"", "\\", "1", "ab"};
    model::Thing thing{.piece = random.pick(pieces)};
    thing.glyph = random.pick(glyphs);
    if (random.chance(1, 2)) {
        const char letter = static_cast<char>('a' + random.below(2));
        thing.fields.set(thing.piece == "door" ? "needs" : "id", std::string(1, letter));
    }
    if (random.chance(variety, 10)) {
        thing.props.set("a \"key\"", List{random.below(variety * 20), "two\nlines"});
    }
    if (random.chance(1, 8)) {
        thing.side = random.pick(all_directions);
    }
    return thing;
}

model::Dungeon random_dungeon(int seed) {
    Random random(seed);
    const int variety = random.between(1, 10);
    const int width = random.between(1, 2 + variety * 2);
    model::Floor floor{.tiles = {width, random.between(1, 2 + variety * 2)}};
    floor.has_heights = random.chance(1, 3);
    for (model::Tile& tile : floor.tiles.cells()) {
        tile.shape = static_cast<model::Shape>(random.weighted(std::array{2, 6, 1}));
        tile.height = static_cast<std::uint8_t>(floor.has_heights ? random.below(10) : 0);
    }
    for (int left = random.below(width * floor.tiles.height() + 1); left > 0; --left) {
        model::Thing thing = random_thing(random, variety);
        thing.at.x = random.between(-1, width);
        thing.at.y = random.below(floor.tiles.height());
        if (random.chance(1, 2)) {
            place(floor, std::move(thing), catalog());
        } else {
            floor.things.push_back(std::move(thing));
        }
    }
    return {.name = "```\n'''", .floors = {floor}};
}

TEST(Writing, KeepsAnyDungeonAndThenGivesTheSameBytes) {
    for (int seed = 1; seed <= 400; ++seed) {
        const model::Dungeon dungeon = random_dungeon(seed);
        const std::string text = write_sheet(dungeon, catalog());
        Diagnostics found;
        const model::Dungeon again = dungeon_from(text, found);
        ASSERT_THAT(codes_of(found), testing::IsEmpty()) << seed << text;
        ASSERT_EQ(contents_of(again), contents_of(dungeon)) << seed;
        ASSERT_EQ(write_sheet(again, catalog()), text) << seed;
    }
}

TEST(Writing, LeavesATidySheetAsItWas) {
    const std::string text = file_text("tests/fixtures/sheet-format-1.toml");
    EXPECT_EQ(write_sheet(dungeon_from(text), catalog()), text);
}

TEST(Writing, MakesUpNoGlyphThatLooksLikeTheDoorOfAKey) {
    model::Dungeon dungeon = dungeon_from("@l.!");
    dungeon.floor(1).things.push_back({.piece = "lever", .at = {2, 0}, .fields = {{"id", "x"}}});
    EXPECT_THAT(write_sheet(dungeon, catalog()), testing::HasSubstr("@l1!"));
}

TEST(Writing, KeepsDefinitionsInTheirOrder) {
    const compile::Catalog pieces(
        {{.name = "spell", .layer = compile::Layer::dungeon}, {.name = "beast", .layer = compile::Layer::dungeon}});
    const std::string text =
        "format = 1\n\n[generated]\nseed = \"7\"\n\n[[floor]]\nmap = '''\n.\n'''\n\n[[beast]]\nat = 1\n\n"
        "[[spell]]\nprops = { a = 1 }\n\n[[beast]]\n";
    Diagnostics found;
    EXPECT_EQ(write_sheet(read_sheet(text, pieces, found), pieces), text);
    EXPECT_TRUE(found.empty());
}

} // namespace
} // namespace lintel::sheet
