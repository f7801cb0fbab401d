#include "prove/solve.hpp"

#include "prove/loss_search.hpp"
#include "prove/plain_search.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// Every play that is shown has been made move by move. If one could not be, nothing is claimed.
Verdict judge(const Analysis& analysis, const Options& options, Budget& budget, Solution& solution) {
    const auto win = WinFinder(analysis, budget).find_win(analysis.network.start);
    if (!win) {
        return Verdict::unfinishable;
    }
    if (options.detail != Detail::verdict) {
        solution.win = walk_to_win(analysis, *win);
        if (!solution.win) {
            return Verdict::undecided;
        }
    }
    if (options.only_winning) {
        return Verdict::proven;
    }
    Loss loss = find_loss(analysis, budget);
    if (loss.is_ruled_out) {
        return Verdict::proven;
    }
    solution.loss = std::move(loss.walk);
    return solution.loss ? Verdict::softlock : Verdict::undecided;
}

} // namespace

Solution solve(const Analysis& analysis, const Options& options) {
    Solution solution;
    Budget budget(options.budget);
    try {
        solution.verdict = judge(analysis, options, budget, solution);
        if (solution.verdict == Verdict::undecided) {
            solution = solve_plainly(analysis.network, options, budget);
        }
    } catch (const OutOfBudget&) {
        solution = {};
    }
    solution.states = std::min(budget.states(), options.budget);
    return solution;
}

Standstill find_standstill(const Analysis& analysis, const State& from) {
    const Network& network = analysis.network;
    Budget budget(100'000);
    Explorer explorer(network, analysis.traits, analysis.reversible, budget);
    Flags<Move> was_chosen(network.moves.size());
    try {
        explorer.begin(from);
        const auto is_progress = [&](MoveId move) {
            const bool goes_on = !network.nodes[network.moves[move].to].moves.empty();
            return was_chosen[move] == 0 && goes_on;
        };
        for (bool has_moved = true; has_moved;) {
            const std::vector<MoveId> choices = explorer.open_choices(true);
            const auto next = std::ranges::find_if(choices, is_progress);
            has_moved = next != choices.end();
            if (has_moved) {
                was_chosen[*next] = 1;
                explorer.choose(*next);
            }
        }
    } catch (const OutOfBudget&) {
        return {.values = from.values, .reached = Flags<Node>(network.nodes.size())};
    }
    Flags<Node> was_reached(network.nodes.size());
    was_reached[from.at] = 1;
    for (const Deed& deed : explorer.deeds()) {
        was_reached[network.moves[deed.move].to] = 1;
    }
    Standstill standstill{.values = explorer.values(), .reached = was_reached};
    for (const MoveId id : network.moves.ids()) {
        const Move& move = network.moves[id];
        const bool is_undone =
            move.from == move.to ? move.once && explorer.values()[move.once] == 0 : was_reached[move.to] == 0;
        if (move.careful && was_reached[move.from] != 0 && is_undone && !network.allows(move, explorer.values())) {
            standstill.blocked.push_back(id);
        }
    }
    return standstill;
}

} // namespace lintel::prove
