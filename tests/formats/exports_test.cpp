#include "document/json.hpp"
#include "formats/dot/dot.hpp"
#include "formats/imported.hpp"
#include "formats/json/json.hpp"
#include "formats/ldtk/ldtk.hpp"
#include "formats/tiled/tiled.hpp"

#include <filesystem>

namespace lintel::formats {
namespace {

const char* const full_sheet = "tests/fixtures/sheet-format-1.toml";

std::vector<std::string> sound_sheets() {
    std::vector<std::string> paths{full_sheet};
    for (const auto& file : std::filesystem::directory_iterator("tests/cases/proof")) {
        paths.push_back(file.path().string());
    }
    std::ranges::sort(paths);
    return paths;
}

std::string as_json(const std::string& sheet, Diagnostics& losses) {
    const rules::Rules rules = rules_from(sheet);
    return json::write(dungeon_from(sheet), catalog(), rules, prove::prove(rules, {.detail = prove::Detail::paths}),
                       losses);
}

Value json_of(const std::string& sheet) {
    Diagnostics losses;
    return document::parse_json(as_json(sheet, losses));
}

TEST(Exports, ReadBackAsTheSameDungeon) {
    for (const std::string& path : sound_sheets()) {
        const std::string sheet = file_text(path);
        const model::Dungeon dungeon = dungeon_from(sheet);
        Diagnostics losses;
        for (const std::string& text :
             {as_json(sheet, losses), tiled::write(dungeon, catalog(), "tiles.png", losses).map,
              ldtk::write(dungeon, catalog(), losses)}) {
            const Reading again = imported(text);
            EXPECT_EQ(said(again.diagnostics), "") << path << " as " << again.format;
            EXPECT_EQ(contents_of(*again.dungeon), contents_of(dungeon)) << path << " as " << again.format;
        }
        EXPECT_EQ(said(losses), "") << path;
    }
}

TEST(Exports, SayWhatJsonCannotHold) {
    Diagnostics losses;
    as_json("props.day = 2024-02-29\n[[floor]]\nmap = '@!'", losses);
    EXPECT_THAT(said(losses), HasSubstr("export.lost: JSON has no dates"));
}

TEST(Exports, WireADoorToItsLeverByReference) {
    const model::Dungeon dungeon = dungeon_from("[[floor]]\nmap = '@LD!'\nlegend.L = { piece = 'lever', id = 'x' }\n"
                                                "legend.D = { piece = 'door', opened_by = 'x' }");
    Diagnostics losses;
    const Value map = document::parse_json(tiled::write(dungeon, catalog(), "tiles.png", losses).map);
    const List& objects = map["layers"].list()[0]["layers"].list().back()["objects"].list();
    EXPECT_EQ(objects[2]["properties"].list()[0],
              (Table{{"name", "opened_by"}, {"type", "object"}, {"value", objects[1]["id"]}}));

    const Value project = document::parse_json(ldtk::write(dungeon, catalog(), losses));
    const List& entities = project["levels"].list()[0]["layerInstances"].list()[0]["entityInstances"].list();
    const List& fields = entities[2]["fieldInstances"].list();
    const Value& wire =
        *std::ranges::find(fields, "opened_by", [](const Value& field) { return field["__identifier"].text(); });
    EXPECT_EQ(wire["__value"]["entityIid"], entities[1]["iid"]);
    EXPECT_EQ(wire["realEditorValues"].list().at(0)["params"], List(1, entities[1]["iid"]));
}

TEST(Json, SaysWhichRoomsADoorJoinsAndHowDeepEachLies) {
    const Value root = json_of("@.#..#....#..\n"
                               "b.B.aA....+.!");
    const List& rooms = root["rooms"].list();
    ASSERT_EQ(rooms.size(), 4U);
    for (int index = 0; index < 4; ++index) {
        EXPECT_EQ(rooms[index]["depth"], index);
        EXPECT_EQ(rooms[index]["locks"], std::min(index, 2));
    }
    const List& doors = root["doors"].list();
    EXPECT_EQ(doors[0]["joins"], (Table{{"west", "room:1:1"}, {"east", "room:1:2"}}));
    EXPECT_EQ(doors[2]["locked"], false);
    EXPECT_EQ(root["lock_order"], (List{doors[0]["ref"], doors[1]["ref"]}));
    EXPECT_EQ(root["wiring"].list()[0],
              (Table{{"part", "b"}, {"from", "thing:1:1"}, {"to", doors[0]["ref"]}, {"field", "needs"}}));
}

TEST(Json, ListsStairsOnceAndAChuteAsOneWay) {
    std::vector<std::string> links;
    const Value root = json_of(file_text(full_sheet));
    for (const Value& link : root["links"].list()) {
        if (link["from"]["floor"] != link["to"]["floor"]) {
            links.push_back(link["kind"].text() + (link["two_way"].boolean() ? " both ways" : ""));
        }
    }
    EXPECT_THAT(links, testing::UnorderedElementsAre("stairs both ways", "chute", "lift both ways"));
}

TEST(Json, RefusesANewerFormatAndReportsAMisspeltKey) {
    EXPECT_THAT(import_refusal(R"({"lintel": "dungeon", "format": 2})"), HasSubstr("file.newer_format"));
    EXPECT_THAT(verdict_of(imported(R"({"lintel": "dungeon", "floors": [{"tiles": ["@.!"], "things":
        [{"piece": "door", "x": 1, "y": 0, "feilds": {"needs": "a"}}]}]})")),
                HasSubstr("Did you mean \"fields\"?"));
    EXPECT_THAT(
        said(imported(R"({"lintel": "dungeon", "floors": [{"tiles": ["@.!"], "terrain": []}], "start_with": []})")
                 .diagnostics),
        AllOf(HasSubstr("Did you mean \"terrains\"?"), HasSubstr("Did you mean \"starts_with\"?")));
}

TEST(DotExport, KeepsTheVerdictUnlessItSaysWhatItLost) {
    int whole = 0;
    std::vector<std::string> sheets{"@%==!", "@%%==!", "!=@%=.", "@%=.!\n.#=##\n...##", "!=%@=~"};
    std::ranges::transform(sound_sheets(), std::back_inserter(sheets), file_text);
    for (const std::string& sheet : sheets) {
        Diagnostics losses;
        const std::string graph = write_dot(rules_from(sheet), losses);
        if (losses.empty()) {
            ++whole;
            EXPECT_EQ(verdict_of(imported(graph)), verdict_of(imported(sheet))) << sheet << graph;
        }
    }
    EXPECT_GE(whole, 30);
}

TEST(DotExport, OfAMissionReadsBackTheSame) {
    const std::string graph = write_dot(*imported(file_text("tests/cases/scale/hub-20.dot")).mission);
    EXPECT_EQ(write_dot(*imported(graph).mission), graph);
    EXPECT_EQ(verdict_of(imported(graph)), "proven");
}

} // namespace
} // namespace lintel::formats
