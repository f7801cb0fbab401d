#include "prove/prove.hpp"
#include "run/harness.hpp"
#include "support/random_play.hpp"
#include "support/trials.hpp"

namespace lintel::run {
namespace {

using support::RandomPlayer;
using Manner = RandomPlayer::Manner;

constexpr const char* every_piece = R"(
L = {piece = "lever", id = "l"}; T = {piece = "door", opened_by = "l", closes_after = 7}
K = {piece = "lever", id = "k"}; D = {piece = "door", opened_by = "k"}; N = {piece = "door", needs_all = ["a", "k"]}
S = {piece = "door", shut_by = "a"}; O = {piece = "door", opens_from = "east"}; Y = {piece = "door", swings_shut = true}
W = {piece = "word", id = "w", text = "xyzzy"}; X = {piece = "door", needs = "w", swings_shut = true}
B = {piece = "bolt_gun"}; G = {piece = "gas_trap"}; V = {piece = "vent", gas = "smoke"}; M = {piece = "magma"}
F = {piece = "fountain", grants = "flight"}; H = {piece = "tool", id = "shovel"}; C = {piece = "chute", to = [1, 0, 0]}
E = {piece = "lift", line = "e"}; Z = {piece = "monster", kind = "goblin", carries = "z"}; Q = {piece = "door", needs = "z"})";

/// Nine rooms of 2 x 2, with doors and hazards in the gaps between them. Many break a rule.
std::string random_sheet(Random& random) {
    constexpr int side = 8;
    std::string rows;
    std::vector<int> floors;
    std::vector<int> gaps;
    for (const Square square : squares_of({0, 0, side + 1, side})) {
        const int index = static_cast<int>(rows.size());
        const bool is_room = square.x % 3 < 2 && square.y % 3 < 2;
        const bool is_gap = (square.x % 3 == 2 && square.y % 3 == 0) || (square.y % 3 == 2 && square.x % 3 == 1);
        rows += square.x == side ? ' ' : is_room ? '.' : '#';
        if (square.x < side && (is_room || is_gap)) {
            (is_room ? floors : gaps).push_back(index);
        }
    }
    random.shuffle(floors);
    random.shuffle(gaps);
    std::string things = "@!aLKWZ%";
    for (const char* extra : {"%", "G", "F", "H", "C", "EE", "&", "^", "V"}) {
        things += random.chance(1, 3) ? extra : "";
    }
    for (std::size_t index = 0; index < things.size(); ++index) {
        rows[floors[index]] = things[index];
    }
    for (const int gap : gaps) {
        rows[gap] = gap == gaps.front() ? 'T' : random.pick(std::string_view("....##++?=ADNSOYXQBBM~:"));
    }
    return floor_text(rows, every_piece);
}

/// Calls `test(sheet, random)` for that many sheets that break no rule and that `wanted` accepts.
template <typename Wanted, typename Test>
void for_random_sheets(std::string_view name, int count, Wanted wanted, Test test) {
    for (int seed = 0, found = 0; found < support::trials(count) && !testing::Test::HasFailure(); ++seed) {
        Random random = Random::stream("runtime", name, seed);
        const std::string sheet = random_sheet(random);
        if (const std::optional<rules::Rules> rules = support::compiled_from(sheet).rules; rules && wanted(*rules)) {
            SCOPED_TRACE(fmt::format("seed {}\n{}", seed, sheet.substr(0, sheet.find("[floor.legend]"))));
            test(sheet, random);
            ++found;
        }
    }
}

bool any_rules(const rules::Rules& /*rules*/) {
    return true;
}

bool is_proven(const rules::Rules& rules) {
    return prove::prove(rules, {.detail = prove::Detail::verdict, .warnings = false}).verdict == prove::Verdict::proven;
}

/// The events of the commands, but for `time.advanced`.
std::string events_of(Game& game, const std::vector<Table>& commands) {
    Result all;
    for (const Table& command : commands) {
        for (const Event& event : game.send(command).events) {
            if (event.code() != "session.time.advanced") {
                all.events.push_back(event);
            }
        }
    }
    return all.to_json();
}

std::string report_of(Game& game) {
    return game.send(Table{{"command_type", "get_state"}, {"visited", true}}).to_json();
}

std::vector<Table> split_up(const Table& command, Random& random) {
    const std::string_view key = command.contains("ms") ? "ms" : "n";
    std::vector<Table> parts;
    int left = command[key].small_integer();
    do {
        const int part = random.between(0, random.chance(1, 2) ? left : std::min(left, 3));
        left -= part;
        parts.push_back(command);
        if (command.contains(key)) {
            parts.back().set(key, part);
        }
    } while (left > 0);
    return parts;
}

TEST(Properties, AnyWayOfSplittingTimeGivesTheSameEvents) {
    for_random_sheets("split", 150, any_rules, [](const std::string& sheet, Random& random) {
        Game whole = play_sheet(sheet).game;
        Game split = play_sheet(sheet).game;
        RandomPlayer player(Random(random.next()), Manner::reckless);
        for (int count = 0; count < 300 && whole.world().state().mode != Mode::victory; ++count) {
            const Table command = player.next(whole.world());
            ASSERT_EQ(events_of(whole, {command}), events_of(split, split_up(command, random)))
                << document::print_json(command);
            // The rest of a stride is rejected once the game is over, so the clocks may part.
            if (!whole.world().is_afoot() && whole.world().now() != split.world().now()) {
                return;
            }
        }
        EXPECT_EQ(report_of(whole), report_of(split));
    });
}

TEST(Properties, SavingAndLoadingChangesNothingAndAReplayMatches) {
    for_random_sheets("save", 60, any_rules, [](const std::string& sheet, Random& random) {
        Play straight = play_sheet(sheet);
        Game resumed = play_sheet(sheet).game;
        RandomPlayer player(Random(random.next()), Manner::reckless);
        for (int count = 0; count < 250; ++count) {
            const Table command = player.next(resumed.world());
            if (random.chance(1, 8)) {
                resumed = load_game(resumed.save());
            }
            ASSERT_EQ(document::print_json(straight.send_value(command)), resumed.send(command).to_json());
        }
        EXPECT_EQ(straight.game.save(), resumed.save());
        EXPECT_NO_THROW(resumed.replay(compile_sheet));
    });
}

TEST(Properties, RejectedCommandsAndQueriesChangeNothing) {
    for_random_sheets("reject", 30, any_rules, [](const std::string& sheet, Random& random) {
        Game pestered = play_sheet(sheet).game;
        Game plain = play_sheet(sheet).game;
        RandomPlayer player(Random(random.next()), Manner::reckless);
        for (int count = 0; count < 300; ++count) {
            const Table command = player.next(plain.world());
            const Result result = pestered.send(command);
            if (result.accepted()) {
                ASSERT_EQ(plain.send(command).to_json(), result.to_json());
            } else {
                ASSERT_THAT(result.events, IsEmpty());
                pestered.send(Table{{"command_type", count % 20 == 0 ? "get_hint" : "get_state"}});
            }
        }
        EXPECT_EQ(pestered.save(), plain.save());
    });
}

/// Plays on at random, and now and then hands a copy of the game to `look`.
template <typename Look>
void wander(const std::string& sheet, Random& random, Manner manner, Look look) {
    Game game = play_sheet(sheet).game;
    RandomPlayer player(Random(random.next()), manner);
    for (int count = 0; count < 600 && game.world().state().mode != Mode::victory; ++count) {
        if (count % 60 == 0) {
            Play copy(load_game(game.save()));
            look(copy);
        }
        game.send(player.next(game.world()));
    }
}

TEST(Properties, TheBotWinsFromWhereverCarefulPlayLeadsInAProvenDungeon) {
    for_random_sheets("careful", 150, is_proven, [](const std::string& sheet, Random& random) {
        wander(sheet, random, Manner::careful, [](Play& play) {
            const guide::Playthrough playthrough = guide::solve(play.game);
            ASSERT_TRUE(playthrough.won) << playthrough.failure << '\n' << play.game.save();
        });
    });
}

TEST(Properties, TheBotMakesGoodEveryHintAfterRecklessPlayAndAMeddlingReferee) {
    int won = 0;
    for_random_sheets("reckless", 150, any_rules, [&](const std::string& sheet, Random& random) {
        wander(sheet, random, Manner::reckless, [&](Play& play) {
            if (play.hint()["status"].text() == "winnable") {
                const guide::Playthrough playthrough = guide::solve(play.game);
                // No hint promises that the party will live through a dash over harmful ground.
                ASSERT_TRUE(playthrough.won || play.game.world().state().deaths > 0) << playthrough.failure << '\n'
                                                                                     << play.game.save();
                won += playthrough.won ? 1 : 0;
            }
        });
    });
    EXPECT_GT(won, 0);
}

TEST(Properties, NoCarefulPlayWinsAGameThatAHintHasCalledLost) {
    int lost = 0;
    for_random_sheets("lost", 100, any_rules, [&](const std::string& sheet, Random& random) {
        wander(sheet, random, Manner::reckless, [&](Play& play) {
            if (play.hint()["status"].text() != "lost" || !is_safe(play.game.world(), play.at())) {
                return;
            }
            ++lost;
            // A wedge is a chance that the proof leaves out.
            RandomPlayer player(Random(random.next()), Manner::careful);
            for (int count = 0; count < 400 && play.game.world().is_afoot(); ++count) {
                const Result result = play.game.send(player.next(play.game.world()));
                if (std::ranges::count(result.events, "exploration.door.wedged", &Event::code) > 0) {
                    return;
                }
            }
            ASSERT_NE(play.mode(), "victory") << play.game.save();
        });
    });
    EXPECT_GT(lost, 0);
}

} // namespace
} // namespace lintel::run
