#include "prove/dealing.hpp"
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
            state = told.text.ends_with("wedge it.") ? game.wedge(state, told.toward).value() : state;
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

/// The walkthrough is played in the `careful` game, and the counterexample in the one that the verdict is about.
void expect_true_plays(const Game& careful, const Game& game, const StateGraph<Game>& truth,
                       const prove::Proof& proof) {
    if (proof.verdict != Verdict::unfinishable) {
        EXPECT_TRUE(careful.is_won(play_steps(careful, proof.walkthrough).back()));
    }
    if (proof.verdict == Verdict::softlock) {
        const std::vector<Game::State> states = play_steps(game, proof.counterexample);
        ASSERT_GE(states.size(), 2);
        EXPECT_FALSE(truth.can_win(states.back()));
        EXPECT_TRUE(truth.can_win(states[states.size() - 2]));
    }
}

void expect_true_proof(const Dungeon& dungeon, const rules::Rules& rules, std::map<Verdict, int>& verdicts) {
    const prove::Proof proof = prove::prove(rules, {.detail = prove::Detail::paths});
    const Game game(dungeon);
    const StateGraph truth(game);
    expect_same_warnings(dungeon, game, truth, proof);
    Verdict verdict = truth.verdict();
    if (verdict == Verdict::proven && rules.holds_breath) {
        const Game daring(dungeon, [&](Place place) { return rules.cell(place).is_within_breath; });
        const StateGraph daring_truth(daring);
        verdict = daring_truth.verdict();
        ASSERT_EQ(name_of(proof.verdict), name_of(verdict));
        EXPECT_NO_THROW(expect_true_plays(game, daring, daring_truth, proof));
    } else {
        ASSERT_EQ(name_of(proof.verdict), name_of(verdict));
        EXPECT_NO_THROW(expect_true_plays(game, game, truth, proof));
    }
    ++verdicts[verdict];
}

class RandomDungeons : public testing::TestWithParam<int> {};

TEST_P(RandomDungeons, GetTheVerdictOfABruteForceSearch) {
    std::map<Verdict, int> verdicts;
    for_each_case(1000, [&](Random& random) {
        const Dungeon dungeon = random_dungeon(random);
        if (dungeon.things.size() + dungeon.doors.size() + dungeon.edge_doors.size() > 16) {
            return; // too many states for brute force
        }
        const std::string sheet = sheet_of(dungeon);
        SCOPED_TRACE(sheet);
        if (const compile::Compiled compiled = support::compiled_from(sheet); compiled.rules) {
            expect_true_proof(dungeon, *compiled.rules, verdicts);
        }
    });
    if (support::is_sampled) {
        return;
    }
    for (const Verdict verdict : {Verdict::proven, Verdict::softlock, Verdict::unfinishable}) {
        EXPECT_GT(verdicts[verdict], 10) << name_of(verdict);
    }
}

INSTANTIATE_TEST_SUITE_P(Batch, RandomDungeons, testing::Range(0, 2));

} // namespace
} // namespace lintel::toy
