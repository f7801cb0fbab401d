#include "run/harness.hpp"
#include "run/world/party.hpp"

namespace lintel::run {
namespace {

Play play_with(const std::string& top, const std::string& rows, const std::string& legend,
               const std::string& rest = {}) {
    return play_sheet(top + "\n" + floor_text(rows, legend) + rest);
}

constexpr const char* with_water = R"(state = {water = ["low", "high"], bombs = {start = 1, most = 3}})";

TEST(Controls, ChangeTheStateAndWhatFollowsIt) {
    Play play = play_with(
        with_water, "@Vw!",
        R"(V = {piece = "control", does = "cycle water"}; w = {piece = "water", present_while = "water == low"})");
    EXPECT_EQ(play.go("ee"), "move.blocked");
    EXPECT_THAT(play.state()["absent"].list(), IsEmpty());
    EXPECT_EQ(play.go("u"), "ok");
    EXPECT_EQ(play.events.back()["text"], Value("The water is now high."));
    EXPECT_EQ(play.state()["values"], Value(Table{{"water", "high"}, {"bombs", 1}}));
    EXPECT_THAT(play.state()["absent"].list(), ElementsAre(Value(List{1, 2, 0})));
    EXPECT_EQ(play.go("ee"), "ok");
    EXPECT_EQ(play.mode(), "victory");
}

TEST(Costs, ArePaidOnceForADoorAndForEachSquareOfGround) {
    Play play = play_with(with_water, "$@Wmm!",
                          R"("$" = {piece = "chest", does = "bombs += 1"}; W = {piece = "door", costs = {bombs = 1}};)"
                          R"(m = {piece = "ground", name = "mud", costs = {bombs = 1}})");
    EXPECT_EQ(play.go("Eee"), "move.blocked");
    EXPECT_EQ(play.go("wwueee"), "ok");
    EXPECT_EQ(play.state()["values"]["bombs"], Value(0));
    EXPECT_EQ(play.go("e"), "move.blocked");
    EXPECT_EQ(play.go("w"), "ok") << "It can always step off.";
}

TEST(Plates, LetThePartyIntoTheDoorwayThatTheyHold) {
    Play play =
        play_floor("@pG.!", R"(p = {piece = "pressure_plate", id = "p"}; G = {piece = "door", open_while = "p"})");
    play.go("e");
    play.wait(door_time);
    EXPECT_EQ(play.go("ee"), "ok");
    EXPECT_EQ(play.go("w"), "move.blocked");
    grant(play, "iron_spikes");
    EXPECT_EQ(play.toward("wedge_door", 'w'), "door.mechanism");
}

TEST(Crates, GoBackWhenThePartyLeavesARoomThatResets) {
    Play play = play_with("", "!@.0..", R"(0 = "crate")", "[[floor.room]]\nrects = [[2, 0, 4, 1]]\nresets = true");
    EXPECT_EQ(play.go("eeee"), "move.blocked");
    EXPECT_THAT(play.state()["crates"].list(), ElementsAre(Value(List{1, 5, 0})));
    play.go("www");
    EXPECT_THAT(play.state()["crates"].list(), ElementsAre(Value(List{1, 3, 0})));
}

TEST(Ice, CarriesThePartyOnAndLetsItDoNothingElse) {
    Play play = play_floor("@iii+!", R"(i = "ice")");
    play.send("stride", R"("toward": [1, 0], "ms": 400)");
    EXPECT_EQ(play.state()["sliding"], Value("east"));
    EXPECT_EQ(play.send("search"), "party.sliding");
    play = Play(load_game(play.game.save()));
    play.wait(2000);
    EXPECT_EQ(play.at(), (Place{1, {3, 0}})) << "A doorway stops a slide.";
    EXPECT_EQ(play.go("w"), "ok");
    EXPECT_EQ(play.at(), (Place{1, {0, 0}}));
}

TEST(OneWaySquares, AreLeftOnlyTowardTheirSide) {
    Play play = play_floor("@v.!", R"(v = {piece = "one_way", toward = "east"})");
    EXPECT_EQ(play.go("ew"), "move.blocked");
    EXPECT_EQ(play.go("ew"), "move.blocked");
    EXPECT_EQ(play.at(), (Place{1, {2, 0}}));
}

TEST(Teleporters, AreNotSetOffByALanding) {
    Play play = play_floor("@T#U!",
                           R"(T = {piece = "teleporter", to = [1, 3, 0]}; U = {piece = "teleporter", to = [1, 1, 0]})");
    play.go("e");
    EXPECT_EQ(play.at(), (Place{1, {3, 0}}));
    EXPECT_THAT(play.times_of("party.teleported"), SizeIs(1));
}

TEST(Shots, NeedTheirConditionAndAClearLine) {
    Play play = play_floor(
        "b@~e #+## #!##",
        R"(b = {piece = "tool", id = "bow"}; e = {piece = "lever", id = "eye", ranged = {with = "bow", squares = 2}})");
    constexpr const char* at_the_eye = R"("x": 3, "y": 0)";
    EXPECT_EQ(play.send("shoot", at_the_eye), "use.not_ready");
    play.go("wu");
    EXPECT_EQ(play.send("shoot", at_the_eye), "shot.no_target");
    play.go("e");
    EXPECT_EQ(play.send("shoot", at_the_eye), "ok");
    EXPECT_THAT(play.times_of("lever.thrown"), SizeIs(1));
}

TEST(Leaps, CrossAWholeGapThatIsNarrowEnough) {
    Play play = play_floor(
        "f@o.oo!",
        R"(f = {piece = "tool", id = "feather"}; o = {piece = "ground", name = "pit", leapt_with = {feather = 1}})");
    EXPECT_EQ(play.toward("leap", 'e'), "leap.none");
    play.go("wue");
    EXPECT_EQ(play.toward("leap", 'e'), "ok");
    EXPECT_EQ(play.at(), (Place{1, {3, 0}}));
    EXPECT_EQ(play.toward("leap", 'e'), "leap.none");
}

TEST(Arenas, LetThePartyOutOnlyWhileTheirConditionHolds) {
    Play play = play_with("", "!@.m", R"(m = {piece = "monster", kind = "rat", id = "rat"})",
                          "[[floor.room]]\nrects = [[2, 0, 2, 1]]\nseals_until = 'rat'");
    EXPECT_EQ(play.go("ew"), "move.blocked");
    EXPECT_EQ(play.state()["sealed_in"], Value(true));
    play.go("e");
    play.send("attack");
    EXPECT_EQ(play.go("ww"), "ok");
}

TEST(Reviving, JudgesEachPlaceWithThePlateReleased) {
    // Back at the start, the key would open the way to the lever that floods the pit. The plate hides that way.
    Play play = play_floor("@V=GL ##### pw%.!",
                           R"(V = {piece = "chute", to = [1, 0, 2]}; G = {piece = "door", open_while = "not p"};)"
                           R"(L = {piece = "lever", id = "l"}; p = {piece = "pressure_plate", id = "p"};)"
                           R"(w = {piece = "water", present_while = "l"})");
    EXPECT_EQ(play.go("eueeuww"), "ok");
    auto& world = const_cast<World&>(play.game.world()); // NOLINT(cppcoreguidelines-pro-type-const-cast)
    kill_party(world, "falling");
    EXPECT_EQ(play.send("revive"), "ok");
    EXPECT_EQ(play.at(), (Place{1, {0, 2}}));
}

TEST(Respawning, GoesToTheLastStationEvenAfterADeadlyLanding) {
    Play play =
        play_with("settings = {respawn = 'rest_station'}", "!@&V#~", R"(V = {piece = "chute", to = [1, 5, 0]})");
    play.go("eeu");
    EXPECT_EQ(play.mode(), "game_over");
    EXPECT_EQ(play.hint()["status"], Value("winnable"));
    EXPECT_EQ(play.send("respawn"), "ok");
    EXPECT_EQ(play.at(), (Place{1, {2, 0}}));
    EXPECT_EQ(play_floor("@!").send("respawn"), "respawn.none");
}

} // namespace
} // namespace lintel::run
