#include "formats/drawn_map.hpp"
#include "formats/imported.hpp"
#include "formats/mapping/selector.hpp"

namespace lintel::formats::drawn_map {
namespace {

std::string remarks_on(std::string_view bytes, const std::string& mapping = {}) {
    return said(imported(bytes, mapping).diagnostics);
}

TEST(Pattern, HasStarsAndQuestionMarks) {
    for (const auto& [pattern, text] : {std::pair("Enemy*", "Enemy"), {"*a*ab", "aaab"}, {"?", "é"}, {"*", ""}}) {
        EXPECT_TRUE(matches_pattern(pattern, text)) << pattern;
    }
    for (const auto& [pattern, text] : {std::pair("Enemy*", "enemy"), {"*a", "ab"}, {"??", "é"}, {"", "a"}}) {
        EXPECT_FALSE(matches_pattern(pattern, text)) << pattern;
    }
    EXPECT_TRUE(matches_path("caves/*.tmx", "/game/caves/a.tmx"));
    EXPECT_FALSE(matches_path("a.tmx", "/game/extra.tmx"));
}

TEST(Mapping, TriesNamesThenPropertiesThenRangesThenPatterns) {
    const std::string row = map(6, 1, tiles("ground", "234567"), tile_with(4, property("kind", "pool")));
    EXPECT_THAT(drawn(imported(row, R"([tiles]
        "t:*" = "floor"
        "t:3-5, 7" = "rock"
        "kind=pool" = "water"
        "t:5" = "spikes")")),
                StartsWith(".#~^.#\n"));
}

TEST(Mapping, LeavesCollisionsToALineForTheVeryTile) {
    const std::string row = map(3, 1, tiles("ground", "232"), tile_with(3, property("collides", "true", "bool")));
    EXPECT_THAT(drawn(imported(row, "tiles.'t:2-3' = 'floor'")), StartsWith(".#.\n"));
    EXPECT_THAT(drawn(imported(row, "tiles = { 't:2' = 'floor', 't:3' = 'floor' }")), StartsWith("...\n"));
    EXPECT_THAT(drawn(imported(row, "tiles.'layer=ground' = 'floor'")), StartsWith(".#.\n"));
    EXPECT_THAT(drawn(imported(row, "tiles = { 't:2' = 'floor', 'layer=ground collides=true' = 'floor' }")),
                StartsWith("...\n"));
}

TEST(Mapping, TakesOnlyTheCollisionsOfDecoration) {
    const std::string row =
        map(3, 1, tiles("ground", "100") + tiles("plants", "223"), tile_with(3, property("solid", "true", "bool")));
    EXPECT_THAT(drawn(imported(row, "layers.plants = 'decoration'")), StartsWith("#.#\n"));
}

TEST(Mapping, WarnsWhereAPatternTakesADoorOrAWireAway) {
    EXPECT_THAT(remarks_on(corridor(object("door", 3, 1)), "entities.'d*' = 'ignore'"), HasSubstr("import.unclear"));
    EXPECT_THAT(remarks_on(corridor(object("lever", 1, 1, reference("aim", 13)) + object("door", 3, 1)),
                           "fields.'*' = 'ignore'"),
                HasSubstr("\"lever.aim\""));
    EXPECT_EQ(verdict_of(imported(corridor(object("door", 3, 1, property("spends", "small") + property("hp", "3"))),
                                  "fields.'*' = 'ignore'")),
              "unfinishable");
}

TEST(Mapping, PicksObjectsBySeveralFieldsAndByTheirNameLayerOrId) {
    const std::string level = corridor(object("Item", 1, 1, {}, R"(name="brass key")") +
                                           object("Gate", 2, 1, property("a", "1") + property("b", "2")) +
                                           object("Gate", 3, 1, property("a", "1")) + object("Thing", 4, 1),
                                       objects(object("Thing", 5, 1), "traps"));
    EXPECT_THAT(drawn(imported(level, R"([entities]
        "Item name=*key" = "small_key"
        "Gate a=1" = "door"
        "Gate a=1 b=2" = { piece = "door", spends = "small" }
        "object=14" = "chest"
        "layer=traps" = "spikes")")),
                HasSubstr("@%=+$^!\n"));
}

TEST(Mapping, RefusesWhatADraftLeftOpenEvenUnderANameOfLintels) {
    EXPECT_THAT(import_refusal(corridor(object("door", 3, 1)), "[entities]\ndoor = '?'\nunused = '?'"),
                AllOf(HasSubstr("line 2: The meaning of \"door\""), Not(HasSubstr("unused"))));
    EXPECT_THAT(import_refusal(corridor(object("door", 3, 1, property("lock", "red"))), "fields.lock = '?'"),
                HasSubstr("mapping.missing"));
}

TEST(Mapping, PlacesWhatTheGameSetsInCode) {
    const std::string level = map(7, 1, tiles("ground", "0000000") + objects(object("Gate", 4, 0)));
    const std::string rest = R"(
        entities.Gate = { piece = "door", open_while = "power" }
        state.power = false
        thing = [{ piece = "control", at = [1, 1, 0], does = "power = true" }])";
    EXPECT_EQ(verdict_of(imported(level, "start = [1, 0, 0]\ngoal = [1, 6, 0]" + rest)), "proven");
    EXPECT_EQ(verdict_of(imported(level, "start = [1, 6, 0]\ngoal = [1, 0, 0]" + rest)), "unfinishable");
    EXPECT_EQ(verdict_of(imported(level, "start = [1, 0, 0]\ngoal = [1, 6, 0]\n"
                                         "expect = [{ reach = 'goal', only_with = 'not power' }]" +
                                             rest)),
              "sequence_break");
    EXPECT_THAT(remarks_on(level, "start = [2, 0, 0]" + rest), HasSubstr("floor 2, which the project does not have"));
    EXPECT_THAT(import_refusal(level, "start = [0, 0]"), HasSubstr("[floor, x, y]"));
    EXPECT_THAT(import_refusal(level, "[fields]\nstart = [1, 0, 0]"), HasSubstr("top of the file"));
}

TEST(Mapping, HasASectionForEachMap) {
    const std::string mapping = "entities.Gate = 'door'\n[maps.'caves/*.tmx'.entities]\nGate = 'rock'";
    const auto verdict_at = [&](const std::string& path) {
        return verdict_of(read(corridor(object("Gate", 3, 1)), catalog(), {.mapping = mapping, .path = path}));
    };
    EXPECT_EQ(verdict_at("/game/town/a.tmx"), "proven");
    EXPECT_EQ(verdict_at("/game/caves/a.tmx"), "unfinishable");
    EXPECT_THAT(import_refusal(corridor({}), "maps.other.strat = 1"), HasSubstr("field.unknown"));
}

TEST(Mapping, FillsWhatWallsCutOffFromEveryThing) {
    const std::string level = map(5, 1, tiles("ground", "00100") + objects(object("start", 0, 0)));
    EXPECT_THAT(drawn(imported(level, "outside = 'rock'")), StartsWith("@.###\n"));
}

TEST(Wiring, GoesThroughRelaysAndPastLamps) {
    const auto level = [](int lever_x) {
        return corridor(object("lever", lever_x, 1, reference("opens.1", 1) + reference("opens.2", 2)) +
                            object("Relay", 1, 0, reference("opens", 3)) +
                            object("Relay", 3, 0, reference("opens.1", 1) + reference("opens.2", 13)) +
                            object("door", 3, 1),
                        objects(object("Lamp", 2, 0), "lights"));
    };
    const std::string mapping = "entities.Relay = 'relay'\nlayers.lights = 'ignore'";
    EXPECT_EQ(verdict_of(imported(level(1), mapping)), "proven");
    EXPECT_EQ(verdict_of(imported(level(5), mapping)), "unfinishable");
    EXPECT_THAT(remarks_on(level(5), "entities.Relay = 'ignore'\nlayers.lights = 'ignore'"),
                HasSubstr("ignored, but which refers to others"));
}

TEST(Wiring, NeverLeavesADoorOpenForWantOfASignal) {
    EXPECT_THAT(verdict_of(imported(corridor(object("Relay", 1, 0, reference("opens", 13)) + object("door", 3, 1)),
                                    "entities.Relay = 'relay'")),
                AllOf(StartsWith("invalid"), HasSubstr("import.relay")));
    EXPECT_THAT(remarks_on(corridor(object("key", 5, 1) + object("door", 3, 1))),
                HasSubstr("No door waits for this key"));
}

TEST(Wiring, FindsTargetsByNameAndHoldsADoorWithAPlate) {
    const std::string gate = object("door", 3, 1, {}, R"(name="gate")");
    EXPECT_EQ(verdict_of(imported(corridor(object("lever", 5, 1, property("opens", "gate")) + gate))), "unfinishable");
    EXPECT_THAT(verdict_of(imported(corridor(object("lever", 5, 1, property("opens", "gat")) + gate))),
                HasSubstr("refers to nothing"));
    EXPECT_EQ(verdict_of(imported(corridor(object("pressure_plate", 2, 1, reference("opens", 13)) + gate))), "proven");
    EXPECT_EQ(verdict_of(imported(corridor(object("pressure_plate", 1, 1, reference("opens", 13)) + gate))),
              "unfinishable");
}

/// Two halls with a wall and a door between them. The party starts in the upper one.
std::string halls(const std::string& lever_fields, const std::string& more_layers = {}) {
    return map(5, 3,
               tiles("ground", "00000/11110/00000") + more_layers +
                   objects(object("start", 0, 0) + object("goal", 0, 2) + object("door", 4, 1, property("id", "d")) +
                           (more_layers.empty() ? object("lever", 1, 1, reference("opens", 14) + lever_fields) : "")));
}

TEST(WallButton, IsUsedFromItsOwnSideAndNeverFromAGuessedOne) {
    EXPECT_EQ(verdict_of(imported(halls(property("side", "north")))), "proven");
    EXPECT_EQ(verdict_of(imported(halls(property("side", "south")))), "unfinishable");
    EXPECT_THAT(verdict_of(imported(halls({}))), AllOf(StartsWith("invalid"), HasSubstr("import.side")));
}

TEST(WallButton, MakesNoHoleAsATile) {
    const std::string level = halls({}, tiles("buttons", "...../.2.../....."));
    EXPECT_EQ(verdict_of(imported(level, "tiles.'t:2' = { piece = 'lever', side = 'south', opens = 'd' }")),
              "unfinishable");
}

TEST(WallButton, StepsAsideForAThingInFrontOfIt) {
    const Reading reading = imported(corridor(object("lever", 0, 2, reference("opens", 13)) + object("door", 3, 1)));
    EXPECT_THAT(drawn(reading), HasSubstr("@L."));
    EXPECT_EQ(describe(reading.origins.at({1, {1, 1}}).value()), "layer \"things\", object 20, at (0, 2)");
}

TEST(TileDoor, OfTwoHalvesTakesOneKey) {
    const auto level = [](std::string_view rows) {
        return map(2, 5, tiles("ground", rows) + objects(object("start", 0, 0) + object("goal", 1, 4)));
    };
    const std::string mapping = "tiles = { 't:2-3' = { piece = 'door', spends = 'small' }, 't:4' = 'small_key' }";
    const std::string halves = drawn(imported(level("04/00/23/00/00"), mapping));
    EXPECT_THAT(halves, StartsWith("@%\n..\n=#\n"));
    EXPECT_THAT(drawn(imported(level("04/00/22/00/00"), mapping)), StartsWith("@%\n..\n==\n"));
    EXPECT_THAT(remarks_on(level("04/21/31/01/00"), mapping), HasSubstr("lie behind each other"));
}

TEST(WideDoor, ThatJutsIntoARoomIsStillOneDoor) {
    const std::string door = R"(<object id="9" type="door" x="16" y="27" width="32" height="37"><properties>)" +
                             property("spends", "small") + "</properties></object>";
    EXPECT_THAT(drawn(imported(map(4, 5, tiles("ground", "0000/0000/1001/1001/0000") + objects(door)))),
                StartsWith("....\n....\n#=##\n#.##\n"));
}

TEST(WideDoor, MayBeFramedByThinWalls) {
    const std::string things = R"(<object id="9" type="door" x="16" y="27" width="32" height="21"/>
        <object id="8" type="rock" x="15" y="32" width="2" height="16"/>
        <object id="7" type="rock" x="47" y="32" width="2" height="16"/>)";
    EXPECT_THAT(drawn(imported(map(4, 4, tiles("ground", "0000/0000/0000/1001") + objects(things)))),
                StartsWith("....\n....\n.+#.\n#..#\n"));
}

TEST(Outline, OfRockLetsNoWayAcross) {
    const auto level = [](std::string_view shape) {
        return map(4, 4,
                   tiles("ground", "0000/0000/0000/0000") +
                       objects(object("start", 0, 0) + object("goal", 3, 3) +
                               fmt::format(R"(<object id="99" type="rock" x="0" y="0" {}</object>)", shape)));
    };
    for (const char* line : {"0,64 64,0", "32,0 32,32 0,32", "0,61 30,33 61,0"}) {
        EXPECT_EQ(verdict_of(imported(level(fmt::format(R"(><polyline points="{}"/>)", line)))), "unfinishable")
            << line;
    }
    EXPECT_EQ(verdict_of(imported(level(R"(><polyline points="32,0 32,32 16,32"/>)"))), "proven");
    EXPECT_THAT(drawn(imported(level(R"(><polygon points="16,0 64,0 64,32 48,32 48,16 16,16"/>)"))),
                StartsWith("@###\n...#\n....\n"));
    EXPECT_THAT(
        drawn(imported(map(
            3, 2, objects(object("rock", 0, 0, "</properties><ellipse/><properties>", R"(width="32" height="32")"))))),
        StartsWith("##.\n##.\n"));
}

std::string group_named(std::string_view name, const std::string& layers) {
    return fmt::format(R"(<group name="{}">{}</group>)", name, layers);
}

TEST(Floors, AreGroupsByNumberOrByTheMappingsList) {
    const auto group = [](std::string_view name, std::string_view row) {
        return group_named(name, tiles("ground", row));
    };
    const Reading joined = imported(map(3, 1, group("Floor 1", "000") + group("Floor 1 walls", ".1.")));
    EXPECT_EQ(joined.dungeon->floor_count(), 1);
    EXPECT_THAT(drawn(joined), StartsWith(".#.\n"));
    const Reading listed =
        imported(map(3, 1, group("Cellar", "000") + group("Hall", "010")), "floors = ['Hall', 'Cel*']");
    EXPECT_EQ(listed.dungeon->floor_count(), 2);
    EXPECT_THAT(drawn(listed), StartsWith(".#.\n"));
}

TEST(Floors, AreNeverReadAsOneUnlessSomethingSaysSo) {
    const std::string upper = tiles("ground", "10001") + objects(object("start", 1, 0));
    const std::string lower = tiles("ground", "10001") + objects(object("goal", 3, 0));
    const auto level = [&](std::string_view one, std::string_view other) {
        return map(5, 1, group_named(one, upper) + group_named(other, lower));
    };
    for (const auto& [one, other] : {std::pair("Hall", "Cellar"),
                                     {"Floor 1", "Basement"},
                                     {"Floor 1", "Floor -1"},
                                     {"Floor 1", "Floor 1.5"},
                                     {"Upper floor 1", "Lower floor 1"}}) {
        EXPECT_THAT(verdict_of(imported(level(one, other))), HasSubstr("import.floors")) << other;
    }
    const std::string both = group_named("Hall", upper) + group_named("Cellar", lower);
    for (const std::string& layers : {group_named("Keep", both), upper + group_named("Cellar", lower),
                                      tiles("Floor 1", "10001") + tiles("Floor 2", "10001")}) {
        EXPECT_THAT(verdict_of(imported(map(5, 1, layers))), HasSubstr("import.floors")) << layers;
    }
    EXPECT_EQ(verdict_of(imported(level("Hall", "Cellar"), "floors = ['Hall', 'Cellar']")), "unfinishable");
    EXPECT_EQ(verdict_of(imported(map(5, 1, group_named("Floor 1", both)))), "proven");
}

TEST(Floors, MayBeSortedIntoGroupsOfOtherSorts) {
    const std::string ground = group_named("Ground", tiles("earth", "00000") + objects(object("start", 1, 0)));
    const std::string rest = group_named("Detail", tiles("grass", "00000")) +
                             group_named("Front", tiles("walls", "1...1") + objects(object("goal", 3, 0))) +
                             group_named("Secret", tiles("patch", "..0..") + objects(object("chest", 2, 0)));
    EXPECT_EQ(verdict_of(imported(map(5, 1, ground + rest))), "proven");
}

TEST(Floors, TakeTheLayersAndGroupsThatNameThem) {
    const std::string floors =
        group_named("Floor 1", tiles("ground", "000")) + group_named("Floor 2", tiles("ground", "000"));
    for (const std::string& walls :
         {tiles("Floor 2 walls", ".1."), group_named("Walls of floor 2", tiles("walls", ".1.")),
          group_named("Walls", "<properties>" + property("floor", "2") + "</properties>" + tiles("walls", ".1."))}) {
        const Reading reading = imported(map(3, 1, floors + walls));
        EXPECT_TRUE(reading.dungeon->floor(1).is_open({1, 0})) << walls;
        EXPECT_FALSE(reading.dungeon->floor(2).is_open({1, 0})) << walls;
    }
}

TEST(Lines, OneThatPicksAnObjectWinsAndOtherwiseTheFirstOfEquals) {
    const std::string level = corridor(object("Gate", 3, 1, property("colour", "red"), R"(name="north")"));
    const auto verdict = [&](const std::string& lines) {
        return verdict_of(imported(level, "fields.colour = 'props'\n[entities]\n" + lines));
    };
    const std::string by_colour = "'Gate colour=red' = 'ignore'\n";
    EXPECT_EQ(verdict(by_colour + "'Gate object=13' = 'rock'"), "unfinishable");
    EXPECT_EQ(verdict(by_colour + "Gate = 'ignore'\n'object=13' = 'rock'"), "unfinishable");
    EXPECT_EQ(verdict("'Gate name=north' = 'rock'\n" + by_colour), "unfinishable");
    EXPECT_EQ(verdict(by_colour + "'Gate name=north' = 'rock'"), "proven");
}

TEST(ATileObject, GoesByItsNameOrElseByItsTile) {
    const auto level = [](std::string_view name) {
        return corridor(
            fmt::format(R"(<object id="9" name="{}" gid="3" x="48" y="32" width="16" height="16"/>)", name));
    };
    const std::string backdrop = "layers.things = 'decoration'\n";
    const std::string locked = " = { piece = 'door', spends = 'small' }\n";
    EXPECT_EQ(verdict_of(imported(level("Gate"), backdrop + "entities.Gate" + locked)), "unfinishable");
    EXPECT_EQ(verdict_of(imported(level("Gate"), "entities.'t:2'" + locked)), "unfinishable");
    const std::string by_tile = backdrop + "tiles.'t:2'" + locked;
    for (const char* name : {"", "door", "north exit"}) {
        EXPECT_EQ(verdict_of(imported(level(name), by_tile)), "unfinishable") << name;
    }
    EXPECT_EQ(verdict_of(imported(level("Prop"), "entities.Prop = 'ignore'\ntiles.'t:2'" + locked)), "proven");
    EXPECT_THAT(import_refusal(level("Gate"), "tiles.'t:2-9' = 'floor'"), HasSubstr("Gate"));
}

TEST(AZone, ActsOnAllOfItsSquares) {
    const auto hall = [](std::string_view type, const std::string& fields) {
        return map(5, 3,
                   tiles("ground", "00000/00000/00000") +
                       objects(object("start", 0, 1) + object(type, 2, 0, fields, R"(width="16" height="48")") +
                               object("goal", 4, 1, property("when", "not alarm"))));
    };
    const std::string state = "state.alarm = false";
    const std::string alarm = property("does", "alarm = true");
    EXPECT_EQ(verdict_of(imported(hall("trigger", alarm), state)), "unfinishable");
    EXPECT_EQ(verdict_of(imported(hall("teleporter", property("to", "[1, 1, 1]")), state)), "unfinishable");
    EXPECT_THAT(verdict_of(imported(hall("trigger", alarm + property("once", "true", "bool")), state)),
                HasSubstr("import.shape"));
}

TEST(AnExit, WhoseMiddleIsInAWallIsOnItsFloor) {
    const std::string things = object("start", 0, 0) + object("goal", 2, 0, {}, R"(width="16" height="48")");
    EXPECT_EQ(verdict_of(imported(map(3, 3, tiles("ground", "000/111/111") + objects(things)))), "proven");
}

TEST(AWallButton, ThatHasNoFloorInFrontSaysSo) {
    EXPECT_THAT(remarks_on(corridor(object("lever", 3, 0, reference("opens", 13)) + object("door", 3, 1))),
                HasSubstr("no free square"));
}

TEST(Tiled, FitsATileThatKeepsItsAspect) {
    const auto level = [](std::string_view mode) {
        return fmt::format(R"(<map width="3" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" name="t"
            tilewidth="16" tileheight="16" fillmode="{}"><tile id="0" type="rock"/></tileset><objectgroup>
            <object id="1" gid="1" x="0" y="16" width="48" height="16"/></objectgroup></map>)",
                           mode);
    };
    EXPECT_THAT(drawn(imported(level("stretch"))), StartsWith("###\n"));
    EXPECT_THAT(drawn(imported(level("preserve-aspect-fit"))), StartsWith(".#.\n"));
}

TEST(Tiled, LaysLargeTilesInTheMapsRenderOrder) {
    const auto level = [](std::string_view order) {
        return fmt::format(R"(<map width="3" height="1" tilewidth="16" tileheight="16" renderorder="{}">
            <tileset firstgid="1" name="t" tilewidth="32" tileheight="16"><tile id="0" type="floor"/>
            <tile id="1" type="rock"/></tileset>{}</map>)",
                           order, tiles("ground", "10."));
    };
    EXPECT_THAT(drawn(imported(level("right-down"))), StartsWith("#..\n"));
    EXPECT_THAT(drawn(imported(level("left-down"))), StartsWith("##.\n"));
}

TEST(Dot, ReadsTheNamesThatAnEdgesLabelDraws) {
    const auto graph = [](std::string_view label) {
        return fmt::format(R"(digraph {{ K [label="s"]; 1 [label="t"]; K -> 1 [label="{}"] }})", label);
    };
    EXPECT_EQ(verdict_of(imported(graph(R"(\T)"))), "unfinishable");
    EXPECT_THAT(imported(graph(R"(S\H)")).mission->passages.at(0).needs, testing::ElementsAre("S1"));
    EXPECT_THAT(remarks_on(graph(R"(\T)")), HasSubstr("dot.name_is_tag"));
    EXPECT_THAT(remarks_on(graph(R"(\E)")), HasSubstr("dot.tag_unclear"));
    EXPECT_EQ(remarks_on(graph(R"(to \H, \\T)")), "");
}

} // namespace
} // namespace lintel::formats::drawn_map
