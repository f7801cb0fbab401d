#include "prove/analysis.hpp"

#include "prove/explorer.hpp"
#include "prove/reversible.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

constexpr std::int64_t states_for_analysis = 200'000;

/// Winning ends play, so what makes a goal live also shuts the way through it.
Flags<Variable> find_those_that_end_play(const Network& network, const Traits& traits) {
    Flags<Variable> found(network.variable_count());
    const auto note = [&](Test test) { found[test.variable] = 1; };
    for_each_test(network.wins_when, note);
    Pool<Node, NodeId> first_neighbour(network.nodes.size());
    Flags<Node> is_thoroughfare(network.nodes.size());
    const auto meet = [&](NodeId node, NodeId other) {
        is_thoroughfare[node] |= other == node || (first_neighbour[node] && first_neighbour[node] != other) ? 1 : 0;
        first_neighbour[node] = other;
    };
    for (const MoveId id : network.moves.ids()) {
        const Move& move = network.moves[id];
        const bool only_travels = traits.moves[id].kind == MoveKind::travel;
        meet(move.from, only_travels ? move.to : move.from);
        meet(move.to, only_travels ? move.from : move.to);
        std::ranges::for_each(traits.moves[id].may_land, [&](NodeId landing) { meet(landing, landing); });
    }
    meet(network.start.at, network.start.at);
    for (const NodeId goal : traits.conditional_goals) {
        if (is_thoroughfare[goal] != 0) {
            for_each_test(network.nodes[goal].wins, note);
        }
    }
    return found;
}

/// The nodes that moves lead to from `origins`, whatever the moves need, but never by `avoided`.
Flags<Node> find_downstream(const Network& network, const Traits& traits, std::vector<NodeId> origins, MoveId avoided) {
    Flags<Node> found(network.nodes.size());
    while (!origins.empty()) {
        const NodeId node = origins.back();
        origins.pop_back();
        if (std::exchange(found[node], 1) != 0) {
            continue;
        }
        for (const MoveId move : network.nodes[node].moves) {
            if (move != avoided) {
                origins.push_back(network.moves[move].to);
                origins.insert(origins.end(), traits.moves[move].may_land.begin(), traits.moves[move].may_land.end());
            }
        }
    }
    return found;
}

/// Marks what the party could have gained before the cut, may need after it, and is not sure to be able to get then.
void mark_stakes_of(const Analysis& analysis, MoveId cut, Explorer& wary, Flags<Variable>& at_stake) {
    const Network& network = analysis.network;
    const Traits& traits = analysis.traits;
    const Move& move = network.moves[cut];
    std::vector<NodeId> landings = traits.moves[cut].may_land;
    landings.push_back(move.to);
    const Flags<Node> after = find_downstream(network, traits, landings, {});
    const bool recurs = after[move.from] != 0;
    const Flags<Node> before = find_downstream(network, traits, {network.start.at}, recurs ? MoveId{} : cut);

    Flags<Variable> is_live(network.variable_count());
    const auto note = [&](Test test) { is_live[test.variable] = 1; };
    for (const NodeId node : network.nodes.ids()) {
        if (after[node] != 0) {
            for_each_test(network.nodes[node].wins, note);
            for (const MoveId later : network.nodes[node].moves) {
                for_each_test(network, network.moves[later], note);
            }
        }
    }

    const Explorer::Mark blank = wary.mark();
    wary.suppose(analysis.landmarks.after(cut), landings.size() == 1 ? move.to : NodeId{});
    for (const MoveId id : network.moves.ids()) {
        if (traits.moves[id].kind != MoveKind::gain || before[network.moves[id].from] == 0) {
            continue;
        }
        for (const VariableId variable : traits.moves[id].may_raise) {
            const VariableTraits& raised = traits.variables[variable];
            const bool matters = is_live[variable] != 0 || (raised.gives && is_live[raised.gives] != 0);
            // A count is judged by the `once` of each thing that adds to it.
            at_stake[variable] |= matters && !raised.may_fall && wary.values()[variable] == 0 ? 1 : 0;
        }
    }
    wary.roll_back(blank);
}

} // namespace

Analysis::Analysis(const Network& subject)
    : network(subject), traits(subject), landmarks(subject, traits),
      reversible(reversible_without(Flags<Variable>(subject.variable_count()))),
      is_harmless_dash_(subject.moves.size()) {
    find_harmless_dashes();
}

bool Analysis::is_cut(MoveId move) const {
    const MoveKind kind = traits.moves[move].kind;
    return reversible[move] == 0 && is_harmless_dash_[move] == 0 && kind != MoveKind::idle && kind != MoveKind::spend;
}

std::vector<MoveId> Analysis::cuts() const {
    std::vector<MoveId> found;
    for (const MoveId id : network.moves.ids()) {
        if (is_cut(id)) {
            found.push_back(id);
        }
    }
    return found;
}

Flags<Move> Analysis::reversible_without(const Flags<Variable>& at_stake) const {
    Flags<Move> usable(network.moves.size());
    for (const MoveId id : network.moves.ids()) {
        const MoveTraits& move = traits.moves[id];
        const bool is_harmless = move.kind == MoveKind::travel || move.kind == MoveKind::gain;
        const bool has_stake =
            std::ranges::any_of(move.may_raise, [&](VariableId each) { return at_stake[each] != 0; });
        usable[id] = is_harmless && !has_stake && network.moves[id].careful ? 1 : 0;
    }
    return find_reversible(network, traits, landmarks, usable);
}

/// Beating a timer cuts nothing off if the careful party is sure to get to the same node, and back.
void Analysis::find_harmless_dashes() {
    if (std::ranges::all_of(network.moves, &Move::careful)) {
        return;
    }
    Budget budget(states_for_analysis);
    Explorer wary(network, traits, reversible, budget, Explorer::Outlook::wary);
    try {
        for (const MoveId id : network.moves.ids()) {
            const Move& move = network.moves[id];
            if (!move.careful && traits.moves[id].kind == MoveKind::travel) {
                const std::vector<VariableId> known = landmarks.after(id);
                is_harmless_dash_[id] =
                    wary.leads(known, move.from, move.to) && wary.leads(known, move.to, move.from) ? 1 : 0;
            }
        }
    } catch (const OutOfBudget&) {
        return; // the rest stay cuts
    }
}

Flags<Move> Analysis::free_for_losing() const {
    Flags<Variable> at_stake = find_those_that_end_play(network, traits);
    Budget budget(states_for_analysis);
    Explorer wary(network, traits, reversible, budget, Explorer::Outlook::wary);
    try {
        for (const MoveId cut : cuts()) {
            budget.count_work(std::int64_t{3} * network.size());
            mark_stakes_of(*this, cut, wary, at_stake);
        }
    } catch (const OutOfBudget&) {
        std::ranges::fill(at_stake, 1);
    }
    return reversible_without(at_stake);
}

Flags<Move> Analysis::free_for_touring() const {
    const Flags<Variable> at_stake = find_those_that_end_play(network, traits);
    return std::ranges::find(at_stake, 1) == at_stake.end() ? reversible : reversible_without(at_stake);
}

} // namespace lintel::prove
