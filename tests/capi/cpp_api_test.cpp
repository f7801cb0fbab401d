#include <gmock/gmock.h>
#include <lintel/lintel.hpp>

namespace lintel {
namespace {

TEST(CppApi, AReportPointsAtTheLosingDoor) {
    const Report report = Dungeon::open("examples/softlock.toml").check();
    ASSERT_EQ(report.verdict, Verdict::softlock);
    const Finding& fault = report.diagnostics.at(0);
    EXPECT_EQ(fault.code, "proof.softlock");
    EXPECT_EQ(fault.severity, Finding::Severity::error);
    EXPECT_EQ(std::tuple(fault.at.value().x, fault.at.value().y, fault.column), std::tuple(4, 2, 5));
    EXPECT_FALSE(report.walkthrough.empty());
    EXPECT_FALSE(report.counterexample.empty());
    EXPECT_THAT(report.text, testing::StartsWith("examples/softlock.toml:" + std::to_string(fault.line) + ":5: error"));
}

TEST(CppApi, AProgressIsJudgedWithoutAGame) {
    const Dungeon dungeon = Dungeon::open("tests/cases/host/one_key_two_doors.toml");
    Progress progress{.at = Location{1, 5, 1}, .done = {"first_key"}};
    const Report report = dungeon.check({.progress = progress});
    EXPECT_EQ(std::pair(report.verdict, report.can_be_won()), std::pair(Verdict::softlock, true));
    EXPECT_EQ(report.walkthrough.at(0).id, "east_door");
    EXPECT_EQ(report.diagnostics.at(0).id, "west_door");
    progress.done.emplace_back(Location{1, 4, 1});
    EXPECT_FALSE(dungeon.check({.progress = progress}).can_be_won());
    progress.values["bombs"] = 2;
    EXPECT_EQ(dungeon.check({.progress = progress}).verdict, Verdict::invalid);
    EXPECT_EQ(Dungeon::open("tests/cases/host/pit_has_gap.toml").check().verdict, Verdict::sequence_break);
}

TEST(CppApi, AHostPlaysWithoutJson) {
    const Dungeon dungeon = Dungeon::open("tests/cases/host/sluice.toml");
    Game game(dungeon, {.progress = Progress{.values = {{"water", std::string("high")}}}, .logic_only = true});
    EXPECT_EQ(game.complete("nobody").code, "session.command.unknown_thing");
    EXPECT_TRUE(game.move_to(1, 1));
    const Event changed = game.use().events.back();
    EXPECT_EQ(changed.code, "exploration.state.changed");
    EXPECT_EQ(changed.fields.at("value"), StateValue(std::string("low")));
    const Hint hint = game.hint();
    EXPECT_EQ(std::tuple(hint.status, hint.id, hint.path.back().x), std::tuple(Hint::Status::winnable, "a", 6));
    game.move_to(6, 1);
    const Event taken = game.use().events.front();
    EXPECT_EQ(std::pair(taken.id, taken.items), std::pair(std::string("a"), std::vector<std::string>{"a"}));
    game.move_to(7, 1);
    EXPECT_EQ(game.open_door(Side::east).code, "exploration.door.already_open");
    EXPECT_FALSE(game.doors().at(0).passable);
    game.advance(600);
    EXPECT_TRUE(game.doors().at(0).passable);
    const Progress progress = game.progress();
    EXPECT_EQ(std::pair(progress.at.value().at.x, progress.done.at(0).id), std::pair(7, std::string("a")));
    EXPECT_EQ(dungeon.check({.progress = progress}).verdict, Verdict::proven);
}

TEST(CppApi, ADraftedMappingReadsItsMapAndAFaultNamesItsObject) {
    const std::string map = R"(<map width="3" height="1" tilewidth="2" tileheight="2"><objectgroup name="Actors">
        <object id="1" type="Hero" x="1" y="1"/><object id="2" type="Exit" x="9" y="1"/></objectgroup></map>)";
    const MappingDraft draft = draft_mapping({.paths = {"cave.tmx"}, .files = {{"cave.tmx", map}}});
    EXPECT_EQ(draft.questions, 0);
    const Report report = Dungeon::read(map, {.mapping = draft.text}).check();
    EXPECT_EQ(report.diagnostics.back().code, "thing.bad_ground");
    EXPECT_EQ(report.diagnostics.back().editor.value().object, "2");
}

TEST(CppApi, AFixHoldsTheMendedTextAndItsSquares) {
    const std::vector<Fix> fixes = Dungeon::read("#@.A.a.!#").fix();
    ASSERT_EQ(fixes.size(), 1U);
    EXPECT_EQ(fixes[0].sheet, "#@aA...!#");
    ASSERT_EQ(fixes[0].squares.size(), 2U);
    EXPECT_EQ(fixes[0].squares[1].change, Fix::Square::Change::add);
    EXPECT_EQ(fixes[0].squares[1].at.x, 2);
}

TEST(CppApi, EveryVerdictComesThrough) {
    EXPECT_EQ(Dungeon::read("#@.a.A.!#").check().verdict, Verdict::proven);
    EXPECT_EQ(Dungeon::read("#@.A.a.!#").check().verdict, Verdict::unfinishable);
    EXPECT_EQ(Dungeon::read("#@.A.a..#").check().verdict, Verdict::invalid);
    EXPECT_EQ(Dungeon::open("examples/mission.dot").check({.budget = 1}).verdict, Verdict::undecided);
}

TEST(CppApi, AMissionGraphsStepsHaveRoomsAndNoSquares) {
    const Step first = Dungeon::open("examples/mission.dot").check().walkthrough.at(0);
    EXPECT_EQ(first.room, "entrance");
    EXPECT_FALSE(first.at);
}

TEST(CppApi, AnErrorNamesItsFileAndItsCause) {
    try {
        Dungeon::open("examples/absent.toml");
        FAIL() << "It was read.";
    } catch (const Error& error) {
        EXPECT_THAT(error.what(), testing::StartsWith("examples/absent.toml: Cannot read it: No such file"));
        EXPECT_EQ(error.diagnostics().at(0).code, "file.unreadable");
    }
    EXPECT_THROW(Dungeon::read("#@.!#").export_as("bitmap"), Error);
    EXPECT_THROW(Dungeon::read("#@.!#").check({.budget = 0}), Error);
    EXPECT_THROW(Game::load("{}"), Error);
}

TEST(CppApi, AFreshSeedCanBeUsedAgain) {
    const Dungeon fresh = Dungeon::generate({.floors = 1});
    const Dungeon again = Dungeon::generate({.seed = fresh.seed(), .floors = 1});
    EXPECT_EQ(again.export_as("sheet").files.at(0).bytes, fresh.export_as("sheet").files.at(0).bytes);
}

TEST(CppApi, ADeckMayComeFromMemory) {
    const Dungeon dungeon =
        Dungeon::generate({.floors = 1,
                           .deck = "deck.toml",
                           .files = {{"deck.toml", "name = 'Mine'\ncards = ['builtin:all', 'a.toml']"},
                                     {"a.toml", "card = 'seed'\nname = 'Mossy'"}}});
    EXPECT_EQ(dungeon.seed(), "Mossy");
}

TEST(CppApi, AGameIsPlayedToItsEndAcrossASave) {
    const std::string_view step = R"({"command_type": "move_party", "direction": "east"})";
    Game game(Dungeon::read("#@.!#"));
    game.send(step);
    game = Game::load(game.save());
    EXPECT_THAT(game.send("east"), testing::HasSubstr(R"("error")"));
    game.send(step);
    EXPECT_THAT(game.send(R"({"command_type": "get_state"})"), testing::HasSubstr(R"("mode":"victory")"));
}

} // namespace
} // namespace lintel
