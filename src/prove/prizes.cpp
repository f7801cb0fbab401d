#include "prove/prizes.hpp"

#include "prove/solve.hpp"

#include <algorithm>
#include <cassert>
#include <ranges>

namespace lintel::prove {
namespace {

/// What must hold before a move, so that it wins the real game while `is_had` still fails.
Condition wins_without(const Network& network, const Move& move, const Condition& is_had) {
    const auto wins_on = [&](NodeId node, bool is_landing) {
        const Condition wins = network.nodes[node].wins | network.wins_when;
        return wins.is_never() ? wins : wins & !is_had & (is_landing ? network.nodes[node].is_safe : Condition{});
    };
    const auto after = [](const auto& effect, const Condition& condition) {
        const Condition before_changes = rules::weakest_precondition(effect.changes, condition);
        return effect.once ? rules::weakest_precondition(Changes{Change::set(effect.once)}, before_changes)
                           : before_changes;
    };
    // For each trigger, last first: the condition if none has yet carried the party off, and if one has.
    const auto carrier =
        std::ranges::find_if(move.fires, [&](TriggerId id) { return !network.triggers[id].leads_to.empty(); });
    Condition staying = wins_on(move.to, move.falls);
    Condition carried = Condition::never();
    if (carrier != move.fires.end()) {
        const std::vector<Place>& places = network.triggers[*carrier].leads_to;
        carried = wins_on(node_of(places[std::min<std::size_t>(move.outcome, places.size() - 1)]), true);
    }
    for (const TriggerId id : move.fires | std::views::reverse) {
        const Trigger& trigger = network.triggers[id];
        const Condition fires = trigger.needs & (trigger.once ? Condition::is_unset(trigger.once) : Condition{});
        const auto either = [&](const Condition& if_fired, const Condition& if_not) {
            const Condition fired = after(trigger, if_fired);
            return fired == if_not ? fired : (fires & fired) | (if_not & !fires);
        };
        staying = either(trigger.leads_to.empty() ? staying : carried, staying);
        carried = either(carried, carried);
    }
    return after(move, staying);
}

/// The game that getting all the prizes wins. Its moves have the same numbers as the model's.
Network game_for(const Model& model, std::span<const rules::Prize* const> prizes) {
    Condition is_had;
    for (const rules::Prize* prize : prizes) {
        is_had &= Condition::is_set(prize->had);
    }
    Network game = model.network;
    // A sheet's triggers wait for steps, never for changes, and a square has at most one teleporter.
    assert(std::ranges::all_of(game.listeners, &std::vector<TriggerId>::empty));
    const bool is_over = game.is_won(game.start.at, game.start.values);
    for (Move& move : game.moves) {
        move.needs &= is_over ? Condition::never() : !wins_without(model.network, move, is_had);
    }
    for (Node& node : game.nodes) {
        node.wins = Condition::never();
    }
    game.wins_when = std::move(is_had);
    return game;
}

/// One proof clears all the prizes at once if they can always all be got. Only if not are they split.
class PrizeSearch {
public:
    PrizeSearch(const Model& model, int most, Budget& budget) : model_(model), most_(most), budget_(budget) {}

    std::vector<LostPrize> run(std::span<const rules::Prize* const> prizes) && {
        judge(prizes);
        return std::move(lost_);
    }

private:
    void judge(std::span<const rules::Prize* const> prizes) {
        if (prizes.empty() || has_given_up_) {
            return;
        }
        const bool is_single = prizes.size() == 1;
        Solution solution;
        const std::int64_t share = is_single ? budget_.states_left() : budget_.states_left() / 2;
        if (most_ > 0) {
            budget_.try_within(share, [&](Budget& budget) {
                budget.count_work(std::int64_t{100} * model_.network.size());
                const Network game = game_for(model_, prizes);
                solution = solve(game, Analysis(reduce(game, {})), {.wants_short_win = false}, budget);
            });
        }
        if (solution.verdict == Verdict::proven) {
            return;
        }
        if (is_single) {
            has_given_up_ = solution.verdict == Verdict::undecided;
            most_ -= solution.verdict == Verdict::softlock ? 1 : 0;
            lost_.push_back({prizes.front(), solution.verdict, std::move(solution.loss)});
            return;
        }
        judge(prizes.first(prizes.size() / 2));
        judge(prizes.subspan(prizes.size() / 2));
    }

    const Model& model_;
    int most_;
    Budget& budget_;
    std::vector<LostPrize> lost_;
    bool has_given_up_ = false;
};

} // namespace

std::vector<LostPrize> find_lost(const Model& model, std::span<const rules::Prize* const> prizes, int most,
                                 Budget& budget) {
    return PrizeSearch(model, most, budget).run(prizes);
}

} // namespace lintel::prove
