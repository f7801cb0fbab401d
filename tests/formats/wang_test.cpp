#include "base/random.hpp"
#include "document/json.hpp"
#include "formats/imported.hpp"
#include "formats/tiled/paint/wang.hpp"
#include "formats/tiled/tiled.hpp"

#include <fmt/format.h>

#include <numeric>

namespace lintel::formats {
namespace {

using Parts = std::array<int, 8>;

/// Every tile that a set of this type can have with these colours. A mixed one is a blob of the last over the first.
std::vector<Parts> every_tile(std::string_view type, const std::vector<int>& colours) {
    std::vector<Parts> tiles{{}};
    for (std::size_t part = 0; part < 8; ++part) {
        if (type == "mixed" || (type == "edge") == (part % 2 == 0)) {
            std::vector<Parts> more;
            for (Parts tile : tiles) {
                for (const int colour : colours) {
                    tile[part] = colour;
                    more.push_back(tile);
                }
            }
            tiles = std::move(more);
        }
    }
    std::erase_if(tiles, [&](const Parts& tile) {
        const int front = colours.back();
        const auto is_loose = [&](int corner) {
            return tile[corner] == front && (tile[corner - 1] != front || tile[(corner + 1) % 8] != front);
        };
        return tile == Parts{} || (type == "mixed" && std::ranges::any_of(std::array{1, 3, 5, 7}, is_loose));
    });
    return tiles;
}

Value wang_set(std::string_view name, std::string_view type, const std::vector<std::string>& terrains,
               const std::vector<Parts>& tiles, int first_id = 0) {
    List colours;
    for (const std::string& terrain : terrains) {
        colours.emplace_back(Table{{"name", terrain}});
    }
    List marks;
    for (const Parts& tile : tiles) {
        marks.emplace_back(Table{{"tileid", first_id++}, {"wangid", List(tile.begin(), tile.end())}});
    }
    return Table{{"name", name}, {"type", type}, {"colors", colours}, {"wangtiles", marks}};
}

std::string tileset_with(const List& sets, const Table& more = {}) {
    Table tileset{{"type", "tileset"}, {"name", "cave"}, {"tilewidth", 16}, {"tileheight", 24}, {"wangsets", sets}};
    for (const Entry& entry : more) {
        tileset.set(entry.key, entry.value);
    }
    return document::print_json(tileset);
}

Value cave_set(std::string_view type) {
    return wang_set("Cave", type, {"Floor", "Wall"}, every_tile(type, {1, 2}));
}

Value painted(const std::string& sheet, const std::string& tileset = {}) {
    Diagnostics losses;
    return document::parse_json(
        tiled::write(dungeon_from(sheet), catalog(), "tiles.png", losses, {tileset, "cave.tsj"}).map);
}

std::string painting_refusal(const std::string& sheet, const std::string& tileset) {
    return refusal_of([&] { painted(sheet, tileset); });
}

Reading read_back(const Value& map, const std::string& tileset) {
    return read(document::print_json(map), catalog(), {.open = [&](const std::string& path) {
                    return path == "cave.tsj" ? std::optional(tileset) : std::nullopt;
                }});
}

/// The tiles of a layer of the first floor.
List& tiles_in(Value& map, std::string_view name) {
    List& layers = map.edit_table().find("layers")->edit_list().front().edit_table().find("layers")->edit_list();
    const auto layer = std::ranges::find(layers, name, [](const Value& each) { return each["name"].text(); });
    return layers.at(layer - layers.begin()).edit_table().find("data")->edit_list();
}

std::int64_t first_gid_of(const Value& map) {
    return map["tilesets"].list().back()["firstgid"].integer();
}

/// Painted floors are all as large as the largest.
std::string padded_contents(model::Dungeon dungeon) {
    for (model::Floor& floor : dungeon.floors) {
        Grid<model::Tile> tiles(16, 16);
        for (const Square square : floor.tiles.squares()) {
            tiles[square] = floor.tiles[square];
        }
        floor.tiles = tiles;
    }
    return contents_of(dungeon);
}

/// Two floors of unlike size, with every material beside every other and on the edge of the map.
model::Dungeon noisy_dungeon(int seed) {
    Random random(seed);
    model::Dungeon dungeon;
    for (const int side : {9, 5}) {
        model::Floor floor{.tiles = {side, side + 1}};
        for (const Square square : floor.tiles.squares()) {
            floor.tiles[square].shape = static_cast<model::Shape>(random.below(3));
            if (floor.is_open(square) && random.chance(1, 3)) {
                floor.paint(square, {.piece = random.chance(2, 3) ? "water" : "rubble"});
            }
        }
        dungeon.floors.push_back(std::move(floor));
    }
    return dungeon;
}

TEST(WangPainting, ReadsBackAsTheSameDungeonWithEveryKindOfSet) {
    const Table plain_floor{{"tiles", List(1, Table{{"id", 900}, {"type", "floor"}})}};
    const Value pools = wang_set("Water", "mixed", {""}, every_tile("mixed", {0, 1}), 300);
    const std::vector<std::string> tilesets{
        tileset_with({cave_set("corner")}),
        tileset_with({cave_set("edge")}),
        tileset_with({pools, cave_set("mixed")}),
        tileset_with({wang_set("Carved", "mixed", {"Floor", "Wall"}, every_tile("mixed", {2, 1}))}),
        tileset_with({wang_set("All", "corner", {"Ground", "Rock", "Water"}, every_tile("corner", {1, 2, 3}))}),
        tileset_with({wang_set("All", "edge", {"floor", "corridor", "walls"}, every_tile("edge", {1, 2, 3})), pools}),
        tileset_with({wang_set("Floor", "corner", {""}, every_tile("corner", {0, 1}))}),
        tileset_with({wang_set("Walls", "corner", {"Brick"}, every_tile("corner", {0, 1})), pools}, plain_floor),
        tileset_with(
            {cave_set("mixed"), wang_set("Shore", "corner", {"Floor", "Water"}, every_tile("corner", {1, 2}), 300)}),
    };
    for (std::size_t index = 0; index < tilesets.size(); ++index) {
        for (int seed = 1; seed <= 2; ++seed) {
            const model::Dungeon dungeon = noisy_dungeon(seed);
            Diagnostics losses;
            const std::string map =
                tiled::write(dungeon, catalog(), "tiles.png", losses, {tilesets[index], "cave.tsj"}).map;
            const Reading again = read_back(document::parse_json(map), tilesets[index]);
            EXPECT_EQ(said(again.diagnostics), "") << index;
            EXPECT_EQ(padded_contents(*again.dungeon), padded_contents(dungeon)) << index;
        }
    }
}

TEST(WangPainting, PutsACornerSetsTilesBetweenTheSquares) {
    Value map = painted("@!\n#.", tileset_with({cave_set("corner")}));
    EXPECT_EQ(map["tilesets"].list().back()["source"], "cave.tsj");
    const Value& layer = map["layers"].list()[0]["layers"].list()[0];
    EXPECT_EQ(layer["offsetx"].number(), -8);
    EXPECT_EQ(layer["offsety"].number(), -12);
    const std::int64_t middle = tiles_in(map, "floor and rock").at(4).integer() - first_gid_of(map);
    EXPECT_EQ(every_tile("corner", {1, 2}).at(middle), (Parts{0, 1, 0, 1, 0, 2, 0, 1}));
}

TEST(WangPainting, JoinsABlobWhicheverTerrainIsNamedFirst) {
    for (const auto& [terrains, floor, wall] : {std::tuple{std::vector<std::string>{"Floor", "Wall"}, 1, 2},
                                                std::tuple{std::vector<std::string>{"Wall", "Floor"}, 2, 1}}) {
        const std::vector<Parts> tiles = every_tile("mixed", {floor, wall});
        Value map = painted("@##\n.##\n.!#", tileset_with({wang_set("Cave", "mixed", terrains, tiles)}));
        const List& cells = tiles_in(map, wall == 1 ? "rock and floor" : "floor and rock");
        EXPECT_EQ(tiles.at(cells.at(4).integer() - first_gid_of(map)),
                  (Parts{wall, wall, wall, floor, floor, floor, floor, floor}));
    }
}

TEST(WangPainting, ChoosesByProbabilityAndKeepsItsChoicesWhenARoomChanges) {
    const Parts floor{0, 1, 0, 1, 0, 1, 0, 1};
    std::vector<Parts> tiles = every_tile("corner", {1, 2});
    tiles.insert(tiles.end(), {floor, floor});
    const std::string tileset = tileset_with(
        {wang_set("Cave", "corner", {"Floor", "Wall"}, tiles)},
        {{"tiles", List{Table{{"id", 16}, {"probability", 0.25}}, Table{{"id", 17}, {"probability", 0}}}}});
    std::string sheet = "@!\n";
    for (int row = 0; row < 41; ++row) {
        sheet += std::string(41, '.') + '\n';
    }
    Value map = painted(sheet, tileset);
    const List cells = tiles_in(map, "floor and rock");
    EXPECT_NEAR(std::ranges::count(cells, Value(first_gid_of(map) + 16)), 1600.0 / 5, 50);
    EXPECT_EQ(std::ranges::count(cells, Value(first_gid_of(map) + 17)), 0);

    sheet[200] = '#';
    Value changed = painted(sheet, tileset);
    EXPECT_EQ(std::inner_product(cells.begin(), cells.end(), tiles_in(changed, "floor and rock").begin(), 0,
                                 std::plus<>(), std::not_equal_to<>()),
              4);
}

TEST(WangPainting, TurnsTilesOnlyIfTheTilesetAllowsIt) {
    const auto tileset = [](std::string_view transformations) {
        std::string marks;
        int id = 0;
        for (const char* corners :
             {"1,0,1,0,1,0,1", "2,0,1,0,1,0,1", "2,0,2,0,1,0,1", "2,0,1,0,2,0,1", "2,0,2,0,2,0,1", "2,0,2,0,2,0,2"}) {
            marks += fmt::format(R"(<wangtile tileid="{}" wangid="0,{}"/>)", id++, corners);
        }
        return fmt::format(R"(<?xml version="1.0"?><tileset name="cave" tilewidth="8" tileheight="8">{}<wangsets>
            <wangset name="Cave" type="corner"><wangcolor name="Sand"><properties><property name="lintel" value="floor"/>
            </properties></wangcolor><wangcolor name="Cliff" class="Wall"/>{}</wangset></wangsets></tileset>)",
                           transformations, marks);
    };
    const std::string sheet = "@..#.\n.#...\n..#.!";
    const std::string turning = tileset(R"(<transformations hflip="0" vflip="0" rotate="1"/>)");
    EXPECT_EQ(padded_contents(*read_back(painted(sheet, turning), turning).dungeon),
              padded_contents(dungeon_from(sheet)));
    EXPECT_THAT(
        painting_refusal(sheet, tileset("")),
        HasSubstr(R"(The terrain set "Cave" has no tile with "Cliff" at the top right, bottom left and top left; )"
                  R"("Sand" at the bottom right. The map needs one at the top left corner of floor 1 (0, 0).)"));
}

TEST(WangPainting, ChecksWhatTheEditorShows) {
    const std::string tileset = tileset_with({cave_set("corner")});
    Value map = painted("@,,,!", tileset);
    EXPECT_EQ(verdict_of(read_back(map, tileset)), "proven");

    // The terrain brush would change the four tiles round the middle square.
    List& cells = tiles_in(map, "floor and rock");
    Value walled = painted("@,#,!", tileset);
    const List& walled_cells = tiles_in(walled, "floor and rock");
    cells[2] = walled_cells[2];
    EXPECT_THAT(said(read_back(map, tileset).diagnostics), HasSubstr("round the square (2, 0) do not fit together"));
    EXPECT_EQ(verdict_of(read_back(map, tileset)), "unfinishable");
    cells = walled_cells;
    EXPECT_EQ(said(read_back(map, tileset).diagnostics), "");
    EXPECT_EQ(verdict_of(read_back(map, tileset)), "unfinishable");

    cells[1] = first_gid_of(map) + 99;
    EXPECT_THAT(refusal_of([&] { read_back(map, tileset); }),
                HasSubstr(R"(The tile at (1, 0) of the layer "floor and rock" is not in the terrain set "Cave")"));
}

TEST(WangPainting, GuessesAtNoTerrainThatIsPaintedLater) {
    const std::vector<Parts> tiles = every_tile("edge", {1, 2, 3});
    const std::string tileset = tileset_with({wang_set("Cave", "edge", {"Floor", "Wall", "Thorns"}, tiles)});
    Value map = painted("@.!", tileset);
    tiles_in(map, "floor and rock")[1] = first_gid_of(map) + std::ssize(tiles) - 1;
    EXPECT_THAT(refusal_of([&] { read_back(map, tileset); }), HasSubstr(R"("Thorns", which Lintel does not know)"));
}

TEST(WangPainting, SaysWhyATilesetWillNotDo) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {tileset_with({}), "It has no terrain sets"},
        {tileset_with({wang_set("Field", "edge", {"Grass", "Wall"}, {})}), R"(include "Grass" and "Wall")"},
        {tileset_with({cave_set("edge"), cave_set("corner")}), R"(Two terrain sets are named "Cave")"},
        {tileset_with({wang_set("Cave", "edge", {"Floor"}, {{7}})}), "file.broken"},
        {tileset_with({cave_set("edge")}, {{"tilewidth", 5000}}), "a side of 5000 pixels"},
        {tileset_with({cave_set("edge")}, {{"type", "map"}}), "not one of Tiled's tilesets"},
        {tileset_with({cave_set("edge")}, {{"grid", Table{{"orientation", "isometric"}}}}), "isometric"},
        {tileset_with({}, {{"terrains", List(1, Table{})}}), "file.older_format"},
        {"<tileset", R"(In the tileset "cave.tsj")"},
    };
    for (const auto& [tileset, cause] : cases) {
        EXPECT_THAT(painting_refusal("@.!", tileset), HasSubstr(cause));
    }
}

TEST(OwnTileset, DrawsEachSquareOfNamedTerrainAndReadsItBackAsOne) {
    const std::string sheet = "[[floor]]\nmap = '''\n@oo!\n.oo.\n....'''\n"
                              "legend.o = { piece = 'ground', name = 'pit', id = 'well' }";
    const Value map = painted(sheet);
    const List& objects = map["layers"].list()[0]["layers"].list().back()["objects"].list();
    EXPECT_EQ(std::ranges::count(objects, objects.back()["gid"], [](const Value& object) { return object["gid"]; }), 4);
    EXPECT_EQ(contents_of(*read_back(map, "").dungeon), contents_of(dungeon_from(sheet)));
    EXPECT_EQ(verdict_of(read_back(map, "")), "proven");
}

TEST(OwnTileset, GivesEachWallTheTileThatJoinsItsNeighbours) {
    const model::Dungeon dungeon = noisy_dungeon(1);
    const model::Floor& floor = dungeon.floor(1);
    Diagnostics losses;
    Value map = document::parse_json(tiled::write(dungeon, catalog(), "tiles.png", losses).map);
    const tiled::WangSet walls = tiled::WangSet::all_in(map["tilesets"].list().front(), catalog()).front();
    const tiled::WangColour rock = walls.colour_of("rock");
    const List& cells = tiles_in(map, "ground");
    for (const Square square : floor.tiles.squares()) {
        if (!floor.is_open(square)) {
            const tiled::WangFace face = walls.face_of(cells.at(square.y * 9 + square.x).integer() - 1).value();
            EXPECT_EQ(face.centre, rock);
            for (const Direction side : all_directions) {
                EXPECT_EQ(face.parts.at(2 * static_cast<std::size_t>(side)) == rock,
                          !floor.is_open(step(square, side)));
            }
        }
    }
}

} // namespace
} // namespace lintel::formats
