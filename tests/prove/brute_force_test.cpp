#include "prove/state_graph.hpp"
#include "prove/toy_game.hpp"
#include "support/sheets.hpp"
#include "support/trials.hpp"

#include <gtest/gtest.h>

namespace lintel::toy {
namespace {

using prove::Step;
using prove::Verdict;

/// Plays steps in the toy game, and gives the state after each.
std::vector<Game::State> play_steps(const Game& game, const std::vector<Step>& steps) {
    std::vector<Game::State> states{game.first()};
    for (const Step& told : steps) {
        Game::State state = states.back();
        EXPECT_EQ(told.path.front(), state.at.square) << told.text;
        for (const Square square : std::span(told.path).subspan(1)) {
            EXPECT_FALSE(game.is_won(state));
            const bool is_dash = told.kind == Step::Kind::race || told.kind == Step::Kind::enter;
            state = game.walk(state, direction_between(state.at.square, square).value(), is_dash).value();
        }
        if (told.kind == Step::Kind::act) {
            state = game.use(state).value();
        } else if (told.kind == Step::Kind::open) {
            state = game.unlock(state, told.toward, true).value_or(state);
        } else if (told.kind == Step::Kind::ride) {
            state.at = *told.arrives;
        }
        states.push_back(state);
    }
    return states;
}

void expect_same_warnings(const Dungeon& dungeon, const Game& game, const StateGraph<Game>& truth,
                          const prove::Proof& proof) {
    const auto unreached_rooms = std::ranges::count_if(game.rooms(), [&](const std::set<Place>& room) {
        return !truth.reaches([&](const Game::State& state) { return !state.is_dead && room.contains(state.at); });
    });
    const auto lacks_part = [&](const auto& placed) {
        const Thing& door = placed.second;
        const auto reached = std::ranges::count_if(door.parts, [&](const std::string& part) {
            return truth.reaches([&](const Game::State& state) { return game.has(state, part); });
        });
        return door.kind != "shut_by" && reached < (door.kind == "needs_any" ? 1 : std::ssize(door.parts));
    };
    const std::vector<std::string> codes = support::codes_of(proof.diagnostics);
    EXPECT_EQ(std::ranges::count(codes, "room.unreachable"), unreached_rooms);
    EXPECT_EQ(std::ranges::count(codes, "door.part_unreachable"),
              std::ranges::count_if(dungeon.doors, lacks_part) + std::ranges::count_if(dungeon.edge_doors, lacks_part));
}

void expect_true_plays(const Game& game, const StateGraph<Game>& truth, const prove::Proof& proof) {
    if (proof.verdict != Verdict::unfinishable) {
        EXPECT_TRUE(game.is_won(play_steps(game, proof.walkthrough).back()));
    }
    if (proof.verdict == Verdict::softlock) {
        const std::vector<Game::State> states = play_steps(game, proof.counterexample);
        ASSERT_GE(states.size(), 2);
        EXPECT_FALSE(truth.can_win(states.back()));
        EXPECT_TRUE(truth.can_win(states[states.size() - 2]));
    }
}

class RandomDungeons : public testing::TestWithParam<int> {};

/// `--gtest_random_seed=N` deals other dungeons.
TEST_P(RandomDungeons, GetTheVerdictOfABruteForceSearch) {
    std::map<Verdict, int> verdicts;
    for (int number = 0; number < support::trials(3000) && !HasFailure(); ++number) {
        Random random = Random::stream(std::to_string(GTEST_FLAG_GET(random_seed)), std::to_string(GetParam()), number);
        const Dungeon dungeon = random_dungeon(random);
        if (dungeon.things.size() + dungeon.doors.size() + dungeon.edge_doors.size() > 16) {
            continue; // too many states for brute force
        }
        const std::string sheet = sheet_of(dungeon);
        SCOPED_TRACE(sheet);
        const compile::Compiled compiled = support::compiled_from(sheet);
        if (!compiled.rules) {
            continue;
        }
        const Game game(dungeon);
        const StateGraph truth(game);
        const prove::Proof proof = prove::prove(*compiled.rules, {.detail = prove::Detail::paths});
        ASSERT_EQ(name_of(proof.verdict), name_of(truth.verdict()));
        EXPECT_NO_THROW(expect_true_plays(game, truth, proof));
        expect_same_warnings(dungeon, game, truth, proof);
        ++verdicts[proof.verdict];
    }
    if (support::is_sampled) {
        return;
    }
    for (const Verdict verdict : {Verdict::proven, Verdict::softlock, Verdict::unfinishable}) {
        EXPECT_GT(verdicts[verdict], 50) << name_of(verdict);
    }
}

INSTANTIATE_TEST_SUITE_P(Batch, RandomDungeons, testing::Range(0, 2));

} // namespace
} // namespace lintel::toy
