#include "run/harness.hpp"

#include <filesystem>

namespace lintel::run {
namespace {

void check_scenario(const Value& scenario) {
    Play play = play_sheet(support::file_text("tests/cases/runtime/" + scenario["sheet"].text()));
    for (const Value& command : scenario["commands"].list()) {
        const Value result = play.send_value(command);
        const List& rejections = result["rejections"].list();
        EXPECT_EQ(rejections.empty() ? "" : rejections[0]["code"].text(), command["expect_rejection"].text());
    }
    const List& watched = scenario["watch"].list();
    List seen;
    std::ranges::copy_if(play.events, std::back_inserter(seen),
                         [&](const Value& event) { return std::ranges::count(watched, event["code"]) > 0; });
    Value timeline = scenario["timeline"];
    for (Value& event : timeline.edit_list()) {
        if (event["time_ms"].is_null()) {
            event.edit_table().erase("time_ms");
        }
    }
    EXPECT_TRUE(support::has_all(seen, timeline)) << document::print_json(seen);
    EXPECT_TRUE(support::has_all(play.state(), scenario["final"]));
}

TEST(Scenarios, GiveTheirEventsToTheMillisecond) {
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator("tests/cases/runtime")) {
        if (file.path().extension() == ".json") {
            SCOPED_TRACE(file.path().string());
            check_scenario(document::parse_json(support::file_text(file.path().string())));
            ++count;
        }
    }
    EXPECT_GE(count, 14);
}

TEST(Doors, SpendASmallKeyOnlyOnce) {
    Play play = play_floor("@%%=.=!");
    EXPECT_EQ(play.go("eeE"), "door.locked");
    EXPECT_EQ(play.go("uE"), "ok");
    EXPECT_EQ(play.toward("close_door", 'e'), "ok");
    EXPECT_EQ(play.go("EeeE"), "door.locked");
    EXPECT_EQ(play.go("wwwueeeEee"), "ok");
    EXPECT_EQ(play.mode(), "victory");
}

TEST(Doors, ThatOpenFromOneSideThenOpenFromBoth) {
    Play play = play_floor("@O.!", R"(O = {piece = "door", opens_from = "east"})");
    EXPECT_EQ(play.go("E"), "door.locked");
    place_party(play, {1, {2, 0}});
    EXPECT_EQ(play.go("Www"), "ok");
    EXPECT_EQ(play.toward("close_door", 'e'), "ok");
    EXPECT_EQ(play.go("Ee"), "ok");
}

TEST(Doors, DoNotShutOnABody) {
    Play play = play_floor("@+.!");
    play.go("Ee");
    EXPECT_EQ(play.toward("close_door", 'w'), "door.occupied");
    EXPECT_EQ(set_door(play, {0, 0}, R"("open": false, "wedged": true)"), "door.occupied");
    EXPECT_FALSE(play.state()["doors"].list()[0]["wedged"].boolean());
}

TEST(Doors, ThatAMechanismWorksAreNotThePartysToShut) {
    Play play = play_floor("@S.aL!", R"(S = {piece = "door", shut_by = "a"}; L = {piece = "lever", id = "l"})");
    grant(play, "iron_spikes");
    EXPECT_EQ(play.toward("close_door", 'e'), "door.mechanism");
    EXPECT_EQ(play.toward("wedge_door", 'e'), "door.mechanism");
    EXPECT_EQ(play.go("eeeuwW"), "door.sealed");
    EXPECT_THAT(play.times_of("door.closed"), ElementsAre(1800));
}

TEST(Doors, SwingShutOnceThePartyIsNoLongerBesideThem) {
    Play play = play_floor("@W..!", R"(W = {piece = "door", swings_shut = true})");
    play.go("Eee");
    EXPECT_THAT(play.times_of("door.swung_shut"), IsEmpty());
    play.go("e");
    EXPECT_THAT(play.times_of("door.swung_shut"), ElementsAre(2100));
}

TEST(Doors, AnswerAWordOnlyOnceItHasBeenRead) {
    Play play =
        play_floor("W@D!", R"(W = {piece = "word", id = "w", text = "Open Up"}; D = {piece = "door", needs = "w"})");
    EXPECT_EQ(play.send("speak", R"("word": "Open Up")"), "ok");
    EXPECT_EQ(play.go("e"), "move.blocked");
    EXPECT_EQ(play.go("wuueE"), "door.locked");
    play.send("speak", R"("word": "shut")");
    EXPECT_EQ(play.go("e"), "move.blocked");
    play.send("speak", R"("word": " open up ")");
    EXPECT_EQ(play.go("e"), "ok");
}

TEST(NeedsAllDoor, KeepsCountAndLeavesALampLit) {
    Play play = play_floor("a@N!", R"(N = {piece = "door", needs_all = ["flag:f", "a"]})");
    play.send("set_flag", R"("key": "f", "value": 1)");
    EXPECT_THAT(play.times_of("door.lamp_lit"), IsEmpty());
    play.send("set_flag", R"("key": "f", "value": true)");
    play.send("set_flag", R"("key": "f", "value": false)");
    const Value refused = play.send_value(Table{{"command_type", "open_door"}, {"direction", "east"}});
    EXPECT_EQ(refused["rejections"].list()[0]["params"], Value(Table{{"done", 1}, {"total", 2}}));
    EXPECT_EQ(play.state()["doors"].list()[0]["lamps"], Value(List{"amber", "off"}));
    EXPECT_EQ(play.go("wuee"), "ok");
    EXPECT_EQ(play.state()["doors"].list()[0]["lamps"], Value(List{"green", "green"}));
}

TEST(TimedDoor, BlinksForItsLastFourSeconds) {
    Play play = play_floor("@L.T!", timed_legend);
    play.go("eu");
    std::vector<std::string> lamps;
    for (const Milliseconds span : {5999, 1, 249, 1, 250, 3500}) {
        play.wait(span);
        lamps.push_back(play.state()["doors"].list()[0]["lamps"].list()[0].text());
    }
    EXPECT_THAT(lamps, ElementsAre("green", "amber", "amber", "off", "amber", "off"));
}

TEST(TimedDoor, OfThreeSecondsTicksAtOnce) {
    Play play = play_floor(
        "@LT!", R"(L = {piece = "lever", id = "l"}; T = {piece = "door", opened_by = "l", closes_after = 3})");
    EXPECT_EQ(play.go("euu"), "use.already_done");
    play.wait(5000);
    EXPECT_THAT(play.times_of("door.ticked"), ElementsAre(600, 1600, 2600));
}

TEST(TimedDoor, ThatShutsDuringAStepTurnsThePartyBack) {
    Play play = play_floor("@LT!", timed_legend);
    play.go("eu");
    play.wait(9800);
    EXPECT_EQ(play.go("e"), "ok");
    EXPECT_THAT(play.times_of("party.stopped"), ElementsAre(10'700));
    EXPECT_EQ(play.state()["position"]["x_mm"], Value(4500));
}

TEST(TimedDoor, CountsDownWhenTheRefereeOpensItAndFreesItsLeverWhenShutEarly) {
    Play play = play_floor("@L.T!", timed_legend);
    set_door(play, {2, 0}, R"("open": true)");
    play.wait(20'000);
    EXPECT_THAT(play.times_of("door.closed"), ElementsAre(10'000));
    play.go("eu");
    set_door(play, {3, 0}, R"("open": false)");
    EXPECT_THAT(play.times_of("lever.reset"), ElementsAre(20'600));
    play.wait(20'000);
    EXPECT_THAT(play.times_of("door.ticked"), SizeIs(4));
    EXPECT_EQ(play.go("uee"), "ok");
}

TEST(TimedDoor, DoesNotTryTwiceInOneMoment) {
    Play play = play_floor("@LT.!", timed_legend);
    play.go("eu");
    play.wait(600);
    play.go("e");
    play.wait(9300);
    place_party(play, {1, {3, 0}});
    play.wait(1000);
    EXPECT_THAT(play.times_of("door.closed"), ElementsAre(11'600));
}

TEST(Search, FindsSecretDoorsAndThenAllowsAFreshSearchForTraps) {
    Play play = play_floor("^@?.!");
    constexpr const char* traps = R"("character_id": "character-0003", "kind": "room_traps")";
    EXPECT_EQ(play.send("search", traps), "ok");
    EXPECT_EQ(play.events.back()["found"], Value(List{"trap:west"}));
    EXPECT_EQ(play.send("search", traps), "search.already_tried");
    EXPECT_EQ(play.send("search", R"("kind": "room_traps")"), "ok");
    EXPECT_EQ(play.go("E"), "door.no_door");
    EXPECT_EQ(play.send("search"), "ok");
    EXPECT_EQ(play.events.back()["found"], Value(List{"secret_door:east"}));
    EXPECT_EQ(play.send("search", traps), "ok");

    EXPECT_EQ(play.go("Eee"), "ok");
    play.send("search", traps);
    set_door(play, {1, 0}, R"("discovered": true)");
    EXPECT_EQ(play.send("search", traps), "search.already_tried");
    set_door(play, {1, 0}, R"("discovered": false)");
    set_door(play, {1, 0}, R"("discovered": true)");
    EXPECT_EQ(play.send("search", traps), "ok");
}

TEST(Traps, SpikesHarmOnce) {
    Play play = play_floor("@.^.!");
    play.go("eewe");
    EXPECT_THAT(play.times_of("party.damaged"), ElementsAre(900));
    EXPECT_EQ(play.hit_points(), 114);
    EXPECT_EQ(play.state()["traps"].list()[0]["phase"].text(), "spent");
}

TEST(Traps, ABoltHitsAPartyThatComesIntoItsLine) {
    Play play = play_floor("@.B.!", R"(B = {piece = "bolt_gun"})");
    play.go("e");
    play.send("stride", R"("toward": [1, 0], "ms": 320)");
    play.wait(250);
    play.send("stride", R"("toward": [1, 0], "ms": 600)");
    EXPECT_THAT(play.times_of("trap.fired"), ElementsAre(1200));
    EXPECT_THAT(play.times_of("party.damaged"), ElementsAre(1310));
}

TEST(Traps, ABreathOfGasPausesOutsideTheRoom) {
    Play play = play_floor("..#.! @G...", R"(G = {piece = "gas_trap"})");
    play.go("e");
    play.wait(1900);
    play.go("e");
    play.wait(3000);
    play.go("w");
    play.wait(1000);
    EXPECT_THAT(play.times_of("party.damaged"), ElementsAre(6900));
}

TEST(Hazards, FrostHurtsAtOnceAndSmokeAfterAWhileAndLessFarFromTheVent) {
    Play frost = play_floor("#....V @....!", R"(V = {piece = "vent", gas = "frost"})");
    frost.go("e");
    EXPECT_THAT(frost.times_of("party.damaged"), ElementsAre(300));
    const int far = 120 - frost.hit_points();
    frost.go("ee");
    EXPECT_GT(120 - far - frost.hit_points(), far);

    Play smoke = play_floor("#....V @....!", R"(V = {piece = "vent", gas = "smoke"})");
    smoke.go("eee");
    EXPECT_TRUE(smoke.state()["hazards"].list().at(0)["blocks_sight"].boolean());
    smoke.wait(4000);
    EXPECT_THAT(smoke.times_of("party.damaged"), ElementsAre(4300, 5300));
}

TEST(Hazards, TheMatchingPowerPreventsAllHarm) {
    Play play = play_floor("F@M~!", R"(F = {piece = "fountain", grants = "heat_immunity"}; M = {piece = "magma"})");
    EXPECT_EQ(play.go("ee"), "move.blocked");
    const int burnt = play.hit_points();
    EXPECT_LT(burnt, 120);
    play.go("wwuee");
    play.wait(60'000);
    EXPECT_EQ(play.hit_points(), burnt);
}

TEST(Hazards, RubbleIsClearedWithAShovel) {
    Play play = play_floor("S@:!", R"(S = {piece = "tool", id = "shovel"})");
    EXPECT_EQ(play.toward("clear_rubble", 'w'), "rubble.none");
    EXPECT_EQ(play.toward("clear_rubble", 'e'), "rubble.no_tool");
    EXPECT_EQ(play.go("wuee"), "move.blocked");
    EXPECT_EQ(play.toward("clear_rubble", 'e'), "ok");
    EXPECT_EQ(play.go("ee"), "ok");
}

TEST(Light, LeavesTheAmbientLightAloneAndFades) {
    Play play = play_floor("@*! ..#");
    play.send("cast_light");
    EXPECT_EQ(play.state()["ambient_light"], Value(0.025));
    EXPECT_TRUE(play.state()["light"].is_table());
    play.send("advance_time", R"("n": 1, "unit": "day")");
    EXPECT_THAT(play.times_of("light.expired"), ElementsAre(600'000));
    EXPECT_TRUE(play.state()["light"].is_null());
}

TEST(Travel, ALiftRunsBetweenStopsThatAreAwake) {
    constexpr const char* lift = R"(E = {piece = "lift", line = "a"})";
    Play play = play_sheet(floor_text("E@>", lift) + floor_text("E<.!", lift));
    constexpr const char* down = R"("level_number": 2)";
    EXPECT_EQ(play.send("ride_lift", down), "lift.none");
    play.go("w");
    EXPECT_EQ(play.send("ride_lift", down), "lift.asleep");
    play.go("u");
    EXPECT_EQ(play.send("ride_lift", down), "lift.no_stop");
    play.go("ee");
    EXPECT_EQ(play.send("use_stairs"), "ok");
    play.go("wu");
    EXPECT_EQ(play.send("ride_lift", R"("level_number": 1)"), "ok");
    EXPECT_EQ(play.at(), (Place{1, {0, 0}}));
}

TEST(Death, AFallOntoUnsafeGroundKillsAndThePartyRevivesAtItsRestStation) {
    Play play = play_floor("!@&V#~", R"(V = {piece = "chute", to = [1, 5, 0]})");
    EXPECT_EQ(play.send("revive"), "command.wrong_mode");
    play.go("eeu");
    EXPECT_EQ(play.mode(), "game_over");
    EXPECT_EQ(play.go("w"), "command.wrong_mode");
    EXPECT_EQ(play.send("revive"), "ok");
    EXPECT_EQ(play.at(), (Place{1, {2, 0}}));
    EXPECT_EQ(play.hit_points(), 120);
    EXPECT_EQ(play.state()["deaths"], Value(1));
}

TEST(Death, ThePartyRevivesWhereItLastStoodIfTheStartIsCutOff) {
    Play play = play_floor("@Sa..M ###!##", R"(S = {piece = "door", shut_by = "a"}; M = {piece = "magma"})");
    play.go("eeueee");
    play.send("advance_time", R"("n": 9999, "unit": "day")");
    EXPECT_THAT(play.times_of("party.member_died"), SizeIs(4));
    play.send("revive");
    EXPECT_EQ(play.at(), (Place{1, {4, 0}}));
}

TEST(Death, ThePartyDoesNotReviveAtARestStationInHarmfulAir) {
    Play play = play_floor("@.,&V !##..", R"(V = {piece = "vent", gas = "frost"})");
    play.go("eee");
    play.wait(60'000);
    EXPECT_EQ(play.send("revive"), "ok");
    EXPECT_EQ(play.at(), (Place{1, {2, 0}}));
    EXPECT_EQ(play.hit_points(), 120);
}

TEST(Death, RestingMendsTheParty) {
    Play play = play_floor("@.^&!");
    play.go("eee");
    EXPECT_EQ(play.hit_points(), 114);
    play.go("u");
    EXPECT_EQ(play.hit_points(), 120);
}

TEST(Doors, WithRockBehindThemTakeNoKey) {
    Play play = play_sheet(floor_text("!=@%#") +
                           "[[floor.thing]]\npiece = 'door'\nspends = 'small'\nat = [3, 0]\nside = 'east'");
    EXPECT_EQ(play.go("euE"), "door.locked");
    EXPECT_EQ(play.go("wWww"), "ok");
}

TEST(Goal, WinsOnlyOnceItsPartIsDone) {
    Play play = play_floor("@Ga", R"(G = {piece = "goal", needs = "a"})");
    play.go("eeu");
    EXPECT_EQ(play.mode(), "exploring");
    play.go("w");
    EXPECT_THAT(play.times_of("game.won"), ElementsAre(1500));
}

TEST(Triggers, FireOnEnteringAndFireEachOtherOnlyFiveDeep) {
    rules::Rules rules = support::rules_from("@..!");
    const rules::VariableId count = rules.variables.add({rules::Variable::Kind::keys, "echo"});
    rules.triggers.add({.on_entering = {{1, {1, 0}}, {1, {2, 0}}}, .changes = {rules::Change::add(count, 1)}});
    rules.triggers.add({.on_setting = count, .changes = {rules::Change::add(count, 1)}});
    Play play(Game({rules}));
    play.go("ee");
    EXPECT_EQ(play.state()["gains"].list().at(0)["count"], Value(5));
}

TEST(Triggers, ThatAllFireEachOtherComeToAnEnd) {
    rules::Rules rules = support::rules_from("@..!");
    const rules::VariableId noise = rules.variables.add({rules::Variable::Kind::flag, "noise"});
    for (int count = 0; count < 200; ++count) {
        rules.triggers.add({.on_setting = noise, .changes = {rules::Change::set(noise)}});
    }
    Play play(Game({rules}));
    EXPECT_EQ(play.send("set_flag", R"("key": "noise", "value": true)"), "ok");
}

} // namespace
} // namespace lintel::run
