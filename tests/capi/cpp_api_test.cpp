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
