#include "prove/fast/analysis.hpp"

#include "prove/fast/closure.hpp"
#include "prove/fast/reversible.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// What is not shown within this is taken to be irreversible, or at stake.
constexpr std::int64_t states_for_analysis = 200'000;

/// Winning ends play, so what makes a goal live also shuts the way through it.
Flags<Variable> find_those_that_end_play(const Network& network, const Traits& traits) {
    Flags<Variable> found(network.variable_count());
    const auto note = [&](Test test) { found[test.variable] = 1; };
    network.wins_when.for_each_test(note);
    if (traits.conditional_goals.empty()) {
        return found;
    }
    Pool<Node, NodeId> first_neighbour(network.nodes.size());
    Flags<Node> is_thoroughfare(network.nodes.size());
    const auto meet = [&](NodeId node, NodeId other) {
        is_thoroughfare[node] |= other == node || (first_neighbour[node] && first_neighbour[node] != other) ? 1 : 0;
        first_neighbour[node] = other;
    };
    for (const MoveId id : network.moves.ids()) {
        const Move& move = network.moves[id];
        meet(move.from, move.only_travels() ? move.to : move.from);
        meet(move.to, move.only_travels() ? move.from : move.to);
        std::ranges::for_each(traits.moves[id].may_land, [&](NodeId landing) { meet(landing, landing); });
    }
    meet(network.start.at, network.start.at);
    for (const NodeId goal : traits.conditional_goals) {
        if (is_thoroughfare[goal] != 0) {
            network.nodes[goal].wins.for_each_test(note);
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

/// Marks what the party could have gained before the move, may need after it, and is not sure to be able to get then.
void mark_stakes_of(const Analysis& analysis, MoveId irreversible, Closure& sure, Flags<Variable>& at_stake) {
    const Network& network = analysis.network;
    const Traits& traits = analysis.traits;
    const Move& move = network.moves[irreversible];
    std::vector<NodeId> landings = traits.moves[irreversible].may_land;
    landings.push_back(move.to);
    const Flags<Node> after = find_downstream(network, traits, landings, {});
    const bool recurs = after[move.from] != 0;
    const Flags<Node> before = find_downstream(network, traits, {network.start.at}, recurs ? MoveId{} : irreversible);

    Flags<Variable> is_live(network.variable_count());
    const auto note = [&](Test test) { is_live[test.variable] = 1; };
    for (const NodeId node : network.nodes.ids()) {
        if (after[node] != 0) {
            network.nodes[node].wins.for_each_test(note);
            for (const MoveId later : network.nodes[node].moves) {
                network.moves[later].needs.for_each_test(note);
            }
        }
    }

    const Closure::Mark blank = sure.mark();
    sure.suppose(analysis.landmarks.after(irreversible), landings.size() == 1 ? move.to : NodeId{});
    for (const MoveId id : network.moves.ids()) {
        if (traits.moves[id].kind != MoveKind::gain || before[network.moves[id].from] == 0) {
            continue;
        }
        for (const VariableId variable : traits.moves[id].may_raise) {
            // A count is judged by the `once` of each thing that adds to it.
            const VariableTraits& raised = traits.variables[variable];
            const bool matters = is_live[variable] != 0 || (raised.gives && is_live[raised.gives] != 0);
            at_stake[variable] |= matters && raised.is_lasting() && !sure.is_set(variable) ? 1 : 0;
        }
    }
    sure.roll_back(blank);
}

} // namespace

Analysis::Analysis(Network subject)
    : network(std::move(subject)), traits(network), landmarks(network, traits),
      reversible(reversible_without(Flags<Variable>(network.variable_count()))),
      is_harmless_dash_(network.moves.size()) {
    find_harmless_dashes();
}

bool Analysis::is_irreversible(MoveId move) const {
    return reversible[move] == 0 && is_harmless_dash_[move] == 0 && traits.moves[move].kind != MoveKind::spend;
}

std::vector<MoveId> Analysis::irreversible_moves() const {
    std::vector<MoveId> found;
    for (const MoveId id : network.moves.ids()) {
        if (is_irreversible(id)) {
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
        usable[id] = is_harmless && !has_stake && network.moves[id].is_careful ? 1 : 0;
    }
    return find_reversible(network, traits, landmarks, usable);
}

/// Beating a timer changes nothing if the careful party is sure to get to the same node, and back.
void Analysis::find_harmless_dashes() {
    if (std::ranges::all_of(network.moves, &Move::is_careful)) {
        return;
    }
    Budget(states_for_analysis).try_within(states_for_analysis, [&](Budget& budget) {
        Closure sure(network, traits, reversible, budget, Closure::Mode::sure);
        for (const MoveId id : network.moves.ids()) {
            if (const Move& move = network.moves[id]; !move.is_careful && move.only_travels()) {
                const Landmarks::Known known = landmarks.after(id);
                is_harmless_dash_[id] =
                    sure.leads(known, move.from, move.to) && sure.leads(known, move.to, move.from) ? 1 : 0;
            }
        }
    });
}

const Flags<Move>& Analysis::free_for_losing() const {
    if (!free_for_losing_) {
        Flags<Variable> at_stake = find_those_that_end_play(network, traits);
        const bool is_shown = Budget(states_for_analysis).try_within(states_for_analysis, [&](Budget& budget) {
            Closure sure(network, traits, reversible, budget, Closure::Mode::sure);
            for (const MoveId move : irreversible_moves()) {
                budget.count_work(std::int64_t{3} * network.size());
                mark_stakes_of(*this, move, sure, at_stake);
            }
        });
        free_for_losing_ = reversible_without(is_shown ? at_stake : Flags<Variable>(network.variable_count(), 1));
    }
    return *free_for_losing_;
}

Flags<Move> Analysis::free_for_reaching() const {
    const Flags<Variable> at_stake = find_those_that_end_play(network, traits);
    return std::ranges::find(at_stake, 1) == at_stake.end() ? reversible : reversible_without(at_stake);
}

} // namespace lintel::prove
