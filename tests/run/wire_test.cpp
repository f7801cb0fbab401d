#include "base/limits.hpp"
#include "run/harness.hpp"
#include "run/saves/log.hpp"

namespace lintel::run {
namespace {

Value millimetres(Play& play) {
    const Value position = play.state()["position"];
    return List{position["x_mm"], position["y_mm"]};
}

TEST(Movement, EntersASquareHalfwayInEveryDirection) {
    Play play = play_floor("@.# ..!");
    play.go("eswn");
    EXPECT_THAT(play.times_of("party.moved"), ElementsAre(300, 900, 1500, 2100));
    EXPECT_EQ(millimetres(play), Value(List{1500, 1500}));
}

TEST(Movement, AnswersInTheWireFormat) {
    Play play = play_floor("@.!");
    EXPECT_EQ(
        play.game.send_line(R"({"command_type": "move_party", "direction": "east", "gait": "run"})").to_json(),
        R"({"accepted":true,"rejections":[],"events":[{"event_type":"party_moved","code":"exploration.party.moved",)"
        R"("visibility":"player","time_ms":188,"x":1,"y":0,"facing":"east"}]})");
}

TEST(Movement, AStrideSlidesAlongAWall) {
    Play play = play_floor("@....!");
    play.send("stride", R"("toward": [0.6, 0.8], "ms": 2000)");
    EXPECT_EQ(millimetres(play), Value(List{7500, 2999}));
    EXPECT_THAT(play.times_of("party.moved"), ElementsAre(500, 1500));
}

TEST(Movement, AStrideDoesNotPassBetweenTwoRocksThatTouch) {
    Play play = play_floor("@# #!");
    play.send("stride", R"("toward": [1, 1], "gait": "run", "ms": 86400000)");
    EXPECT_EQ(play.at(), (Place{1, {0, 0}}));
    EXPECT_EQ(play.state()["time_ms"], Value(86'400'000));
}

TEST(Movement, AStrideGoesOnAsSoonAsADoorIsOutOfTheWay) {
    Play play = play_floor("@LT.!", timed_legend);
    play.go("eu");
    play.send("stride", R"("toward": [1, 0], "ms": 700)");
    EXPECT_THAT(play.times_of("party.moved"), ElementsAre(300, 1201));
}

TEST(Movement, AStepFromOffCentreTakesItsDistance) {
    Play play = play_floor("@.!");
    EXPECT_EQ(play.send("set_position", R"("x_mm": 2500, "y_mm": 0)"), "ok");
    play.go("e");
    EXPECT_THAT(play.times_of("party.moved"), ElementsAre(125));
    EXPECT_EQ(play.state()["time_ms"], Value(500));
}

TEST(Movement, AHostSetsThePositionButNotIntoRockOrAShutDoor) {
    Play play = play_floor("@..^#+!");
    EXPECT_EQ(play.send("set_position", R"("x_mm": -1, "y_mm": 0)"), "command.out_of_bounds");
    EXPECT_EQ(play.send("set_position", R"("x_mm": 12000, "y_mm": 0)"), "move.blocked");
    EXPECT_EQ(play.send("set_position", R"("x_mm": 15000, "y_mm": 0)"), "move.blocked");
    EXPECT_EQ(play.send("set_position", R"("x_mm": 11999, "y_mm": 0)"), "ok");
    EXPECT_THAT(play.times_of("trap.sprung"), ElementsAre(0));
}

TEST(Movement, AHostCannotCutACornerThatNoTwoStepsGoRound) {
    constexpr const char* across = R"("x_mm": 3001, "y_mm": 3001)";
    EXPECT_EQ(play_floor("@# #!").send("set_position", across), "move.blocked");
    EXPECT_EQ(play_floor("@+ ~!").send("set_position", across), "move.blocked");
    EXPECT_EQ(play_sheet(floor_text("@. .!") + "[[floor.thing]]\npiece = 'wall'\nat = [0, 0]\nside = 'east'\n")
                  .send("set_position", across),
              "ok");
    const std::string cliff = R"(floor = [{map = "@.\n.!", heights = "00\n03"}])";
    EXPECT_EQ(play_sheet(cliff).send("set_position", across), "move.blocked");
}

TEST(Movement, AVectorTakesWhatAnIntegerFieldTakes) {
    Play play = play_floor("@.!");
    EXPECT_EQ(play.send("stride", R"("toward": ["1", false], "ms": 600)"), "ok");
    EXPECT_EQ(play.at(), (Place{1, {1, 0}}));
    const Value refused = play.send_value(Table{{"command_type", "stride"}, {"toward", List{1, "east"}}, {"ms", 1}});
    EXPECT_EQ(refused["error"]["code"].text(), "field.invalid");
}

TEST(Movement, ACliffTakesFlight) {
    const std::string floor = "[[floor]]\nmap = '@.!'\nheights = '013'\n";
    EXPECT_EQ(play_sheet(floor).go("ee"), "move.blocked");
    EXPECT_EQ(play_sheet("starts_with = ['flight']\n" + floor).go("ee"), "ok");
}

TEST(Movement, FollowsTheSheetsSettings) {
    Play play = play_sheet("[settings]\nsquare_mm = 1000\nwalk_mm_per_s = 2000\n" + floor_text("@.!"));
    play.go("ee");
    EXPECT_THAT(play.times_of("party.moved"), ElementsAre(250, 750));
}

TEST(Clock, TakesAVastSpanAndRejectsOnePastItsEnd) {
    Play play = play_floor("@LT!", timed_legend);
    play.go("eu");
    set_door(play, {1, 0}, R"("wedged": true)");
    EXPECT_EQ(play.send("advance_time", R"("n": 50000000, "unit": "day")"), "ok");
    EXPECT_THAT(play.times_of("door.held"), SizeIs(1));
    EXPECT_EQ(play.send("advance_time", R"("n": 50000000, "unit": "day")"), "command.time_limit");
    EXPECT_EQ(play.send("advance_time", R"("n": 9223372036854775807, "unit": "round")"), "command.time_limit");
    EXPECT_EQ(play.send("advance_time", R"("n": 1e30, "unit": "round")"), "field.invalid");
}

TEST(Parsing, NamesTheCauseAndTheGameGoesOn) {
    Play play = play_floor("@.!");
    const std::vector<std::pair<std::string, std::string>> lines{
        {"move east", "not valid JSON"},
        {"[1]", "but this is a list"},
        {"{}", R"("command_type" of a command is missing)"},
        {R"({"command_type": "move_pary"})", R"(Did you mean "move_party"?)"},
        {R"({"command_type": "move_party", "direction": "up"})", "must be north, east, south or west"},
        {R"({"command_type": "stride", "toward": [1], "ms": 1})", "two numbers"},
        {R"({"command_type": "stride", "toward": [1, 0], "ms": -1})", "from 0 to 86400000"},
        {R"({"command_type": "use", "source": ""})", "not empty"},
        {std::string(100, '['), "64 deep"},
        {std::string(limits::command_bytes + 1, ' '), "1 MiB"}};
    for (const auto& [line, cause] : lines) {
        const Result result = play.game.send_line(line);
        ASSERT_TRUE(result.error) << cause;
        EXPECT_THAT(result.error->message, HasSubstr(cause));
    }
    EXPECT_EQ(play.game.commands_logged(), 0);
    EXPECT_EQ(play.go("e"), "ok");
}

std::string refusal_of(const std::string& save) {
    try {
        load_game(save);
    } catch (const Refusal& refusal) {
        return refusal.diagnostics().front().code;
    }
    return "loaded";
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

std::string save_in_mid_countdown() {
    Play play = play_floor("@L.T!", timed_legend);
    play.go("eueww");
    play.send("set_flag", R"("key": "é\"", "value": -3, "source": "quest:7")");
    play.state();
    play.go("n");
    return play.game.save();
}

TEST(Saves, LogOnlyWhatWasAcceptedAndWriteARepeatAsANumber) {
    EXPECT_EQ(document::print_json(document::parse_json(save_in_mid_countdown())["log"]),
              R"([{"command_type":"move_party","direction":"east"},{"command_type":"use"},0,)"
              R"({"command_type":"move_party","direction":"west"},2,)"
              R"({"command_type":"set_flag","key":"é\"","value":-3,"source":"quest:7"}])");
}

TEST(Saves, AreRefusedWhenCutAnywhere) {
    const std::string save = save_in_mid_countdown();
    for (std::size_t length = 0; length + 1 < save.size(); length += 37) {
        EXPECT_EQ(refusal_of(save.substr(0, length)), "save.damaged") << length;
    }
}

TEST(Saves, AreRefusedWhenAlteredOrNewerButNotWhenLaidOutAfresh) {
    const std::string save = save_in_mid_countdown();
    EXPECT_EQ(refusal_of(replaced(save, R"("hit_points":30)", R"("hit_points":29)")), "save.damaged");
    EXPECT_EQ(refusal_of(replaced(save, R"("direction":"west")", R"("direction":"east")")), "save.damaged");
    EXPECT_EQ(refusal_of(replaced(save, "},2,", "},9,")), "save.damaged");
    EXPECT_EQ(refusal_of(replaced(save, "closes_after = 10", "closes_after = 11")), "save.damaged");
    EXPECT_EQ(refusal_of(replaced(replaced(save, R"("format": 1)", R"("format": 2)"), R"("use")", R"("fly")")),
              "save.newer");
    EXPECT_EQ(refusal_of(R"({"format": 1})"), "save.unknown");
    EXPECT_EQ(load_game(document::print_json(document::parse_json(save), 4)).save(), save);
}

TEST(Saves, HoldALogOfMoreCommandsThanItNumbers) {
    Play play = play_floor("@.!");
    for (int count = 0; count < Log::most_numbered + 500; ++count) {
        play.game.send(
            Table{{"command_type", "advance_time"}, {"n", count % (Log::most_numbered + 100)}, {"unit", "second"}});
    }
    const Game loaded = load_game(play.game.save());
    EXPECT_EQ(loaded.commands_logged(), Log::most_numbered + 500);
    EXPECT_NO_THROW(loaded.replay(compile_sheet));
}

TEST(Replay, SaysWhereItPartsFromTheSave) {
    const Game game = load_game(save_in_mid_countdown());
    const auto replay_on = [&](std::string_view from, std::string_view to) {
        return [=, &game] {
            game.replay([&](const std::string& sheet) { return compile_sheet(replaced(sheet, from, to)); });
        };
    };
    EXPECT_THAT(replay_on("= 10", "= 11"), testing::ThrowsMessage<Refusal>(HasSubstr(R"("doors" differs)")));
    EXPECT_THAT(replay_on("@L.", "@.L"), testing::ThrowsMessage<Refusal>(HasSubstr("Command 2 of the log")));
}

} // namespace
} // namespace lintel::run
