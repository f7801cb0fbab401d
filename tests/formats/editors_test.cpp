#include "formats/imported.hpp"

#include <fmt/format.h>

#include <map>

namespace lintel::formats {
namespace {

/// Five squares in a row. Tile 1 is a wall and tile 2 is floor.
std::string tmx(const std::string& data, const std::string& objects = {}) {
    return R"(<?xml version="1.0"?>
<map orientation="orthogonal" width="5" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="cave"><tile id="0" type="Wall"/><tile id="1" class="floor"/></tileset>
 <layer name="Ground" width="5" height="1">)" +
           data + "</layer>\n <objectgroup name=\"Things\">\n" + objects + "</objectgroup></map>";
}

const std::string open_row = R"(<data encoding="csv">2,2,2,2,2</data>)";

std::string packed(std::string_view compression, std::string_view base64) {
    return fmt::format("<data encoding=\"base64\" compression=\"{}\">\n  {}\n </data>", compression, base64);
}

std::string object_at(int x, std::string_view type, std::string_view properties = {}) {
    return fmt::format(
        R"(<object id="{}" type="{}" x="{}" y="0" width="16" height="16"><properties>{}</properties></object>)", x + 1,
        type, x * 16, properties);
}

TEST(Tiled, ReadsEveryLayerEncoding) {
    for (const std::string& data :
         {std::string("<data encoding=\"csv\">\n1,2,2147483650,\n2,1\n</data>"),
          std::string(R"(<data><tile gid="1"/><tile gid="2"/><tile gid="2"/><tile gid="2"/><tile gid="1"/></data>)"),
          packed("", "AQAAAAIAAAACAACAAgAAAAEAAAA="), packed("zlib", "eJxjZGBgYILgBhDNCMQABPQAiQ=="),
          packed("gzip", "H4sIAAAAAAACA2NkYGBgguAGEM0IxABge+WdFAAAAA=="),
          packed("zstd", "KLUv/QRYoQAAAQAAAAIAAAACAACAAgAAAAEAAAD6tUC/")}) {
        EXPECT_THAT(drawn(imported(tmx(data))), StartsWith("#...#\n")) << data;
    }
}

TEST(Tiled, NeverInflatesMoreThanALayersSize) {
    const std::string many_zeros =
        "eNrtwTEBAAAAwqD1T+1lC6AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIAbnEAAAQ==";
    EXPECT_THAT(import_refusal(tmx(packed("zlib", many_zeros))), HasSubstr("is not the 5 tiles of its size"));
    EXPECT_THAT(
        import_refusal(R"({"tilewidth": 8, "tileheight": 8, "width": 1, "height": 1, "layers": [{"type": "tilelayer",
        "width": 60000, "height": 60000, "encoding": "base64", "compression": "zlib", "data": ""}]})"),
        HasSubstr("limit.floor_size"));
}

TEST(Tiled, NamesWhatIsBroken) {
    EXPECT_THAT(import_refusal(tmx(R"(<data encoding="csv">2,2</data>)")),
                AllOf(StartsWith("4:2 "), HasSubstr("has 2 tiles where its size calls for 5")));
    EXPECT_THAT(import_refusal(tmx(open_row, "<object>")), HasSubstr("not valid XML"));
    EXPECT_THAT(
        import_refusal(R"({"tilewidth": 8, "tileheight": 8, "width": 1, "height": 1, "orientation": "hexagonal"})"),
        HasSubstr("only orthogonal"));
    EXPECT_THAT(import_refusal("<map >" + repeated("<group>", 100'000) + repeated("</group>", 100'000) + "</map>"),
                HasSubstr("limit of 64 deep"));
}

TEST(Tiled, ListsTheNamesThatNeedAMappingAndThenUsesIt) {
    const std::string map = tmx(
        open_row,
        object_at(0, "Hero") + object_at(1, "Torch") +
            object_at(2, "Gate", R"(<property name="lock" value="red"/><property name="hp" type="int" value="9"/>)") +
            object_at(3, "Item", R"(<property name="is" value="RedKey"/>)") + object_at(4, "Goal"));
    EXPECT_THAT(import_refusal(map),
                AllOf(HasSubstr(R"("Gate", "Hero", "Item" and "Torch")"), HasSubstr("\"Gate.lock\"")));
    const Reading reading = imported(map, R"([entities]
        Hero = "start"
        Torch = "ignore"
        Gate = { piece = "door", secret = true }
        "Item is=RedKey" = { piece = "key", id = "red" }
        [fields]
        "Gate.lock" = "needs"
        hp = "props")");
    EXPECT_THAT(drawn(reading), HasSubstr(R"({ piece = "door", secret = true, needs = "red", props = { hp = 9 } })"));
    EXPECT_EQ(verdict_of(reading), "unfinishable");
}

TEST(Tiled, NeverDropsAMisspeltLock) {
    EXPECT_THAT(import_refusal(tmx(open_row, object_at(2, "door", R"(<property name="neds" value="a"/>)"))),
                HasSubstr("\"door.neds\""));
}

TEST(Tiled, NeverLetsOneLockReplaceAnother) {
    const std::string map =
        tmx(open_row, object_at(0, "start") + object_at(1, "key", R"(<property name="id" value="blue"/>)") +
                          object_at(2, "door", R"(<property name="a" value="red"/><property name="b" value="blue"/>)"));
    EXPECT_THAT(import_refusal(map, "fields = { a = 'needs', b = 'needs' }"), HasSubstr("mapping.conflict"));
    EXPECT_THAT(drawn(imported(map, "fields = { a = 'needs_all', b = 'needs_all' }")),
                HasSubstr(R"(needs_all = ["red", "blue"])"));
}

std::string wire(std::string_view name, int x) {
    return fmt::format(R"(<property name="{}" type="object" value="{}"/>)", name, x + 1);
}

TEST(Tiled, KeepsEveryDoorThatAPartOpensAndSaysThatAnyPartIsEnough) {
    const Reading reading = imported(tmx(open_row, object_at(0, "lever", wire("first", 2) + wire("second", 3)) +
                                                       object_at(1, "lever", wire("first", 3)) + object_at(2, "door") +
                                                       object_at(3, "door")),
                                     "fields = { first = 'opens', second = 'opens' }");
    EXPECT_THAT(drawn(reading),
                AllOf(HasSubstr(R"(opened_by = "lever_1")"), HasSubstr(R"(needs_any = ["lever_1", "lever_2"])")));
    EXPECT_THAT(said(reading.diagnostics), HasSubstr("Any one of the 2 things"));
}

TEST(Tiled, LeavesOutThePartOfARoomThatIsOffTheMap) {
    const std::string rooms = object_at(1, "room") + object_at(-3, "room", wire("part_of", 1));
    EXPECT_THAT(drawn(imported(tmx(open_row, rooms))), HasSubstr("rects = [[1, 0, 1, 1]]\n"));
}

/// Three squares in a row, in the layers and groups given.
std::string layered(const std::string& layers) {
    return R"(<map width="3" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" name="cave">
        <tile id="0" type="rock"/><tile id="1" type="floor"/><tile id="2" type="water"/><tile id="3" type="fence"/>
        </tileset>)" +
           layers + "</map>";
}

std::string layer_of(std::string_view cells) {
    return fmt::format(R"(<layer><data encoding="csv">{}</data></layer>)", cells);
}

std::string group_of(std::string_view name, std::string_view layers) {
    return fmt::format(R"(<group name="{}">{}</group>)", name, layers);
}

TEST(Tiled, SaysWhenALayerHidesAnObstacle) {
    EXPECT_EQ(said(imported(layered(layer_of("2,2,2") + layer_of("0,1,3"))).diagnostics), "");
    EXPECT_THAT(said(imported(layered(layer_of("1,1,3") + layer_of("2,3,2"))).diagnostics),
                HasSubstr("On 3 squares, a layer covers rock or terrain"));
}

TEST(Tiled, KeepsABackgroundUnderTheWallsOfTheFirstFloor) {
    EXPECT_THAT(drawn(imported(layered(layer_of("2,2,2") + group_of("Floor 1", layer_of("0,1,0"))))),
                StartsWith(".#.\n"));
}

TEST(Tiled, FindsFloorsInsideAGroupAndSaysWhenItNumbersThemAgain) {
    const Reading reading = imported(
        layered(group_of("Keep", group_of("Floor 3", layer_of("2,2,2")) + group_of("Floor 0", layer_of("2,1,2")))));
    EXPECT_EQ(reading.dungeon->floor_count(), 2);
    EXPECT_THAT(drawn(reading), StartsWith(".#.\n"));
    EXPECT_THAT(said(reading.diagnostics), HasSubstr("numbered again, from 1 to 2"));
}

TEST(Tiled, TurnsASideWithItsTile) {
    // Turned a quarter clockwise, a half, and a quarter back.
    const std::string turned = fmt::format("{},{},{}", 0xA0000004U, 0xC0000004U, 0x60000004U);
    const Reading reading = imported(layered(layer_of(turned)), "tiles.fence = { piece = 'wall', side = 'north' }");
    std::vector<Direction> sides;
    for (const model::Thing& wall : reading.dungeon->floor(1).things) {
        sides.push_back(wall.side.value());
    }
    EXPECT_THAT(sides, testing::ElementsAre(Direction::east, Direction::south, Direction::west));
}

TEST(Mapping, HasItsFaultsReportedAsItsOwn) {
    EXPECT_THAT(import_refusal(tmx(open_row), "[tiles]\nWall = 'watr'"),
                AllOf(StartsWith("0:0 piece.unknown: In the mapping file, line 2"), HasSubstr("\"water\"")));
}

TEST(Tiled, FollowsReferencesFromEitherEndAndMakesUpIds) {
    const std::string ends = object_at(0, "start") + object_at(4, "goal");
    EXPECT_THAT(drawn(imported(tmx(open_row, ends + object_at(1, "Key") + object_at(2, "door", wire("needs", 1))))),
                HasSubstr(R"(needs = "key_1")"));
    EXPECT_THAT(drawn(imported(tmx(open_row, ends + object_at(1, "lever", wire("opens", 2)) + object_at(2, "door")))),
                HasSubstr(R"(opened_by = "lever_1")"));
    EXPECT_THAT(drawn(imported(tmx(open_row, ends + object_at(1, "chute", wire("to", 4))))),
                HasSubstr("to = [1, 4, 0]"));
    EXPECT_EQ(
        verdict_of(imported(tmx(R"(<data encoding="csv">2,2,1,2,2</data>)",
                                ends + object_at(1, "stairs_down", wire("leads_to", 3)) + object_at(3, "stairs_up")))),
        "proven");
    EXPECT_THAT(verdict_of(imported(tmx(open_row, ends + object_at(2, "door", wire("needs", 70))))),
                HasSubstr("refers to nothing"));
}

TEST(Tiled, OpensTilesetsAndTemplatesAndAnchorsTileObjectsAtTheirFoot) {
    const std::map<std::string, std::string> files{
        {"art/../set.tsx",
         R"(<tileset name="set"><tile id="3" type="door"><properties><property name="secret" type="bool" value="true"/></properties></tile></tileset>)"},
        {"set.tsx", R"(<tileset name="set"><tile id="0" type="floor"/><tile id="1" type="start"/></tileset>)"},
        {"art/door.tx",
         R"(<template><tileset firstgid="1" source="../set.tsx"/><object gid="4" width="8" height="8"/></template>)"}};
    const std::string map =
        R"({"type": "map", "infinite": true, "width": 9, "height": 9, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 10, "source": "set.tsx"}], "layers": [
        {"type": "tilelayer", "chunks": [{"x": -4, "y": -1, "width": 4, "height": 1, "data": [0, 10, 10, 10]}]},
        {"type": "group", "offsetx": -16, "layers": [{"type": "objectgroup", "offsetx": -8, "objects": [
            {"id": 1, "gid": 11, "x": 0, "y": 0, "width": 8, "height": 8}, {"id": 2, "template": "art/door.tx", "x": 8, "y": 0},
            {"id": 3, "name": "Goal", "point": true, "x": 20.5, "y": -3}]}]}]})";
    const Reading reading = read(map, catalog(), {.open = [&](const std::string& path) { return files.at(path); }});
    EXPECT_THAT(drawn(reading), StartsWith("@?!\n"));
    EXPECT_THAT(said(reading.diagnostics), HasSubstr("the editor's (-3, -1)"));
    EXPECT_THAT(import_refusal(map), HasSubstr("The tileset \"set.tsx\" cannot be opened."));
}

/// Three squares by four, with 1 for a wall and nothing for floor, as in LDtk's own samples.
std::string ldtk_level(int world_x, int depth, std::string_view entities) {
    return fmt::format(
        R"({{"identifier": "L", "worldX": {}, "worldY": 0, "worldDepth": {}, "pxWid": 48, "pxHei": 64, "layerInstances": [
        {{"__identifier": "Entities", "__type": "Entities", "entityInstances": [{}]}},
        {{"__identifier": "Moss", "__type": "Tiles", "gridTiles": [{{"px": [0, 0], "t": 7}}]}},
        {{"__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 3, "__cHei": 4,
          "intGridCsv": [1,1,1, 0,0,0, 0,0,0, 1,1,1]}}]}})",
        world_x, depth, entities);
}

std::string ldtk_project(const std::string& levels) {
    return R"({"jsonVersion": "1.5.3", "worldLayout": "GridVania", "defs": {"layers": [{"__type": "IntGrid", "uid": 1,
        "identifier": "Collisions", "gridSize": 16, "intGridValues": [{"value": 1, "identifier": "walls"}]}]}, "levels": [)" +
           levels + "]}";
}

TEST(Ldtk, JoinsLevelsThatTouchAndNarrowsAWideDoor) {
    const Reading reading = imported(
        ldtk_project(
            ldtk_level(
                -48, 0,
                R"({"__identifier": "Start", "iid": "s", "px": [8, 32], "__pivot": [0.5, 1], "width": 16, "height": 16},
            {"__identifier": "Button", "iid": "b", "px": [16, 32], "fieldInstances": [{"__identifier": "targets", "__value": [{"entityIid": "d"}]}]})") +
            "," +
            ldtk_level(
                0, 0,
                R"({"__identifier": "Door", "iid": "d", "px": [0, 16], "width": 16, "height": 32, "fieldInstances": [{"__identifier": "lockedWith", "__value": null}]},
            {"__identifier": "Goal", "iid": "g", "px": [32, 16]})")),
        "entities.Button = 'lever'\nfields.targets = 'opens'");
    EXPECT_THAT(drawn(reading), AllOf(testing::ContainsRegex("^######\n@\\.\\.[A-Z1-9]\\.!\n\\.L\\.#\\.\\.\n######\n"),
                                      HasSubstr("opened_by")));
    EXPECT_THAT(said(reading.diagnostics), AllOf(HasSubstr("2 levels that touch"), HasSubstr("taken as floor"),
                                                 HasSubstr("door of 1 x 2"), HasSubstr("\"Moss\"")));
    EXPECT_EQ(verdict_of(reading), "proven");
}

TEST(Ldtk, PutsTheHighestLevelFirstAndOpensLevelsSavedApart) {
    const std::string upper = ldtk_level(0, 1, R"({"__identifier": "Start", "px": [0, 16]})");
    const std::string project = ldtk_project(
        ldtk_level(0, 0, "") +
        R"(, {"worldDepth": 1, "pxWid": 48, "pxHei": 64, "layerInstances": null, "externalRelPath": "a.ldtkl"})");
    const Reading reading =
        read(project, catalog(), {.open = [&](const std::string&) { return std::optional(upper); }});
    ASSERT_EQ(reading.dungeon->floor_count(), 2);
    EXPECT_EQ(reading.dungeon->floor(1).things.size(), 1U);
    EXPECT_THAT(import_refusal(upper), HasSubstr("one level of an LDtk project"));
}

} // namespace
} // namespace lintel::formats
