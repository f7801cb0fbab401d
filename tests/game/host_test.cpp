#include "document/text.hpp"
#include "kit/export.hpp"
#include "kit/opened.hpp"
#include "kit/play.hpp"
#include "support/drawing.hpp"
#include "support/play.hpp"
#include "support/refusals.hpp"
#include "support/sheets.hpp"

#include <gmock/gmock.h>

#include <fstream>

// Lintel inside another game: ids, intended orders, progresses, and play of the logic only.
namespace lintel::kit {
namespace {

using support::floor_of;
using testing::HasSubstr;

Checked checked_from(const std::string& sheet, std::string_view progress) {
    return Opened::from_bytes(sheet, {}).check({}, document::parse_json(progress));
}

support::Play play_of(const std::string& sheet, bool logic_only, std::string_view progress = "null") {
    return support::Play(start_game(read(sheet), {.logic_only = logic_only}, "party", document::parse_json(progress)));
}

std::string expecting(std::string_view reach, std::string_view only_with) {
    return fmt::format("[[expect]]\nreach = '{}'\nonly_with = '{}'\n", reach, only_with);
}

std::string exported(const std::string& sheet, std::string_view format) {
    return export_as(read(sheet), export_format(format, {}), {}).files.front().bytes;
}

TEST(HostCases, GetTheirVerdictsInEveryFormatAndFromEachProgress) {
    for (const char* name : {"boss_room_by_chute", "one_key_two_doors", "pit_has_gap", "pit_holds", "sluice"}) {
        const std::string stem = std::string("tests/cases/host/") + name;
        const std::string sheet = support::file_text(stem + ".toml");
        for (const char* format : {"sheet", "json", "tiled", "ldtk"}) {
            SCOPED_TRACE(stem + " as " + format);
            const Opened opened = Opened::from_bytes(exported(sheet, format), {});
            EXPECT_THAT(sheet, testing::StartsWith(fmt::format("# expect: {}", opened.check({}).verdict())));
            std::ifstream rows(stem + ".jsonl");
            for (std::string line; std::getline(rows, line);) {
                const Value row = document::parse_json(line);
                EXPECT_EQ(opened.check({}, row["progress"]).verdict(), row["expect"].text()) << line;
            }
        }
    }
}

TEST(Expectations, AreBrokenByRunningThroughATimedDoorAndByOneBreath) {
    // The lever is too far for a walk while the swinging doors are in the way, but the key's door leads round.
    const std::string timed = floor_of("L+++,T,! ,######, @,a,A,,,", R"(L = { piece = "lever", id = "winch" }
"+" = { piece = "door", swings_shut = true }
T = { piece = "door", opened_by = "winch", closes_after = 6 })");
    const Checked ran = check(read(timed + expecting("goal", "a")));
    EXPECT_EQ(ran.verdict(), "sequence_break");
    EXPECT_THAT(describe(ran, "", ""), HasSubstr("by running, or with a wedge"));
    const std::string smoky = floor_of("g@+.V+! ###..##", R"(g = { piece = "tool", id = "gills", grants = "apnea" }
V = { piece = "vent", gas = "smoke" })");
    EXPECT_EQ(check(read(smoky)).verdict(), "proven");
    EXPECT_THAT(describe(check(read(smoky + expecting("goal", "apnea"))), "", ""), HasSubstr("Hold your breath"));
}

TEST(Expectations, DoNotCountASlideAcross) {
    const std::string sheet = floor_of("a@-I-!", "\"-\" = 'ice'\nI = { piece = 'ice', id = 'middle' }");
    EXPECT_EQ(check(read(sheet + expecting("middle", "a"))).verdict(), "proven");
    EXPECT_EQ(check(read(sheet + expecting("goal", "a"))).verdict(), "sequence_break");
}

TEST(Expectations, NameWhatIsUnknown) {
    const std::string sheet = floor_of("a@D!", "D = { piece = 'door', id = 'front_door' }");
    EXPECT_THAT(support::said(check(read(sheet + expecting("frnt_door", "a"))).diagnostics),
                HasSubstr(R"(No room, area or thing has the id "frnt_door". Did you mean "front_door"?)"));
    EXPECT_THAT(support::said(check(read(sheet + expecting("goal", "front_door"))).diagnostics),
                HasSubstr("The id of a door is only a name"));
}

TEST(Ids, AreUniqueAmongAllThings) {
    const std::string graph = "[[area]]\nid = 'hall'\nthings = ['start', { piece = 'key', id = 'a' }]\n"
                              "[[area]]\nid = 'vault'\nthings = ['goal']\n[[passage]]\nfrom = 'hall'\nto = 'vault'\n";
    for (const std::string& sheet :
         {floor_of("a@D!", "D = { piece = 'door', id = 'a' }"), floor_of("@DD!", "D = { piece = 'marker', id = 'b' }"),
          graph + "id = 'a'", graph + "door = { id = 'a' }", graph + "id = 'b'\ndoor = { id = 'b' }"}) {
        EXPECT_THAT(support::codes_of(check(read(sheet)).diagnostics), testing::ElementsAre("id.duplicate")) << sheet;
    }
}

TEST(Ids, ThatNoRuleNamesChangeNoNoteAndMarkersChangeNothing) {
    const std::string bare = floor_of("kcm#### @0...D!", R"("0" = "crate"
k = { piece = "small_key" }
c = { piece = "chest" }
m = { piece = "monster", kind = "goblin" }
D = { piece = "door", spends = "small" })");
    const std::string named = floor_of("kcm#### @0...D!", R"("0" = "crate"
k = { piece = "small_key", id = "first" }
c = { piece = "chest", id = "chest_1" }
m = { piece = "monster", kind = "goblin", id = "monster_1" }
D = { piece = "door", spends = "small", id = "exit" }
[[floor.thing]]
piece = "marker"
id = "camera"
at = [2, 1]
props = { zoom = 2 })");
    EXPECT_EQ(exported(named, "markdown"), exported(bare, "markdown"));
    EXPECT_EQ(exported(named, "svg"), exported(bare, "svg"));
    EXPECT_EQ(play_of(named, true).go("ee"), "ok") << "A crate is pushed over a marker.";
    for (const char* format : {"json", "tiled", "ldtk"}) {
        EXPECT_THAT(exported(exported(named, format), "sheet"),
                    testing::AllOf(HasSubstr("camera"), HasSubstr("zoom"), HasSubstr("exit"), HasSubstr("first")));
    }
}

TEST(Ids, AreInReportsEventsStatesAndHints) {
    const std::string sheet = support::file_text("tests/cases/host/one_key_two_doors.toml");
    const Value report = to_table(check(read(sheet)));
    EXPECT_EQ(report["diagnostics"].list().at(0)["id"].text(), "west_door");
    EXPECT_EQ(report["walkthrough"].list().at(1)["id"].text(), "east_door");
    support::Play play = play_of(sheet, false);
    EXPECT_EQ(play.hint()["id"].text(), "first_key");
    play.go("eueE");
    std::vector<std::string> ids;
    for (const Value& event : play.events) {
        ids.insert(ids.end(), event["id"].is_text() ? 1 : 0, event["id"].text());
    }
    EXPECT_THAT(ids, testing::ElementsAre("first_key", "east_door"));
    EXPECT_EQ(play.state()["doors"].list().at(0)["id"].text(), "west_door");
    EXPECT_EQ(play.state()["progress"]["done"], Value(List{"first_key", "east_door"}));
}

TEST(Progresses, ThatAreAtFaultSayWhy) {
    const std::string sheet =
        "[state]\nbombs = { start = 0, most = 3 }\n" +
        floor_of("%a@0..=A!", "\"0\" = 'crate'\nA = { piece = 'door', needs = 'a', id = 'gate' }");
    for (const auto& [progress, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"([])", "must be an object"},
             {R"({"dne": []})", R"(Did you mean "done"?)"},
             {R"({"done": "a"})", "must be a list"},
             {R"({"done": ["gat"]})", R"(Did you mean "gate"?)"},
             {R"({"done": [[1, 4, 0]]})", "floor 1 (4, 0), where there is nothing"},
             {R"({"done": [[1, 6, 0]]})", "has spent 1 small key on doors, but has taken 0"},
             {R"({"done": ["gate"]})", "but not what opens it"},
             {R"({"at": [2, 0, 0]})", "rock or off the map"},
             {R"({"at": [1, 3, 0]})", "both the party and a crate"},
             {R"({"values": {"bombs": 4}})", "from 0 to 3, not 4"},
             {R"({"values": {"bomb": 1}})", R"(Did you mean "bombs"?)"},
             {R"({"crates": []})", "lists 0 crates, but the dungeon has 1"},
             {R"({"crates": [[1, 0, 0]]})", "none can be pushed"},
             {R"({"respawn_at": "a"})", "neither a rest station nor the start"}}) {
        const Checked checked = checked_from(sheet, progress);
        EXPECT_EQ(checked.verdict(), "invalid") << progress;
        EXPECT_THAT(support::said(checked.diagnostics), HasSubstr(cause));
        EXPECT_THAT(support::refusal_of([&, written = progress] { play_of(sheet, false, written); }), HasSubstr(cause));
    }
}

TEST(Progresses, LeaveTheLevelItselfUnjudged) {
    const std::string sheet = floor_of("h@>.!#.. ######..", "h = { piece = 'tool', id = 'heart', required = true }\n"
                                                            "\">\" = { piece = 'one_way', toward = 'east' }") +
                              expecting("goal", "heart");
    EXPECT_EQ(check(read(sheet)).verdict(), "softlock");
    for (const char* progress : {"{}", R"({"at": [1, 3, 0]})", R"({"at": [1, 4, 0]})"}) {
        const Checked checked = checked_from(sheet, progress);
        EXPECT_EQ(checked.verdict(), "proven");
        EXPECT_EQ(support::said(checked.diagnostics), "");
    }
}

TEST(Progresses, CountAThingOnceUnderAnyOfItsNames) {
    const std::string sheet =
        floor_of("c@..=!", R"(c = { piece = "chest", id = "box", carries = { piece = "small_key", id = "spare" } }
[[floor.thing]]
piece = "door"
at = [2, 0]
side = "east"
spends = "small")");
    EXPECT_EQ(checked_from(sheet, R"({"done": ["box", "spare", [1, 0, 0]]})").verdict(), "unfinishable");
    EXPECT_EQ(checked_from(sheet, R"({"done": ["spare", [1, 2, 0, "east"], [1, 3, 0, "west"]]})").verdict(),
              "unfinishable");
}

TEST(Progresses, StartAGameWithItsMonstersDeadAndItsDoorsAsTheyShouldBe) {
    const std::string sheet = floor_of("@mL.T.N!", R"(m = { piece = "monster", kind = "goblin", id = "warden" }
L = { piece = "lever", id = "winch" }
T = { piece = "door", opened_by = "winch", closes_after = 9 }
N = { piece = "door", needs_all = ["warden"] })");
    support::Play play = play_of(sheet, false, R"({"at": [1, 4, 0], "done": ["warden", "winch"]})");
    EXPECT_EQ(play.state()["monsters"].list().at(0)["stance"].text(), "dead");
    EXPECT_EQ(play.go("e"), "ok");
    play.wait(1000);
    EXPECT_EQ(play.times_of("door.closed").size(), 1U) << "The timed door shuts once the party is out of it.";
    EXPECT_EQ(play.go("ee"), "ok");
    EXPECT_EQ(play.mode(), "victory");
    EXPECT_EQ(play_of(sheet, false, R"({"at": [1, 7, 0]})").mode(), "victory");
}

TEST(LogicOnly, HarmsNobodyAndIsKeptByASave) {
    const std::string sheet =
        floor_of("@m^xcA! ####x##", R"(m = { piece = "monster", kind = "goblin", id = "warden", carries = "a" }
x = "acid"
c = { piece = "chute", to = [1, 4, 1] })");
    support::Play play(load_game(play_of(sheet, true).game.save()));
    const int whole = play.hit_points();
    play.wait(300'000);
    EXPECT_EQ(play.go("eee"), "ok");
    EXPECT_EQ(play.send("advance_time", R"("n": 100000, "unit": "day")"), "ok");
    EXPECT_EQ(play.go("eun"), "ok");
    EXPECT_EQ(play.send("attack"), "monster.none");
    EXPECT_EQ(play.go("E"), "door.locked");
    EXPECT_EQ(play.send("complete", R"("id": "warden")"), "ok");
    EXPECT_EQ(play.go("Eee"), "ok");
    EXPECT_EQ(std::pair(play.mode(), play.hit_points()), std::pair(std::string("victory"), whole));
    EXPECT_THAT(play.times_of("encounter.started"), testing::IsEmpty());
    EXPECT_NO_THROW(replay(play.game));
}

TEST(Complete, SettlesAMonsterOrAPuzzleInAnyGame) {
    const std::string sheet =
        floor_of("a@m+....N! ####PB_.##", R"(m = { piece = "monster", kind = "goblin", id = "warden" }
P = { piece = "puzzle", kind = "blocks", id = "riddle", carries = "b" }
B = "block"
_ = "plate"
N = { piece = "door", needs_all = ["warden", "b"] })");
    support::Play play = play_of(sheet, false);
    play.wait(1000);
    EXPECT_NE(play.mode(), "exploring");
    EXPECT_EQ(play.send("complete", R"("id": "wardn")"), "command.unknown_thing");
    EXPECT_EQ(play.send("complete", R"("id": "a")"), "command.not_completable");
    EXPECT_EQ(play.send("complete", R"("id": "warden")"), "ok");
    EXPECT_EQ(play.mode(), "exploring");
    EXPECT_EQ(play.send("complete", R"("id": "warden")"), "use.already_done");
    EXPECT_EQ(play.send("complete", R"("id": "riddle")"), "ok");
    EXPECT_EQ(play.times_of("puzzle.solved").size(), 1U);
    EXPECT_EQ(play.go("eEeeeeeee"), "ok");
    EXPECT_EQ(play.mode(), "victory");
}

} // namespace
} // namespace lintel::kit
