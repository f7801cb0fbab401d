#include "formats/imported.hpp"

#include <fmt/format.h>

#include <map>

/// What Tiled and LDtk draw, where that differs from the numbers in a layer.
namespace lintel::formats {
namespace {

/// Four squares by two, of 16 pixels. Tile 1 is rock, 2 is floor, and `tiles` start at 3, whose id is 2.
std::string map_with(std::string_view tiles, std::string_view layers) {
    return fmt::format(R"(<map width="4" height="2" tilewidth="16" tileheight="16"><tileset firstgid="1" name="t">
        <tile id="0" type="rock"/><tile id="1" type="floor"/>{}</tileset>{}</map>)",
                       tiles, layers);
}

std::string tiles_in(std::string_view cells, std::string_view attributes = R"(name="ground")",
                     std::string_view inside = {}) {
    return fmt::format(R"(<layer {}>{}<data encoding="csv">{}</data></layer>)", attributes, inside, cells);
}

std::string objects_in(std::string_view objects) {
    return fmt::format(R"(<objectgroup name="things">{}</objectgroup>)", objects);
}

std::string property(std::string_view name, std::string_view type, std::string_view value) {
    return fmt::format(R"(<properties><property name="{}" type="{}" value="{}"/></properties>)", name, type, value);
}

std::string colliding_tile(int x, int y, int width, int height) {
    return fmt::format(
        R"(<tile id="2"><objectgroup><object x="{}" y="{}" width="{}" height="{}"/></objectgroup></tile>)", x, y, width,
        height);
}

const std::string all_floor = tiles_in("2,2,2,2,2,2,2,2");
const std::string ground_is_floor = "layers.ground = 'floor'\n";

/// The rows of the first floor with `~` for terrain, its things, and a `?` for each warning.
std::string ground_of(const Reading& reading) {
    const model::Floor& floor = reading.dungeon->floor(1);
    std::string text;
    for (const Square square : floor.tiles.squares()) {
        text += square.x == 0 && square.y > 0 ? "/" : "";
        text += floor.tiles[square].terrain != 0 ? '~' : floor.is_open(square) ? '.' : '#';
    }
    for (const model::Thing& thing : floor.things) {
        text += fmt::format(" {} {},{}", thing.piece, thing.at.x, thing.at.y);
        text += thing.side ? fmt::format(" {}", name_of(*thing.side)) : "";
        for (const Entry& field : thing.fields) {
            text += field.value.is_text() ? fmt::format(" {}={}", field.key, field.value.text()) : "";
        }
    }
    for (const Diagnostic& diagnostic : reading.diagnostics) {
        text += diagnostic.code == "import.unclear"     ? " ?"
                : diagnostic.severity == Severity::note ? ""
                                                        : " " + diagnostic.code;
    }
    return text;
}

std::string ground_of(std::string_view tiles, std::string_view layers, const std::string& mapping = {}) {
    return ground_of(imported(map_with(tiles, layers), mapping));
}

TEST(TiledTypes, SayMoreThanTheirLayer) {
    EXPECT_EQ(ground_of(R"(<tile id="2" type="door"/>)", tiles_in("4,1,3,4,2,1,1,4"), ground_is_floor),
              ".#../.##. door 2,0");
    EXPECT_EQ(ground_of(R"(<tile id="2" type="door"/>)", all_floor + tiles_in("0,3,4,0,0,0,0,0", "name='doors'"),
                        "layers.doors = { piece = 'door', needs = 'a' }"),
              "..../.... door 1,0 needs=a door 2,0 needs=a");
    EXPECT_EQ(ground_of("", all_floor + objects_in(R"(<object name="door" x="16" y="0" width="16" height="16"/>
        <object type="start" x="0" y="0"/>)"),
                        "layers.things = 'rock'"),
              ".#../.... start 0,0");
}

TEST(TiledTypes, AreQueriedWhereTheyAndTheirLayerLeaveDoubt) {
    const std::string row = tiles_in("2,3,2,2,2,2,2,2");
    EXPECT_EQ(ground_of(R"(<tile id="2" type="hedge"/>)", row, ground_is_floor), "..../.... ?");
    EXPECT_EQ(ground_of(R"(<tile id="2" type="grass"/>)", row, ground_is_floor + "tiles.grass = 'floor'"), "..../....");
    EXPECT_EQ(ground_of("", row, "layers.ground = 'rock'"), ".#../.... ?");
    const std::string deadly = "<tile id='2'>" + property("deadly", "bool", "true") + "</tile>";
    EXPECT_EQ(ground_of(deadly, row, ground_is_floor), "..../.... ?");
    EXPECT_EQ(ground_of(deadly, row, ground_is_floor + "fields.deadly = 'ignore'"), "..../....");
}

TEST(TiledTypes, MayComeFromATerrainSet) {
    const std::string terrains =
        R"(<wangsets><wangset><wangcolor name="Grass"/><wangcolor name="Water"/><wangcolor name="Walls"/>
        <wangtile tileid="2" wangid="0,1,0,1,0,1,0,2"/><wangtile tileid="3" wangid="0,1,0,1,0,2,0,2"/>
        <wangtile tileid="4" wangid="3,3,3,3,3,3,3,3"/></wangset></wangsets>)";
    EXPECT_EQ(ground_of(terrains, tiles_in("3,4,5,2,2,2,2,2"), ground_is_floor), ".~#./....");
}

TEST(TiledTypes, MayComeFromTheTerrainsOfTiledBefore15) {
    EXPECT_EQ(ground_of(R"(<terraintypes><terrain name="Water"/><terrain name="Grass"/></terraintypes>
        <tile id="2" terrain="0,0,,1"/><tile id="3" terrain="0,1,1,1"/>)",
                        tiles_in("3,4,2,2,2,2,2,2"), ground_is_floor),
              "~.../....");
}

TEST(TiledCollisions, MayComeFromATerrainOrATileset) {
    const std::string solid = property("collides", "string", "yes");
    EXPECT_EQ(ground_of("<wangsets><wangset><wangcolor name='Cliff'>" + solid +
                            "</wangcolor><wangtile tileid='2' wangid='0,1,0,1,0,1,0,1'/></wangset></wangsets>",
                        tiles_in("2,3,4,2,2,2,2,2"), ground_is_floor),
              ".#../....");
    const std::string tilesets = "<tileset firstgid='10'>" + solid + "<tile id='1'>" +
                                 property("solid", "bool", "false") +
                                 "</tile></tileset><tileset firstgid='20' class='wall'/>";
    EXPECT_EQ(ground_of("", tilesets + tiles_in("10,11,20,2,2,2,2,2") + objects_in("<object gid='10' x='48' y='32'/>"),
                        ground_is_floor),
              "#.#./...#");
}

TEST(TiledCollisions, OfAThingAreQueriedWhereItFillsTheWay) {
    const auto solid = [](std::string_view type) {
        return fmt::format(
            R"(<tile id="2" type="{}"><objectgroup><object width="16" height="16"/></objectgroup></tile>)", type);
    };
    EXPECT_EQ(ground_of(solid("chest"), tiles_in("2,3,2,2,2,2,2,2")), "..../.... chest 1,0");
    EXPECT_EQ(ground_of(solid("chest"), tiles_in("2,3,2,2,2,1,2,2")), "..../.#.. chest 1,0 ?");
    EXPECT_EQ(ground_of(solid("chest"), tiles_in("2,3,2,2,2,2,2,2") + objects_in("<object gid='3' x='16' y='32'/>")),
              "..../.... chest 1,0 chest 1,1 ?");
    EXPECT_EQ(ground_of(solid("small_key"), tiles_in("2,3,2,2,2,1,2,2")), "..../.#.. small_key 1,0");
}

TEST(TiledCollisions, MakeRockOfGround) {
    const std::string row = tiles_in("2,3,2,2,2,2,2,2");
    for (const std::string& tile : {colliding_tile(0, 0, 16, 16), colliding_tile(1, 2, 14, 13),
                                    "<tile id='2'>" + property("collides", "bool", "true") + "</tile>",
                                    "<tile id='2' type='floor'>" + property("isSolid", "string", "True") + "</tile>",
                                    "<tile id='2'>" + property("walkable", "bool", "false") + "</tile>"}) {
        EXPECT_EQ(ground_of(tile, row), ".#../....") << tile;
        EXPECT_EQ(ground_of(tile, row + row, ground_is_floor), ".#../....") << tile;
        EXPECT_EQ(ground_of(tile, row, "tiles.'t:2' = 'floor'"), "..../....") << tile;
    }
    EXPECT_EQ(ground_of("", all_floor + tiles_in("0,3,0,0,0,0,0,0", "", property("collides", "bool", "true"))),
              ".#../....");
    EXPECT_EQ(ground_of("<tile id='2' type='door'>" + property("collides", "bool", "true") + "</tile>", row),
              "..../.... door 1,0");
}

TEST(TiledCollisions, AlongAnEdgeAreAThinWallThatTurnsWithItsTile) {
    const std::string fence = colliding_tile(0, 0, 3, 16);
    EXPECT_EQ(ground_of(fence, tiles_in("2,3,2,2,2,2,2,2"), ground_is_floor), "..../.... wall 1,0 west");
    EXPECT_EQ(ground_of(fence, tiles_in(fmt::format("2,{},3,2,2,2,2,{}", 0x80000003U, 0xA0000003U)), ground_is_floor),
              "..../.... wall 2,0 west wall 3,1 north");
    EXPECT_EQ(ground_of(fence, all_floor + objects_in(R"(<object gid="3" x="16" y="16" rotation="90"/>)")),
              "..../.... wall 1,1 north");
}

TEST(TiledCollisions, AreNotOpenedInSilence) {
    const std::string wall = "0,1,0,0,0,0,0,0";
    EXPECT_EQ(ground_of("", tiles_in(wall) + all_floor), "..../....");
    EXPECT_EQ(ground_of("", tiles_in(wall, "visible='0'") + all_floor), "..../.... ?");
    EXPECT_EQ(ground_of("", tiles_in(wall) + tiles_in("2,2,2,2,2,2,2,2", "opacity='0'")), "..../.... ?");
    EXPECT_EQ(
        ground_of("", objects_in("<object type='wall' x='16' y='0' width='16' height='16' visible='0'/>") + all_floor),
        "..../.... ?");
    EXPECT_EQ(ground_of("", tiles_in(wall) + "<group visible='0'>" + all_floor + "</group>"), "..../.... ?");
    EXPECT_EQ(ground_of(colliding_tile(0, 0, 16, 16), tiles_in("0,3,0,0,0,0,0,0") + all_floor), "..../.... ?");
    EXPECT_EQ(ground_of(R"(<tile id="2" type="spikes"/>)", all_floor + tiles_in(wall) + tiles_in("0,3,0,0,0,0,0,0")),
              "..../.... spikes 1,0 ?");
    EXPECT_EQ(
        ground_of("", objects_in(R"(<object type="floor" x="0" y="0" width="64" height="32"/>)") + tiles_in(wall)),
        ".#../....");
}

TEST(TiledShapes, LeaveNoSlit) {
    const auto with = [](std::string_view type, std::initializer_list<std::array<int, 4>> boxes) {
        std::string objects;
        for (const auto& [x, y, width, height] : boxes) {
            objects +=
                fmt::format(R"(<object type="{}" x="{}" y="{}" width="{}" height="{}"/>)", type, x, y, width, height);
        }
        return ground_of("", all_floor + objects_in(objects));
    };
    EXPECT_EQ(with("rock", {{14, -1, 20, 19}}), ".#../....");
    EXPECT_EQ(with("wall", {{16, 0, 16, 23}, {16, 25, 16, 7}}), ".#../.#.. ?");
    EXPECT_EQ(with("water", {{16, 0, 16, 23}}), ".~../.~.. ?");
    EXPECT_EQ(with("door", {{16, 0, 16, 23}}), "..../.#.. door 1,0");
    EXPECT_EQ(with("rock", {{31, 0, 2, 32}}), "..../.... wall 2,0 west wall 2,1 west");
    EXPECT_EQ(ground_of(colliding_tile(0, 0, 7, 7), tiles_in("2,3,2,2,2,2,2,2"), ground_is_floor), ".#../.... ?");
    EXPECT_EQ(ground_of("", tiles_in("2,1,2,2,2,2,2,2") +
                                objects_in(R"(<object type="floor" x="16" y="7" width="16" height="2"/>)")),
              "..../.... ?");
}

TEST(TiledShapes, ThatAreNotRectanglesAreRefusedUnlessTheyAreRock) {
    for (const std::string shape :
         {R"(width="32" height="32"><capsule/>)", R"(width="24" height="24" rotation="45">)"}) {
        EXPECT_THAT(ground_of("", all_floor + objects_in(fmt::format(R"(<object type="water" x="24" y="0" {}</object>)",
                                                                     shape))),
                    HasSubstr("import.shape"));
    }
}

TEST(TiledTiles, AreWhereTheyAreDrawn) {
    const auto with = [](std::string_view attributes, std::string_view inside, const std::string& layers) {
        const std::string tileset =
            fmt::format(R"(<tileset firstgid="9" {}>{}<tile id="0" type="rock"/><tile id="1" type="key"/></tileset>)",
                        attributes, inside);
        return ground_of("", tileset + all_floor + layers);
    };
    const std::string rock = tiles_in("0,0,0,0,0,9,0,0");
    const std::string offset = R"(<tileoffset x="16" y="-16"/>)";
    EXPECT_EQ(with("", offset, rock), "..#./....");
    EXPECT_EQ(with("", offset, objects_in(R"(<object gid="10" x="0" y="32" width="16" height="16"/>)")),
              "..../.... key 1,0 id=key_1");
    EXPECT_EQ(with("tilewidth='32' tileheight='32'", "", rock), ".##./.##. ?");
    EXPECT_EQ(with("tilewidth='32' tileheight='32' tilerendersize='grid'", "", rock), "..../.#..");
    EXPECT_EQ(with("tileheight='32'", "", tiles_in("0,0,0,0,0,10,0,0")), "..../.... key 1,1 id=key_1");
    EXPECT_EQ(with("", "", tiles_in("9,0,0,0,0,0,0,0", "offsetx='10'")), ".#../.... ?");
    EXPECT_EQ(with("", "", tiles_in("9,0,0,0,0,0,0,0", "parallaxx='0.5'")), "#.../.... ?");
}

TEST(TiledObjects, TurnTheDirectionsOfTheirTileButNotTheirOwn) {
    const auto door = [](std::uint32_t gid, int degrees, int x, int y, const std::string& own = {}) {
        return ground_of("<tile id='2' type='door'>" + property("opens_from", "string", "west") + "</tile>",
                         all_floor +
                             objects_in(fmt::format(
                                 R"(<object gid="{}" rotation="{}" x="{}" y="{}" width="16" height="16">{}</object>)",
                                 gid, degrees, x, y, own)));
    };
    EXPECT_EQ(door(0x80000003U, 0, 16, 16), "..../.... door 1,0 opens_from=east");
    EXPECT_EQ(door(3, 90, 16, 0), "..../.... door 1,0 opens_from=north");
    EXPECT_EQ(door(0x80000003U, -90, 32, 16), "..../.... door 1,0 opens_from=north");
    EXPECT_EQ(door(3, 180, 32, 0, property("opens_from", "string", "west")), "..../.... door 1,0 opens_from=west");
}

Reading in_project(const std::string& map, const std::map<std::string, std::string>& files) {
    return read(map, catalog(),
                {.open = [&](const std::string& path) { return files.at(path); },
                 .find_above = [](std::string_view ending) { return std::vector{fmt::format("../game{}", ending)}; }});
}

TEST(TiledClasses, GiveTheirDefaultsFromTheProject) {
    const std::string map = map_with("<tile id='2' type='door'/>",
                                     tiles_in("2,2,2,3,2,2,2,2") + objects_in(R"(<object type="door" x="0" y="0"/>
        <object type="door" x="16" y="0"><properties><property name="needs" value="b"/>
        <property name="opens_from" type="int" propertytype="Side" value="1"/></properties></object>)"));
    const std::string project =
        R"({"propertyTypes": [{"type": "enum", "name": "Side", "storageType": "int", "values": ["West", "East"]},
        {"type": "class", "name": "door", "useAs": ["object", "tile"], "members": [{"name": "needs", "type": "string", "value": "a"}]}]})";
    EXPECT_EQ(ground_of(in_project(map, {{"../game.tiled-project", project}})),
              "..../.... door 3,0 needs=a door 0,0 needs=a door 1,0 needs=b opens_from=east");
    EXPECT_THAT(said(imported(map).diagnostics), HasSubstr("project file was not found"));
}

TEST(TiledClasses, MayBeInAFileOfObjectTypes) {
    const std::string map = map_with("", all_floor + objects_in(R"(<object type="door" x="0" y="0"/>)"));
    for (
        const std::string types :
        {R"(<objecttypes><objecttype name="door"><property name="needs" type="string" default="a"/></objecttype></objecttypes>)",
         R"([{"name": "door", "properties": [{"name": "needs", "type": "string", "value": "a"}]}])"}) {
        EXPECT_EQ(ground_of(in_project(
                      map, {{"../game.tiled-project", R"({"objectTypesFile": "types"})"}, {"../types", types}})),
                  "..../.... door 0,0 needs=a");
    }
}

TEST(TiledObjects, AddToAListOfTheirTile) {
    const std::string map = map_with(
        "<tile id='2' type='door'>" + property("needs_all.1", "string", "a") + "</tile>",
        all_floor + objects_in("<object gid='3' x='0' y='16'>" + property("needs_all.2", "string", "b") + "</object>"));
    EXPECT_THAT(drawn(imported(map)), HasSubstr(R"(needs_all = ["a", "b"])"));
}

TEST(Tiled, RefusesTheJsonOfVersionsBefore12) {
    for (const std::string old : {R"("properties": {"name": "Keep"}, "tilesets": [{"firstgid": 1}])",
                                  R"("tilesets": [{"firstgid": 1, "tiles": {"0": {"type": "rock"}}}])",
                                  R"("tilesets": [{"firstgid": 1, "tileproperties": {"0": {"collides": true}}}])"}) {
        EXPECT_THAT(
            import_refusal(
                R"({"tilewidth": 8, "tileheight": 8, "width": 1, "height": 1, "layers": [{"type": "tilelayer", "data": [1]}], )" +
                old + "}"),
            AllOf(HasSubstr("file.older_format"), HasSubstr("Tiled before 1.2")));
    }
}

/// Three squares in a row. The IntGrid's value 1 has no name but is in the group "walls". Tile 7 is tagged "Solid".
/// Tiles 11 to 14 have custom data.
std::string ldtk_with(std::string_view values, std::string_view tiles, std::string_view type = "Tiles",
                      std::string_view name = "Art") {
    return fmt::format(R"({{"jsonVersion": "1.5.3", "defs": {{
        "layers": [{{"__type": "IntGrid", "uid": 1, "gridSize": 16, "intGridValues": [{{"value": 1, "groupUid": 4}}],
                     "intGridValuesGroups": [{{"uid": 4, "identifier": "walls"}}]}}],
        "tilesets": [{{"uid": 3, "tileGridSize": 16, "enumTags": [{{"enumValueId": "Solid", "tileIds": [7]}}, {{"enumValueId": "Water", "tileIds": [8]}}],
            "customData": [{{"tileId": 11, "data": "{{\"solid\": true}}"}}, {{"tileId": 12, "data": "walkable = no\nsound: tap"}},
                           {{"tileId": 13, "data": "water"}}, {{"tileId": 14, "data": "grass"}}]}}]}},
        "levels": [{{"pxWid": 48, "pxHei": 16, "layerInstances": [
        {{"__identifier": "{}", "__type": "{}", "layerDefUid": 2, "__tilesetDefUid": 3, "__gridSize": 16, "__cWid": 3, "__cHei": 1, "{}": [{}]}},
        {{"__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 3, "__cHei": 1, "intGridCsv": [{}]}}]}}]}})",
                       name, type, type == "Tiles" ? "gridTiles" : "autoLayerTiles", tiles, values);
}

std::string in_the_middle(int tile) {
    return fmt::format(R"({{"px": [16, 0], "t": {}}})", tile);
}

TEST(Ldtk, ReadsCustomDataAsTagsAndFields) {
    const std::string mapping = "empty = 'floor'\nlayers.Art = 'floor'\nfields.sound = 'ignore'";
    EXPECT_EQ(ground_of(imported(ldtk_with("0,0,0", in_the_middle(11)), mapping)), ".#.");
    EXPECT_EQ(ground_of(imported(ldtk_with("0,0,0", in_the_middle(12)), mapping)), ".#.");
    EXPECT_EQ(ground_of(imported(ldtk_with("0,0,0", in_the_middle(13)), mapping)), ".~.");
    EXPECT_EQ(ground_of(imported(ldtk_with("0,0,0", in_the_middle(11)))), "... ?");
}

TEST(Ldtk, QueriesAnObstacleThatOnlyDecorationDraws) {
    for (const int tile : {7, 8, 11}) {
        EXPECT_EQ(ground_of(imported(ldtk_with("0,0,0", in_the_middle(tile), "AutoLayer"))), "... ?") << tile;
        EXPECT_EQ(ground_of(imported(ldtk_with("0,1,0", in_the_middle(tile), "AutoLayer"))), ".#.") << tile;
    }
    EXPECT_EQ(ground_of(imported(ldtk_with("0,0,0", in_the_middle(14), "AutoLayer"))), "...");
    EXPECT_EQ(ground_of(imported(ldtk_with("0,0,0", in_the_middle(1), "Tiles", "Walls"))), "... ?");
    EXPECT_EQ(ground_of(imported(ldtk_with("0,0,0", in_the_middle(1), "AutoLayer"), "layers.Art = 'rock'")), ".#.");
    EXPECT_EQ(ground_of(imported(ldtk_with("0,0,0", in_the_middle(7), "AutoLayer"), "layers.Art = 'ignore'")), "...");
}

TEST(Ldtk, ReadsGroupsTagsAndStackedTiles) {
    const std::string tagged = R"({"px": [0, 0], "t": 7}, {"px": [16, 0], "t": 8}, {"px": [32, 0], "t": 9})";
    EXPECT_EQ(ground_of(imported(ldtk_with("0,1,0", ""))), ".#.");
    EXPECT_EQ(ground_of(imported(ldtk_with("0,0,0", tagged))), "... ?");
    EXPECT_EQ(ground_of(imported(ldtk_with("0,0,0", tagged), "layers.Art = 'floor'")), "#~.");
    EXPECT_EQ(ground_of(imported(ldtk_with("0,0,0", tagged + R"(, {"px": [0, 0], "t": 10})"),
                                 "layers.Art = 'floor'\ntiles.10 = 'ignore'")),
              "#~.");
}

} // namespace
} // namespace lintel::formats
