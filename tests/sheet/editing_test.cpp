#include "sheet/reader.hpp"
#include "support/contents.hpp"
#include "support/sheets.hpp"
#include "typist.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <functional>

namespace lintel::sheet {
namespace {

using namespace support;
using model::Dungeon;
using model::Floor;
using model::Shape;
using model::Thing;

constexpr std::string_view crypt = R"(# The Crypt, for Friday
name = 'Crypt' # ask about the boss

[[floor]]
map = '''
  #########
  #@.L.T.!#
  #.b.b..#
  ########
'''

[floor.legend]
T = {piece="Door", opened_by="sluice"}   # the trick
w = "water"
L = { piece = "lever", id = "sluice" }
b = { piece = "fixture", shape = "torch" }

# by the wall
[[floor.thing]]
at = [ 8, 2 ]
piece = "chest"
gold = 0x10

[[floor.room]]
at = [3, 1]
pinned = false
)";

Thing& thing_at(Dungeon& dungeon, Square square) {
    return *std::ranges::find(dungeon.floor(1).things, square, &Thing::at);
}

void remove_at(Dungeon& dungeon, Square square) {
    std::erase_if(dungeon.floor(1).things, [&](const Thing& thing) { return thing.at == square; });
}

std::string after_change(std::string_view bytes, const std::function<void(Dungeon&)>& change) {
    Dungeon dungeon = dungeon_from(bytes);
    change(dungeon);
    return edit_sheet(bytes, dungeon, catalog());
}

std::string crypt_with(std::initializer_list<std::pair<std::string_view, std::string_view>> replacements) {
    std::string text(crypt);
    for (const auto& [from, to] : replacements) {
        text.replace(text.find(from), from.size(), to);
    }
    return text;
}

/// The old map lies at `shift` in the new one.
void resize(Floor& floor, int width, int height, Square shift) {
    Grid<model::Tile> tiles(width, height);
    for (const Square square : tiles.squares()) {
        tiles[square] = floor.tiles.get({square.x - shift.x, square.y - shift.y});
    }
    floor.tiles = tiles;
    for (Thing& thing : floor.things) {
        thing.at = {thing.at.x + shift.x, thing.at.y + shift.y};
    }
}

TEST(Editing, DrawsANewThingWithAGlyphThatTheSheetHas) {
    EXPECT_EQ(after_change(crypt,
                           [](Dungeon& dungeon) {
                               dungeon.floor(1).things.push_back({.piece = "chest", .at = {4, 1}});
                               dungeon.floor(1).paint({3, 2}, {.piece = "water"});
                           }),
              crypt_with({{"@.L", "@$L"}, {"#.b", "#wb"}}));
}

TEST(Editing, ChangesOnlyTheFieldThatChanged) {
    EXPECT_EQ(after_change(crypt,
                           [](Dungeon& dungeon) {
                               dungeon.name = "Tomb";
                               thing_at(dungeon, {7, 1}).fields.set("closes_after", 10);
                               thing_at(dungeon, {8, 2}).at = {7, 2};
                               dungeon.floor(1).rooms[0].name = "Hall";
                           }),
              crypt_with({{"'Crypt'", "'Tomb'"},
                          {"\"sluice\"}", "\"sluice\", closes_after = 10}"},
                          {"[ 8, 2 ]", "[ 7, 2 ]"},
                          {"false\n", "false\nname = \"Hall\"\n"}}));
}

TEST(Editing, KeepsTheCommentsOfTheStateAndOfAGraph) {
    const auto graph = [](const std::string& most, const std::string& prize, const std::string& when) {
        return "[state]\n# ammunition\nbombs = { start = 0, most = " + most +
               " } # for now\n\n"
               "[[area]] # the hub\nid = \"hall\"\nthings = [\n  \"start\", # by the well\n  { piece = \"key\", id = "
               "\"" +
               prize +
               "\" },\n]\n\n[[area]]\nid = \"vault\"\n\n"
               "# too easy?\n[[passage]]\nfrom = \"hall\"\nto = \"vault\"\nwhen = \"" +
               when + "\" # or flight\n";
    };
    EXPECT_EQ(edit_sheet(graph("5", "a", "a"), dungeon_from(graph("9", "b", "bombs > 2")), catalog()),
              graph("9", "b", "bombs > 2"));
}

TEST(Editing, GivesOneOfSeveralThingsALineOfItsOwn) {
    EXPECT_EQ(after_change(crypt,
                           [](Dungeon& dungeon) {
                               dungeon.floor(1).paint({4, 2}, {.piece = "fixture", .fields = {{"shape", "altar"}}});
                           }),
              crypt_with({{"#.b", "#.1"},
                          {"\"torch\" }\n", "\"torch\" }\n1 = { piece = \"fixture\", shape = \"altar\" }\n"}}));
}

TEST(Editing, RemovesALegendLineWithItsLastUseUnlessItHasAComment) {
    EXPECT_EQ(after_change(crypt,
                           [](Dungeon& dungeon) {
                               remove_at(dungeon, {5, 1});
                               remove_at(dungeon, {7, 1});
                           }),
              crypt_with({{"L.T", "..."}, {"L = { piece = \"lever\", id = \"sluice\" }\n", ""}}));
}

TEST(Editing, KeepsAMapsOwnLookAsItGrows) {
    const auto dig_north_west = [](Dungeon& dungeon) {
        Floor& floor = dungeon.floor(1);
        resize(floor, floor.tiles.width() + 1, floor.tiles.height() + 1, {1, 1});
        floor.tiles[{2, 1}].shape = Shape::floor;
    };
    EXPECT_EQ(after_change("[[floor]]\nlegend.'█' = 'rock'\nmap = [\n  '█████', # top\n  '█@…!',\n]\n", dig_north_west),
              "[[floor]]\nlegend.'█' = 'rock'\nmap = [\n  \"██████\",\n  '██.███', # top\n  '██@…!',\n]\n");
}

TEST(Editing, RemovesTheRightFloor) {
    const std::string first = "[[floor]]\nmap = '@>'\nlegend.x = 'spikes'\n";
    const std::string last = "\n[[floor]]\nmap = '<!'\nlegend.z = 'dark'\n";
    EXPECT_EQ(after_change(first + "\n[[floor]]\nmap = '<>'\n[floor.legend]\ny = 'water'\n" + last,
                           [](Dungeon& dungeon) { dungeon.floors.erase(dungeon.floors.begin() + 1); }),
              first + last);
}

TEST(Editing, RefusesASheetThatDidNotAllReachTheDungeon) {
    EXPECT_THROW(edit_sheet("nmae = 'x'\n[[floor]]\nmap = '@!'\n", dungeon_from("@.!"), catalog()), Refusal);
}

Thing any_thing(Random& random, const Floor& floor) {
    const std::array pieces{"door", "key", "lever", "water", "ground", "dark", "wall", "chest", "nonsense"};
    const std::array glyphs{"", "", "", "", "A", "a", "L", "~", "é", "\"", "\\", "1"};
    Thing thing{.piece = random.pick(pieces)};
    thing.at.x = random.below(floor.tiles.width());
    thing.at.y = random.below(floor.tiles.height());
    thing.glyph = random.pick(glyphs);
    if (random.chance(1, 2)) {
        thing.fields.set(thing.piece == "door" ? "needs" : "id", random.pick(std::array{"a", "b", "it's"}));
    }
    if (random.chance(1, 4)) {
        thing.props.set("a \"key\"", List{random.below(3), "two\nlines", Table{{"deep", 1.5}}});
    }
    if (random.chance(1, 8)) {
        thing.side = random.pick(all_directions);
    }
    return thing;
}

Floor any_floor(Random& random) {
    const int width = random.between(3, 9);
    Floor floor{.tiles = {width, random.between(1, 6)}};
    floor.has_heights = random.chance(1, 3);
    for (model::Tile& tile : floor.tiles.cells()) {
        tile.shape = static_cast<Shape>(random.weighted(std::array{3, 6, 1}));
        tile.height = static_cast<std::uint8_t>(floor.has_heights && tile.is_open() ? random.below(3) : 0);
    }
    for (int left = random.below(width); left > 0; --left) {
        place(floor, any_thing(random, floor), catalog());
    }
    return floor;
}

template <typename Item>
void add_or_remove(Random& random, std::vector<Item>& items, Item fresh, int least = 0) {
    const int count = static_cast<int>(items.size());
    if (count > least && random.chance(1, 2)) {
        items.erase(items.begin() + random.below(count));
    } else {
        items.insert(items.begin() + random.below(count + 1), std::move(fresh));
    }
}

void change_table(Random& random, Table& table) {
    const std::array<Value, 6> values{
        1, "text", List{1, 2, 3}, List{2, 4}, Table{{"x", 1}, {"y", Table{{"z", 2}}}}, Table{{"y", Table{}}}};
    const std::string key = random.pick(std::array{"id", "one", "two words"});
    if (random.chance(1, 3)) {
        table.erase(key);
    } else {
        table.set(key, random.pick(values));
    }
}

void change_at_random(Random& random, Dungeon& dungeon) {
    Floor& floor = dungeon.floor(random.between(1, dungeon.floor_count()));
    const Thing fresh = any_thing(random, floor);
    Thing spare;
    Thing& thing = floor.things.empty() ? spare : floor.things[random.below(static_cast<int>(floor.things.size()))];
    const std::string words = random.pick(std::array{"", "Crypt", "it's \"#1\"", "two\nlines\n", "back\\slash"});
    const std::vector<std::function<void()>> changes{
        [&] { floor.tiles[fresh.at] = {.shape = static_cast<Shape>(random.below(3))}; },
        [&] { place(floor, fresh, catalog()); },
        [&] { add_or_remove(random, floor.things, fresh); },
        [&] { thing.at = fresh.at; },
        [&] { change_table(random, thing.fields); },
        [&] { change_table(random, thing.props); },
        [&] { change_table(random, random.chance(1, 2) ? dungeon.props : dungeon.generated); },
        [&] { (random.chance(1, 2) ? floor.name : dungeon.description) = words; },
        [&] { add_or_remove(random, dungeon.starts_with, words + "x"); },
        [&] { dungeon.settings.square_mm = random.between(2, 3) * 1000; },
        [&] { add_or_remove(random, floor.rooms, {.at = fresh.at, .name = words}); },
        [&] { std::ranges::for_each(floor.rooms, [&](model::RoomContent& room) { room.description = words; }); },
        [&] { add_or_remove(random, dungeon.definitions, {.piece = "item", .fields = fresh.fields}); },
        [&] { add_or_remove(random, dungeon.floors, any_floor(random), 1); },
        [&] {
            floor.has_heights = random.chance(4, 5);
            floor.tiles[fresh.at].height = static_cast<std::uint8_t>(random.below(10));
        },
        [&] {
            const int width = std::max(3, floor.tiles.width() + random.between(-1, 2));
            const int height = std::max(1, floor.tiles.height() + random.between(-1, 2));
            resize(floor, width, height, {random.below(2), 1});
        },
    };
    random.pick(changes)();
}

/// With legend lines that nothing uses, and now and then glyphs of its own for rock.
Table tables_to_type(Random& random, const Dungeon& dungeon) {
    Table root = document::parse_toml(write_sheet(dungeon, catalog())).table();
    for (Value& floor : root.find("floor")->edit_list()) {
        Table legend = floor["legend"].table();
        if (random.chance(1, 2)) {
            legend.set("Ω", Table{{"piece", "lever"}, {"id", "unused"}});
        }
        if (random.chance(1, 5)) {
            std::string map = floor["map"].text();
            std::ranges::replace(map, '#', '`');
            floor.edit_table().set("map", map);
            legend.set("`", "rock");
            legend.set("#", "spikes");
        }
        floor.edit_table().set("legend", legend);
    }
    return root;
}

std::size_t count_of(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

/// The bytes of the longer text that lie between the start and the end that the two share.
std::size_t changed_bytes(std::string_view left, std::string_view right) {
    const auto start = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
    left.remove_prefix(start);
    right.remove_prefix(start);
    const auto end = std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend()).first - left.rbegin();
    return std::max(left.size(), right.size()) - static_cast<std::size_t>(end);
}

/// Digging out one square of bare rock touches nothing but its row.
void expect_a_small_edit(const std::string& bytes, Dungeon dungeon) {
    Floor& floor = dungeon.floor(1);
    for (const Square square : floor.tiles.squares()) {
        const bool is_bare = std::ranges::find(floor.things, square, &Thing::at) == floor.things.end();
        if (!floor.has_heights && !floor.is_open(square) && is_bare) {
            floor.tiles[square].shape = Shape::floor;
            EXPECT_THAT(changed_bytes(bytes, edit_sheet(bytes, dungeon, catalog())),
                        testing::AllOf(testing::Ge(1), testing::Le(2 * square.x + 3)));
            return;
        }
    }
}

TEST(Editing, KeepsEveryCommentThroughRandomEditsToSheetsOfEveryStyle) {
    const char* rounds = std::getenv("LINTEL_ROUNDS"); // NOLINT(concurrency-mt-unsafe)
    for (int seed = 1; seed <= (rounds != nullptr ? std::stoi(rounds) : 200) && !HasFailure(); ++seed) {
        Random random(seed);
        Dungeon dungeon{.floors = {any_floor(random)}};
        for (int left = random.below(20); left > 0; --left) {
            change_at_random(random, dungeon);
        }
        Typist typist(random);
        std::string bytes = typist.file(tables_to_type(random, dungeon));
        const std::string first = bytes;
        for (int round = 0; round < 4; ++round) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round << ":\n" << bytes);
            ASSERT_NO_THROW(dungeon = dungeon_from(bytes));
            ASSERT_EQ(edit_sheet(bytes, dungeon, catalog()), bytes);
            expect_a_small_edit(bytes, dungeon);

            const int floors = dungeon.floor_count();
            bool has_same_floors = true;
            for (int left = random.between(1, 4); left > 0; --left) {
                change_at_random(random, dungeon);
                has_same_floors = has_same_floors && dungeon.floor_count() == floors;
            }
            std::string edited;
            ASSERT_NO_THROW(edited = edit_sheet(bytes, dungeon, catalog())) << write_sheet(dungeon, catalog());
            ASSERT_EQ(contents_of(dungeon_from(edited)), contents_of(dungeon)) << edited;
            for (const std::string& comment : typist.comments) {
                ASSERT_EQ(count_of(edited, comment), count_of(first, comment)) << comment << edited;
            }
            if (has_same_floors) {
                ASSERT_EQ(count_of(edited, "unused"), count_of(bytes, "unused")) << edited;
            }
            for (const std::string_view kept : {"\xEF\xBB\xBF", "My dungeon:", "Thanks!"}) {
                ASSERT_EQ(count_of(edited, kept), count_of(bytes, kept)) << edited;
            }
            ASSERT_EQ(count_of(edited, "\r\n"), count_of(first, "\r\n") > 0 ? count_of(edited, "\n") : 0) << edited;
            bytes = edited;
        }
    }
}

} // namespace
} // namespace lintel::sheet
