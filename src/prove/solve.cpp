#include "prove/solve.hpp"

#include "prove/exact/explicit_search.hpp"
#include "prove/exact/symbolic_search.hpp"
#include "prove/explain/shortening.hpp"
#include "prove/fast/folding.hpp"
#include "prove/fast/goal_search.hpp"
#include "prove/fast/loss_search.hpp"
#include "prove/fast/random_play.hpp"
#include "prove/fast/rewriting.hpp"
#include "prove/fast/worst_cases.hpp"
#include "prove/model/slicing.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <functional>

namespace lintel::prove {
namespace {

enum class Engine { closures, worst_cases, diagrams, states };

/// On its first try, the fast path gives way to the symbolic engine after this many closures.
constexpr std::int64_t closures_at_first = 1000;
constexpr std::int64_t states_to_confirm = 4000;

Solution in_the_original(const Analysis& reduced, Solution solution, Question question) {
    shorten(reduced, solution, question);
    return {solution.verdict, original_play(reduced.network, solution.win),
            original_play(reduced.network, solution.loss)};
}

Solution solve_by_states(const Network& original, Question question, Budget& budget) {
    const Analysis sliced(slice(original));
    return in_the_original(sliced, solve_explicitly(sliced.network, question, budget), question);
}

/// Whether the party only ever gathers what helps it, so that its worst cases are those with least in hand.
bool is_monotone(const Traits& traits) {
    return std::ranges::all_of(traits.moves, [](const MoveTraits& move) {
        return move.kind == MoveKind::travel || move.kind == MoveKind::gain;
    });
}

/// The fast path, with one of its ways to look for a loss.
Solution solve_with(const std::function<Loss()>& find, const Analysis& reduced, Question question, Budget& budget) {
    const std::optional<Trace> trace = WinFinder(reduced, budget).find_win(reduced.network.start);
    if (!trace) {
        return {.verdict = Verdict::unfinishable};
    }
    const Loss loss = question.only_winning ? Loss{.is_ruled_out = true} : find();
    if (!loss.is_ruled_out && !loss.play) {
        return {};
    }
    const std::optional<Play> win = play_that_wins(reduced, *trace, question.wants_short_win);
    if (!win) {
        return {};
    }
    return {loss.play ? Verdict::softlock : Verdict::proven, original_play(reduced.network, *win),
            loss.play.value_or(Play{})};
}

/// Whether another engine finds that the party can still win after a play that is said to lose.
bool is_refuted(const Network& original, const Play& loss, Engine found_by) {
    Network rest = original;
    rest.start = state_after(original, loss);
    const Question can_win{.only_winning = true, .wants_short_win = false};
    Verdict verdict = Verdict::undecided;
    const auto ask = [&](Engine engine, std::int64_t states, const auto& answer) {
        if (verdict == Verdict::undecided && engine != found_by) {
            Budget(states).try_within(states, [&](Budget& budget) { verdict = answer(budget).verdict; });
        }
    };
    const Network sliced = slice(rest);
    ask(Engine::states, states_to_confirm, [&](Budget& budget) { return solve_explicitly(sliced, can_win, budget); });
    ask(Engine::diagrams, states_to_confirm,
        [&](Budget& budget) { return solve_symbolically(sliced, can_win, budget); });
    ask(Engine::closures, states_to_confirm,
        [&](Budget& budget) { return solve_by_closures(Analysis(reduce(rest)), can_win, 0, budget); });
    return verdict == Verdict::proven;
}

} // namespace

Network reduce(const Network& original, std::span<const VariableId> observed) {
    return fold_switches(unlock_in_place(slice(inline_triggers(original), observed)), observed);
}

Solution solve_by_closures(const Analysis& reduced, Question question, std::int64_t most_closures, Budget& budget) {
    return solve_with([&] { return find_loss(reduced, most_closures, budget); }, reduced, question, budget);
}

Solution solve_by_chance(const Analysis& reduced, Question question, Budget& budget) {
    return solve_with([&] { return find_loss_by_chance(reduced, budget); }, reduced, question, budget);
}

Solution solve_by_worst_cases(const Network& original, Question question, Budget& budget) {
    const Analysis sliced(slice_dead_ends(unlock_in_place(slice(inline_triggers(original))), budget));
    return in_the_original(sliced, solve_worst_cases(sliced, Dominance(sliced.network), question, budget), question);
}

Solution solve_by_diagrams(const Network& original, Question question, Budget& budget) {
    const Analysis sliced(slice_dead_ends(unlock_in_place(slice(inline_triggers(original))), budget));
    return in_the_original(sliced, solve_symbolically(sliced.network, question, budget), question);
}

Solution solve(const Network& original, const Analysis& reduced, Question question, Budget& budget) {
    struct Attempt {
        Engine engine;
        int percent; ///< of the budget that is left
        std::function<Solution(Budget&)> answer;
    };
    const auto by_worst_cases_if_large = [&](Budget& share) {
        return suits_worst_cases(original) ? solve_by_worst_cases(original, question, share) : Solution{};
    };
    const auto by_worst_cases = [&](Budget& share) {
        return Dominance(original).has_refills ? solve_by_worst_cases(original, question, share) : Solution{};
    };
    const auto by_worst_cases_if_monotone = [&](Budget& share) {
        return is_monotone(reduced.traits) ? solve_by_worst_cases(original, question, share) : Solution{};
    };
    const auto by_chance = [&](Budget& share) { return solve_by_chance(reduced, question, share); };
    const auto by_closures = [&](Budget& share) {
        return solve_by_closures(reduced, question, closures_at_first, share);
    };
    const auto by_diagrams = [&](Budget& share) { return solve_by_diagrams(original, question, share); };
    const auto by_states = [&](Budget& share) { return solve_by_states(original, question, share); };
    // Each engine has a short try before any has a long one. Closures know no shortcut for a move of the kind `other`,
    // so where there is one they soon give way.
    const bool suits_closures = std::ranges::count(reduced.traits.moves, MoveKind::other, &MoveTraits::kind) == 0;
    const std::array<Attempt, 12> attempts{{
        {Engine::worst_cases, 10, by_worst_cases_if_large},
        {Engine::closures, suits_closures ? 25 : 3, by_closures},
        {Engine::diagrams, 1, by_diagrams},
        {Engine::worst_cases, 5, by_worst_cases_if_monotone},
        {Engine::closures, 2, by_chance},
        {Engine::diagrams, suits_closures ? 4 : 15, by_diagrams},
        {Engine::closures, 12, [&](Budget& share) { return suits_closures ? Solution{} : by_closures(share); }},
        {Engine::states, 6, by_states},
        {Engine::worst_cases, 45, by_worst_cases},
        {Engine::diagrams, suits_closures ? 45 : 60, by_diagrams},
        {Engine::closures, 87,
         [&](Budget& share) { return solve_by_closures(reduced, question, share.states_left(), share); }},
        {Engine::states, 100, by_states},
    }};
    for (const Attempt& attempt : attempts) {
        Solution solution;
        const std::int64_t left = budget.states_left();
        budget.try_within(left / 100 * attempt.percent + left % 100,
                          [&](Budget& share) { solution = attempt.answer(share); });
        const bool is_wrong =
            solution.verdict == Verdict::softlock && is_refuted(original, solution.loss, attempt.engine);
        assert(!is_wrong);
        if (solution.verdict != Verdict::undecided && !is_wrong) {
            return solution;
        }
    }
    return {};
}

} // namespace lintel::prove
