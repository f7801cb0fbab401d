#include "run/harness.hpp"
#include "run/world/world.hpp"

namespace lintel::run {
namespace {

std::string status_of(Play& play) {
    return play.hint()["status"].text();
}

/// Plays the bot's commands in a fresh game, so that its events can be looked at.
Play solved(const std::string& rows, const std::string& legend = {}) {
    Play first = play_floor(rows, legend);
    const guide::Playthrough playthrough = guide::solve(first.game);
    EXPECT_TRUE(playthrough.won) << playthrough.failure;
    Play again = play_floor(rows, legend);
    for (const std::string& command : playthrough.commands) {
        EXPECT_TRUE(again.send_value(document::parse_json(command))["accepted"].boolean());
    }
    EXPECT_EQ(again.mode(), "victory");
    return again;
}

TEST(Hint, GivesTheNextStepAndTheWayThere) {
    Play play = play_floor("a.@A!");
    const Value hint = play.hint();
    EXPECT_EQ(hint["text"].text(), "Take the key a.");
    EXPECT_EQ(document::print_json(hint["path"]), "[[2,0],[1,0],[0,0]]");
    play.go("wwueeE");
    EXPECT_EQ(play.hint()["text"].text(), "Step on the goal.");
    play.go("ee");
    EXPECT_EQ(status_of(play), "won");
}

TEST(Hint, SaysWhenAKeyHasBeenWastedAndWhenTheRefereeMendsThat) {
    Play play = play_floor(".=@%=!");
    play.go("euw");
    EXPECT_EQ(status_of(play), "winnable");
    play.go("W");
    EXPECT_EQ(status_of(play), "lost");
    set_door(play, {3, 0}, R"("unlocked": true)");
    EXPECT_EQ(status_of(play), "winnable");
    set_door(play, {3, 0}, R"("unlocked": false)");
    EXPECT_EQ(status_of(play), "lost");
    grant(play, "small");
    EXPECT_EQ(status_of(play), "winnable");
}

TEST(Hint, KnowsThatTheRefereeHasShutALeversDoor) {
    Play play = play_floor("@LD!", R"(L = {piece = "lever", id = "l"}; D = {piece = "door", opened_by = "l"})");
    play.go("eu");
    EXPECT_EQ(status_of(play), "winnable");
    set_door(play, {1, 0}, R"("open": false)");
    EXPECT_EQ(status_of(play), "lost");
}

TEST(Hint, SendsThePartyOnThroughATimedDoorWhileThereIsTime) {
    Play play = play_floor("@L...T!", timed_legend);
    play.go("euee");
    EXPECT_EQ(play.hint()["text"].text(), "Get through the door before it shuts.");
    play.wait(8500);
    EXPECT_EQ(play.hint()["text"].text(), "Let the timed door shut. Throw the lever l.");
    play.wait(300);
    EXPECT_EQ(play.hint()["text"].text(), "Throw the lever l.");
}

TEST(Hint, CountsOnADoorThatIsOpenOnlyForNow) {
    Play play = play_floor("L~@.T!", timed_legend);
    EXPECT_EQ(status_of(play), "lost");
    set_door(play, {3, 0}, R"("open": true)");
    EXPECT_EQ(status_of(play), "winnable");
    play.wait(9900);
    EXPECT_EQ(status_of(play), "lost");
}

TEST(Hint, LeadsOffUnsafeGroundButNeverOntoIt) {
    Play play = play_floor("@MMMM!", R"(M = {piece = "acid"})");
    EXPECT_EQ(status_of(play), "lost");
    play.go("ee");
    EXPECT_EQ(play.hint()["text"].text(), "Get to safe ground while you can.");
    EXPECT_TRUE(guide::solve(play.game).won);
}

TEST(Hint, AllowsForDugRockEvenAfterASave) {
    Extension digging{"digging"};
    digging.commands.push_back({"dig", {}, [](World& world, const Table&) {
                                    world.set_cell({1, {1, 0}}, {.open = true});
                                    return Outcome();
                                }});
    const std::vector extensions{guide::extension(), digging};
    Play play(Game({compile_sheet("@#!"), "@#!"}, extensions));
    EXPECT_EQ(status_of(play), "lost");
    play.send("dig");
    Play loaded(Game::load(play.game.save(), compile_sheet, extensions));
    EXPECT_EQ(status_of(loaded), "winnable");
}

TEST(Bot, RunsPastBoltGuns) {
    Play play = solved("@..BB..!", R"(B = {piece = "bolt_gun"})");
    EXPECT_THAT(play.times_of("trap.fired"), SizeIs(2));
    EXPECT_EQ(play.hit_points(), 120);
}

TEST(Bot, TripsABoltGunThatItCannotRunPast) {
    for (const char* rows : {"@..B+!", "@..B ###. ###!", "#@# #.# .B!"}) {
        Play play = solved(rows, R"(B = {piece = "bolt_gun"})");
        EXPECT_THAT(play.times_of("trap.fired"), SizeIs(1)) << rows;
        EXPECT_EQ(play.hit_points(), 120) << rows;
    }
}

TEST(Bot, StepsRoundGratingsAndSpikes) {
    EXPECT_THAT(solved("#.....# @.G.^.!", R"(G = {piece = "gas_trap"})").times_of("trap.sprung"), IsEmpty());
}

TEST(Bot, OpensTheDoorsOnTheWayBeforeItStartsATightTimer) {
    const Play play = solved(
        "@L?+?+?T!", R"(L = {piece = "lever", id = "l"}; T = {piece = "door", opened_by = "l", closes_after = 6})");
    EXPECT_THAT(play.times_of("lever.thrown"), SizeIs(1));
}

TEST(Bot, RevivesAndGoesOn) {
    EXPECT_THAT(solved("@" + std::string(45, '^') + "!").times_of("party.revived"), SizeIs(2));
}

TEST(Bot, SetsStoryFlags) {
    EXPECT_THAT(solved("@D!", R"(D = {piece = "door", needs = "flag:asked"})").times_of("flag.set"), SizeIs(1));
}

TEST(Bot, SaysSoWhenTheGameCannotBeWon) {
    Play play = play_floor("@Aa!");
    const guide::Playthrough playthrough = guide::solve(play.game);
    EXPECT_FALSE(playthrough.won);
    EXPECT_THAT(playthrough.failure, HasSubstr("cannot win"));
}

} // namespace
} // namespace lintel::run
