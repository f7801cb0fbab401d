#include "document/text.hpp"
#include "generate/generate.hpp"
#include "guide/guide.hpp"
#include "kit/play.hpp"
#include "prove/prove.hpp"
#include "run/wire/schemas.hpp"
#include "support/play.hpp"
#include "support/random_play.hpp"
#include "support/sheets.hpp"
#include "support/trials.hpp"

#include <cstdlib>
#include <fstream>

// Whole games, with every extension and every format.
namespace lintel::kit {
namespace {

using support::Play;

Play play_file(const std::string& path) {
    return Play(start_game(read(support::file_text(path))));
}

Reading generated(int seed) {
    Reading reading;
    reading.dungeon = generate::generate({.seed = std::to_string(seed)}, support::catalog()).dungeon;
    return reading;
}

Value with_shared_events_only(Value result) {
    std::erase_if(result.edit_table().find("events")->edit_list(), [](const Value& event) {
        const std::string& type = event["event_type"].text();
        return type != "door" && type != "party_moved" && type != "location_entered" && type != "flag_set";
    });
    return result;
}

class Recording : public testing::TestWithParam<std::string> {};

TEST_P(Recording, GetsTheAnswersThatOsrlibGave) {
    const std::string stem = "tests/cases/osrlib/" + GetParam();
    Play play = play_file(stem.substr(0, stem.find('.')) + ".adventure.json");
    const std::string lines = support::file_text(stem + ".jsonl");
    for (const std::string_view line : document::split(document::trimmed(lines), '\n')) {
        SCOPED_TRACE(line);
        const Value row = document::parse_json(line);
        const Value result = with_shared_events_only(play.send_value(row["command"]));
        if (row.table().contains("parses")) {
            ASSERT_TRUE(result["error"].is_table());
        } else {
            for (const char* key : {"accepted", "rejections", "events"}) {
                ASSERT_TRUE(support::has_all(result[key], row[key])) << document::print_json(result);
            }
        }
        const Value state = play.state();
        ASSERT_TRUE(support::has_all(state, row["state"]));
        ASSERT_EQ(state["flags"], row["state"]["flags"]);
    }
    const run::Game loaded = load_game(play.game.save());
    EXPECT_NO_THROW(replay(loaded));
}

INSTANTIATE_TEST_SUITE_P(Osrlib, Recording,
                         testing::Values("doors.coercion", "doors.parsing", "doors.play", "doors.referee",
                                         "doors.set_door_state", "doors.swing", "levers.play", "tower.play"),
                         [](const auto& named) {
                             std::string name = named.param;
                             std::ranges::replace(name, '.', '_');
                             return name;
                         });

TEST(Adventures, AreWonByTheBot) {
    for (const char* name : {"doors", "levers", "tower"}) {
        Play play = play_file(fmt::format("tests/cases/osrlib/{}.adventure.json", name));
        const guide::Playthrough playthrough = guide::solve(play.game);
        EXPECT_TRUE(playthrough.won) << name << ": " << playthrough.failure;
    }
}

TEST(Adventures, LetAnyonePickALockOrForceADoorAndTryAgain) {
    Play play = play_file("tests/cases/osrlib/doors.adventure.json");
    play.send("enter_dungeon", R"("dungeon_id": "hall")");
    for (const auto& [command, done] :
         {std::pair{"pick_lock", "lock.not_locked"}, {"force_door", "door.already_open"}}) {
        play.go("e");
        std::string outcome = "ok";
        for (int tries = 0; tries < 100 && outcome == "ok"; ++tries) {
            outcome = play.toward(command, 'n', R"("character_id": "character-0004")");
        }
        EXPECT_EQ(outcome, done);
    }
    EXPECT_EQ(play.go("nswNn"), "ok");
}

TEST(Adventures, HaveCommandsThatASheetRejects) {
    Play play(start_game(read("a@A!")));
    constexpr const char* who = R"("character_id": "character-0002")";
    EXPECT_EQ(play.toward("pick_lock", 'e', who), "lock.unpickable");
    EXPECT_EQ(play.toward("force_door", 'e', who), "door.locked");
    play.go("wue");
    EXPECT_EQ(play.toward("pick_lock", 'e', who), "lock.not_locked");
    EXPECT_EQ(play.toward("force_door", 'e', who), "door.not_stuck");
    EXPECT_EQ(play.send("travel_to_town"), "travel.not_at_entrance");
}

std::vector<std::string> offers_in(Play& play) {
    const Value result = play.send_value(Table{{"command_type", "get_state"}, {"offers", true}});
    std::vector<std::string> offers;
    for (const Value& offer : result["state"]["offers"].list()) {
        offers.push_back(offer["label"].text() + ": " + offer["command"]["command_type"].text());
    }
    return offers;
}

TEST(Offers, AreWhatIsWorthTryingOnTheSquareAndBesideIt) {
    using Offers = std::vector<std::string>;
    Play play(start_game(read(R"([[floor]]
map = ':@WD?!'
legend = {W = {piece = "word", id = "w", text = "mellon"}, D = {piece = "door", needs = "w"}})")));
    EXPECT_EQ(offers_in(play), Offers{"Clear: clear_rubble"});
    play.go("eu");
    EXPECT_EQ(offers_in(play), (Offers{"Read: use", "Speak: speak"}));
    play.send("speak", R"("word": "mellon")");
    play.go("e");
    EXPECT_EQ(offers_in(play), Offers{}) << "A secret door is not on offer.";
}

TEST(Offers, InAnAdventureAreInItsOwnCommands) {
    Play play = play_file("tests/cases/osrlib/doors.adventure.json");
    play.send("enter_dungeon", R"("dungeon_id": "hall")");
    play.go("e");
    EXPECT_EQ(offers_in(play).front(), "Pick the lock: pick_lock");
}

/// Each of these was once proven, and was lost by the commands beside it or could not be won by the bot.
TEST(ProvenSheets, KeepThePromiseInPlaysThatOnceBrokeIt) {
    for (const auto& [name, is_proven] : {std::pair{"bot_timed_walk_through_puzzle", true},
                                          {"monster_over_goal", true},
                                          {"pay_from_outside_smoke", false},
                                          {"revive_above_chute", true},
                                          {"shut_by_monster_doorway", true},
                                          {"shut_by_monster_edge", true},
                                          {"smoke_walk", false},
                                          {"timed_walk_swinging_doors", false}}) {
        SCOPED_TRACE(name);
        const std::string stem = fmt::format("tests/cases/play/{}", name);
        Play play = play_file(stem + ".toml");
        ASSERT_EQ(prove::prove(play.game.world().rules()).verdict == prove::Verdict::proven, is_proven);
        std::ifstream commands(stem + ".jsonl");
        for (std::string line; std::getline(commands, line);) {
            play.game.send_line(line);
        }
        EXPECT_TRUE(!is_proven || guide::solve(play.game).won);
    }
}

TEST(Adventures, CountCoinsInGold) {
    Play play = play_file("tests/cases/osrlib/doors.adventure.json");
    EXPECT_EQ(play.send("grant_coins", R"("character_id": "character-0001", "coins": {"pp": 1, "sp": 25})"), "ok");
    EXPECT_EQ(play.state()["coins_gp"], Value(7));
}

TEST(Adventures, CutShortTriggersThatAllFireEachOther) {
    Value adventure = document::parse_json(support::file_text("tests/cases/osrlib/levers.adventure.json"));
    List& triggers = adventure.edit_table().find("payload")->edit_table().find("triggers")->edit_list();
    for (int count = 0; count < 30; ++count) {
        Value echo = triggers.at(3);
        echo.edit_table().set("id", fmt::format("echo{}", count));
        triggers.push_back(std::move(echo));
    }
    run::Game game = start_game(read(document::print_json(adventure)));
    const run::Result result = game.send(Table{{"command_type", "set_flag"}, {"key", "echo"}, {"value", 1}});
    const auto tells_of_it = [](const run::Event& event) { return event.text.find("too often") != std::string::npos; };
    EXPECT_EQ(std::ranges::count_if(result.events, tells_of_it), 1);
    EXPECT_LT(result.events.size(), 50'000U);
}

TEST(GeneratedDungeons, AreWonByTheBotAfterRandomPlayAndASave) {
    for (int seed = 1; seed <= support::trials(40); ++seed) {
        SCOPED_TRACE(seed);
        Play play(start_game(generated(seed)));
        support::RandomPlayer player(Random(seed), support::RandomPlayer::Manner::careful);
        for (int count = 0; count < 1000; ++count) {
            play.send_value(player.next(play.game.world()));
        }
        run::Game loaded = load_game(play.game.save());
        const guide::Playthrough playthrough = guide::solve(loaded);
        ASSERT_TRUE(playthrough.won) << playthrough.failure;
        EXPECT_EQ(guide::solve(play.game).commands, playthrough.commands);
        EXPECT_NO_THROW(replay(loaded));
    }
}

/// The file must never change: it stands for the saves that players already have.
TEST(Saves, OfFormatOneStillLoadAndGoOn) {
    Play play(load_game(support::file_text("tests/fixtures/save-format-1.json")));
    EXPECT_NO_THROW(replay(play.game));
    play.wait(10'000);
    EXPECT_EQ(play.times_of("door.closed").size(), 1U);
    EXPECT_EQ(play.times_of("trap.armed").size(), 1U);
    EXPECT_FALSE(play.times_of("party.damaged").empty());
    EXPECT_TRUE(guide::solve(play.game).won);
}

TEST(Schemas, InTheManualAreTheOnesThatTheCodeDeclares) {
    for (const auto& [name, schema] : {std::pair{"command", run::command_schema(extensions())},
                                       {"event", run::event_schema(extensions())},
                                       {"save", run::save_schema(extensions())}}) {
        const std::string path = fmt::format("docs/schemas/{}.schema.json", name);
        const std::string current = document::print_json(schema, 2) + "\n";
        if (std::getenv("LINTEL_UPDATE") != nullptr) {
            std::ofstream(path, std::ios::binary) << current;
        }
        EXPECT_TRUE(support::file_text(path) == current)
            << path << " is out of date. Run this test with LINTEL_UPDATE=1.";
    }
}

} // namespace
} // namespace lintel::kit
