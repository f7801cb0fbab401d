#include "prove/dealing.hpp"
#include "prove/exact/explicit_search.hpp"
#include "prove/exact/symbolic_search.hpp"
#include "prove/expectations.hpp"
#include "prove/explain/narration.hpp"
#include "prove/explain/replay.hpp"
#include "prove/fast/key_search.hpp"
#include "prove/fast/shortcuts.hpp"
#include "prove/fast/worst_cases.hpp"
#include "prove/random_counts.hpp"
#include "prove/random_locks.hpp"
#include "prove/random_rules.hpp"
#include "prove/solve.hpp"
#include "prove/state_graph.hpp"

#include <functional>

/// Every engine must give the verdict of a search over `rules::step`, and plays that are true.
namespace lintel::prove {
namespace {

/// The rules, square by square. It shares nothing with the prover.
class StepGame {
public:
    struct State {
        Place at;
        std::array<std::uint64_t, 2> values{}; ///< four bits each

        friend auto operator<=>(const State&, const State&) = default;
    };

    explicit StepGame(const rules::Rules& rules) : index_(rules), unpacked_(rules::assumed_start(rules)) {
        std::vector<rules::Move> moves = rules::other_moves(index_).moves;
        for (const Grid<rules::Cell>& cells : rules.floors) {
            for (const Square square : cells.squares()) {
                for (const Direction toward : all_directions) {
                    rules::add_steps(rules, {1, square}, toward, moves);
                }
            }
        }
        for (rules::Move& move : moves) {
            moves_[move.from].push_back(std::move(move));
        }
    }

    static State packed(const rules::State& state) {
        State result{state.at};
        for (const VariableId id : state.values.ids()) {
            result.values.at(id.index / 16) |= static_cast<std::uint64_t>(state.values[id]) << (id.index % 16 * 4);
        }
        return result;
    }

    State first() const { return packed(rules::assumed_start(index_.rules())); }
    bool is_won(const State& state) const { return index_.is_won(state.at, unpack(state).values); }

    bool holds(const Condition& condition, const State& state) const { return condition.holds(unpack(state).values); }

    template <typename Visit>
    void each_move(const State& state, Visit visit) const {
        const rules::State& from = unpack(state);
        for (const rules::Move& move : moves_[state.at]) {
            for (const rules::State& next : rules::step(index_, from, move)) {
                visit(packed(next), move.is_careful);
            }
        }
    }

private:
    const rules::State& unpack(const State& state) const {
        unpacked_.at = state.at;
        for (const VariableId id : unpacked_.values.ids()) {
            unpacked_.values[id] = static_cast<int>((state.values.at(id.index / 16) >> (id.index % 16 * 4)) & 15U);
        }
        return unpacked_;
    }

    rules::Index index_;
    mutable std::map<Place, std::vector<rules::Move>> moves_;
    mutable rules::State unpacked_;
};

using Tally = std::map<std::string, std::map<Verdict, int>>;

/// The answer of each engine that does not give up.
std::map<std::string, Solution> answers_for(const Network& network) {
    const std::map<std::string, std::function<Solution(Budget&)>> engines{
        {"explicit", [&](Budget& budget) { return solve_explicitly(network, {}, budget); }},
        {"symbolic", [&](Budget& budget) { return solve_symbolically(network, {}, budget); }},
        {"reduced symbolic", [&](Budget& budget) { return solve_by_diagrams(network, {}, budget); }},
        {"worst cases", [&](Budget& budget) { return solve_by_worst_cases(network, {}, budget); }},
        {"chance", [&](Budget& budget) { return solve_by_chance(Analysis(reduce(network)), {}, budget); }},
        {"fast", [&](Budget& budget) { return solve_by_closures(Analysis(reduce(network)), {}, 1'000'000, budget); }}};
    std::map<std::string, Solution> answers;
    for (const auto& each : engines) {
        // Worst cases never end on some counts with no top, and random play never ends unless it can lose.
        const std::int64_t states = each.first == "worst cases" ? 10'000 : each.first == "chance" ? 30 : 1'000'000;
        Budget(states).try_within(states, [&](Budget& budget) {
            if (Solution solution = each.second(budget); solution.verdict != Verdict::undecided) {
                answers[each.first] = std::move(solution);
            }
        });
    }
    return answers;
}

void expect_true_solution(const Model& model, const toy::StateGraph<StepGame>& truth, const Solution& solution) {
    ASSERT_EQ(name_of(solution.verdict), name_of(truth.verdict()));
    Replay win(model);
    for (const MoveId move : solution.win) {
        ASSERT_TRUE(model.sources[move].is_careful && win.make(move));
    }
    ASSERT_EQ(win.is_won(), solution.verdict != Verdict::unfinishable);
    Replay loss(model);
    for (const MoveId move : solution.loss) {
        ASSERT_TRUE(truth.can_win(StepGame::packed(loss.state())));
        ASSERT_TRUE(loss.make(move));
    }
    ASSERT_EQ(truth.can_win(StepGame::packed(loss.state())), solution.verdict == Verdict::proven);
}

void expect_true_report(const rules::Rules& rules, const toy::StateGraph<StepGame>& truth) {
    const Proof proof = prove(rules, {.detail = Detail::paths});
    ASSERT_EQ(name_of(proof.verdict), name_of(truth.verdict()));
    int unreached = 0;
    for (const rules::AreaId area : rules.areas.ids()) {
        const Place place = rules::place_of(area);
        const bool is_judged = std::ranges::none_of(rules.triggers, [&](const Trigger& trigger) {
            return !trigger.leads_to.empty() && std::ranges::count(trigger.on_entering, place) > 0;
        });
        unreached +=
            is_judged && !truth.reaches([&](const StepGame::State& state) { return state.at == place; }) ? 1 : 0;
    }
    ASSERT_EQ(std::ranges::count(proof.diagnostics, "room.unreachable", &Diagnostic::code), unreached);
}

/// Of every win, of an area, or of some squares.
rules::Expectation add_expectation(rules::Rules& rules, Random& random) {
    const auto test = [&] {
        const VariableId variable{random.below(rules.variables.size())};
        return random.chance(3, 4) ? Condition::is_set(variable) : Condition(Test{variable, 0, random.below(2)});
    };
    rules::Expectation expectation{.site = std::to_string(rules.expectations.size()), .needs = test()};
    if (random.chance(1, 2)) {
        expectation.needs = random.chance(1, 2) ? expectation.needs & test() : expectation.needs | test();
    }
    if (random.chance(1, 4)) {
        expectation.site.clear();
    } else if (rules.is_graph() || (!rules.areas.empty() && random.chance(1, 3))) {
        rules.sites[expectation.site] = {rules::place_of({random.below(rules.areas.size())})};
    } else {
        const Grid<rules::Cell>& cells = rules.floors.front();
        for (int count = random.between(1, 2); count > 0; --count) {
            rules.sites[expectation.site].push_back({1, {random.below(cells.width()), random.below(cells.height())}});
        }
    }
    return rules.expectations.emplace_back(std::move(expectation));
}

TEST(RandomRulesWithExpectations, AreBrokenWhereASearchOverStepBreaksThem) {
    std::map<bool, int> outcomes;
    toy::for_each_case(3000, [&](Random& random) {
        rules::Rules rules = toy::random_rules(random);
        const StepGame game(rules);
        const toy::StateGraph truth(game);
        std::vector<bool> broken;
        for (int count = 0; count < 3; ++count) {
            const rules::Expectation added = add_expectation(rules, random);
            broken.push_back(truth.may_reach([&](const StepGame::State& state) {
                const bool is_there =
                    added.site.empty() ? game.is_won(state) : std::ranges::count(rules.sites[added.site], state.at) > 0;
                return is_there && !game.holds(added.needs, state);
            }));
            ++outcomes[broken.back()];
        }
        const Model model(rules, rules::assumed_start(rules));
        Budget budget(Options{}.budget);
        std::vector<bool> found(broken.size());
        for (const Breach& breach : find_breaches(model, 3, budget)) {
            const std::ptrdiff_t number = breach.expectation - rules.expectations.data();
            const bool is_replayed =
                breach.play && narrate_breach(model, *breach.play, *breach.expectation, Detail::paths);
            // A win that comes anywhere may stop the party short of the site's square. That is `undecided`.
            found[number] = is_replayed || (!rules.wins_when.is_never() && broken[number]);
        }
        EXPECT_EQ(found, broken) << toy::spell(rules);
    });
    EXPECT_EQ(outcomes.size(), 2U);
}

class RandomRules : public testing::TestWithParam<int> {};

TEST_P(RandomRules, GetTheVerdictOfASearchOverStepFromEveryEngine) {
    Tally tally;
    int cases = 0;
    toy::for_each_case(4000, [&](Random& random) {
        const rules::Rules rules = toy::random_rules(random);
        const toy::StateGraph truth{StepGame(rules)};
        const Model model(rules, rules::assumed_start(rules));
        for (const auto& [engine, solution] : answers_for(model.network)) {
            SCOPED_TRACE(engine);
            expect_true_solution(model, truth, solution);
            ++tally[engine][solution.verdict];
        }
        expect_true_report(rules, truth);
        EXPECT_FALSE(HasFailure()) << toy::spell(rules);
        ++cases;
    });
    EXPECT_GT(tally.extract("chance").mapped()[Verdict::softlock], cases / 30);
    ASSERT_EQ(tally.size(), 5);
    for (auto& [engine, verdicts] : tally) {
        int answered = 0;
        for (const Verdict verdict : {Verdict::proven, Verdict::softlock, Verdict::unfinishable}) {
            EXPECT_GT(verdicts[verdict], cases / 30) << engine << " " << name_of(verdict);
            answered += verdicts[verdict];
        }
        EXPECT_GE(answered, engine == "worst cases" ? cases / 2 : cases - 2 - cases / 100) << engine;
    }
}

INSTANTIATE_TEST_SUITE_P(Batch, RandomRules, testing::Range(0, 2));

/// Each shortcut that can be taken in a network that can be won.
std::vector<std::string> shortcuts_in(const Network& network) {
    const Analysis analysis(reduce(network));
    Budget budget(Options{}.budget);
    if (KeyCheck(analysis, budget).examine(analysis.network.start) != KeyCheck::Result::declined) {
        return {"key check"};
    }
    std::vector<std::string> taken;
    if (summarise_safe_parts(analysis, budget)) {
        taken.emplace_back("summaries");
    }
    if (unlock_affordable_doors(analysis, budget)) {
        taken.emplace_back("affordable doors");
    }
    return taken.empty() ? std::vector<std::string>{"none"} : taken;
}

TEST(RandomLocks, GetOneVerdictFromEveryEngineByEveryShortcut) {
    Tally tally;
    toy::for_each_case(2000, [&](Random& random) {
        const Network network = toy::random_locks(random);
        const std::map<std::string, Solution> answers = answers_for(network);
        // A rare network has more states than the explicit engine's budget.
        ASSERT_EQ(answers.size() - answers.count("worst cases") - answers.count("chance") - answers.count("explicit"),
                  3);
        const Verdict verdict = answers.at("symbolic").verdict;
        for (const auto& [engine, solution] : answers) {
            EXPECT_EQ(name_of(solution.verdict), name_of(verdict)) << engine;
        }
        for (const std::string& shortcut :
             verdict != Verdict::unfinishable ? shortcuts_in(network) : std::vector<std::string>{}) {
            ++tally[shortcut][verdict];
        }
    });
    for (const char* shortcut : {"key check", "summaries", "affordable doors", "none"}) {
        EXPECT_TRUE(support::is_sampled ||
                    (tally[shortcut][Verdict::proven] > 0 && tally[shortcut][Verdict::softlock] > 0))
            << shortcut;
    }
}

TEST(RandomCounts, GetTheExplicitEnginesAnswersFromTheirWorstAndBestCases) {
    std::map<Verdict, int> verdicts;
    int cases = 0;
    toy::for_each_case(4000, [&](Random& random) {
        const Network network = toy::random_counts(random);
        const Dominance dominance(network);
        Budget budget(Options{}.budget);
        Solution solution; // the search never ends on a rare count with no top
        budget.try_within(
            10'000, [&](Budget& share) { solution = solve_worst_cases(Analysis(network), dominance, {}, share); });
        ++verdicts[solution.verdict], ++cases;
        if (solution.verdict != Verdict::undecided) {
            ASSERT_EQ(name_of(solution.verdict), name_of(solve_explicitly(network, {}, budget).verdict));
        }
        if (solution.verdict == Verdict::softlock) {
            Network rest = network;
            rest.start = state_after(network, solution.loss);
            ASSERT_EQ(solve_explicitly(rest, {}, budget).verdict, Verdict::unfinishable);
        }
        if (const std::optional<Reached> reached = reach_best_cases(network, dominance, budget)) {
            const Reached truth = reach_symbolically(network, budget);
            ASSERT_TRUE(reached->nodes == truth.nodes && reached->variables == truth.variables);
        }
    });
    for (const Verdict verdict : {Verdict::proven, Verdict::softlock, Verdict::unfinishable}) {
        EXPECT_GT(verdicts[verdict], cases / 30) << name_of(verdict);
    }
    EXPECT_LT(verdicts[Verdict::undecided], cases / 4);
}

} // namespace
} // namespace lintel::prove
