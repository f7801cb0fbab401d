#include "document/json.hpp"
#include "kit/play.hpp"
#include "kit/progress.hpp"
#include "promise/crowded_sheets.hpp"
#include "prove/dealing.hpp"
#include "run/mechanisms/doors.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"
#include "support/random_play.hpp"

#include <gtest/gtest.h>

#include <map>

// A progress says all that a hint depends on, and a game can be started from one.
namespace lintel::promise {
namespace {

Value ask(run::Game& game, const char* query, const char* answer) {
    return game.send(Table{{"command_type", query}}).replies[answer];
}

/// A hint also counts on what a progress leaves out: a timer that is running or is stopped by a wedge, and reviving.
bool is_at_rest(const run::World& world) {
    const rules::Rules& rules = world.rules();
    for (const rules::GateId gate : rules.gates.ids()) {
        const run::Door& door = world.doors()[gate];
        if (rules.gates[gate].countdown && (door.open || door.wedged)) {
            return false;
        }
    }
    return run::is_party_alive(world);
}

Table next_command(support::RandomPlayer& player, const run::World& world, Random& random) {
    const char* type = random.chance(1, 4) ? "leap" : "move_party"; // even into harm
    return random.chance(1, 10) ? Table{{"command_type", type}, {"direction", name_of(random.pick(all_directions))}}
                                : player.next(world);
}

TEST(Progress, APartyThatStartsInSmokeGetsAHintThroughIt) {
    run::Game game = kit::start_game(kit::read(R"([[floor]]
map = [",EA+.!", "######", ".C.###"]
heights = [".....2", "......", "......"]
room = [{ rects = [[0, 0, 3, 3]] }]
legend.A = { piece = "start" }
legend.C = { piece = "vent", gas = "smoke" }
legend.E = { piece = "monster", kind = "goblin", carries = { piece = "tool", id = "wings", grants = "flight" } })"));
    EXPECT_EQ(ask(game, "get_hint", "hint")["status"].text(), "winnable");
}

TEST(Progress, GetsTheAnswerOfTheHintAlongRandomPlays) {
    std::map<std::string, int> statuses;
    toy::for_each_case(800, [&](Random& random) {
        const std::string sheet = crowded_sheet(random);
        const kit::Reading reading = kit::read(sheet);
        if (!kit::inspect(reading).rules) {
            return;
        }
        const kit::ProgressChecker checker(reading, {});
        run::Game game = kit::start_game(reading, {.logic_only = random.chance(1, 3)});
        support::RandomPlayer player(Random(random.next()), support::RandomPlayer::Manner::careful);
        Value asked;
        for (int count = 0; count < 120 && game.world().state().mode != run::Mode::victory; ++count) {
            game.send(next_command(player, game.world(), random));
            const Value progress = count % 4 == 0 ? ask(game, "get_state", "state")["progress"] : asked;
            if (progress == asked || !is_at_rest(game.world())) {
                continue;
            }
            asked = progress;
            const std::string status = ask(game, "get_hint", "hint")["status"].text();
            const std::string_view verdict = checker.check(progress).verdict();
            // From unsafe ground, a hint may also lead out through harm.
            const bool may_know_more = !run::is_safe(game.world(), game.world().state().at);
            const bool can_be_won = verdict == "proven" || verdict == "softlock";
            ASSERT_TRUE(can_be_won ? status == "winnable" || status == "won"
                                   : verdict == "unfinishable" && (status == "lost" || may_know_more))
                << status << ", but " << verdict << " from " << document::print_json(progress) << '\n'
                << sheet;
            ++statuses[status];
        }
        if (!asked.is_null()) {
            run::Game resumed = kit::start_game(reading, {}, "party", asked);
            ASSERT_EQ(ask(resumed, "get_state", "state")["progress"], asked) << document::print_json(asked) << sheet;
            for (int count = 0; count < 20; ++count) {
                resumed.send(player.next(resumed.world()));
            }
            kit::replay(kit::load_game(resumed.save()));
        }
    });
    EXPECT_GT(statuses["winnable"], 0);
    EXPECT_GT(statuses["lost"], 0);
}

} // namespace
} // namespace lintel::promise
