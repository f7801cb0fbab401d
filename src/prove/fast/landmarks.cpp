#include "prove/fast/landmarks.hpp"

#include <deque>

namespace lintel::prove {

std::vector<VariableId> Landmarks::Known::list() const {
    std::vector<VariableId> variables;
    for (const int number : sets->members(set)) {
        variables.push_back({number});
    }
    return variables;
}

/// `add(set, move, variable)` gives the set once the move is made or, if there is a variable, once it has set that.
template <typename Add>
void Landmarks::propagate(const Network& network, const Traits& traits, const Add& add) {
    of_node_ = Pool<Node, Found>(network.nodes.size());
    of_variable_ = Pool<Variable, Found>(network.variable_count());
    after_ = Pool<Move, SharedSets::Set>(network.moves.size());
    std::deque<MoveId> queue;
    Flags<Move> is_queued(network.moves.size());
    const auto update = [&](Found& found, SharedSets::Set set, const std::vector<MoveId>& dependents) {
        for (const MoveId move : narrow(found, set) ? std::span(dependents) : std::span<const MoveId>()) {
            if (std::exchange(is_queued[move], 1) == 0) {
                queue.push_back(move);
            }
        }
    };
    const auto arrive = [&](NodeId node, SharedSets::Set set) {
        update(of_node_[node], set, network.nodes[node].moves);
    };

    arrive(network.start.at, SharedSets::none);
    for (const VariableId variable : network.start.values.ids()) {
        of_variable_[variable] = network.start.values[variable] > 0 ? Found(SharedSets::none) : std::nullopt;
    }
    for (; !queue.empty(); queue.pop_front()) {
        const MoveId id = queue.front();
        const Move& move = network.moves[id];
        is_queued[id] = 0;
        const Found before = of_node_[move.from] ? with_those_of(move.needs, *of_node_[move.from]) : std::nullopt;
        if (!before) {
            continue;
        }
        const SharedSets::Set set = after_[id] = add(*before, id, VariableId{});
        arrive(move.to, set);
        for (const NodeId node : traits.moves[id].may_land) {
            arrive(node, set);
        }
        for (const VariableId variable : traits.moves[id].may_raise) {
            update(of_variable_[variable], add(set, id, variable), traits.variables[variable].readers);
        }
    }
}

Landmarks::Landmarks(const Network& network, const Traits& traits) : sets_(network.variable_count()) {
    const auto with = [&](SharedSets::Set set, VariableId variable) {
        return traits.variables[variable].is_lasting() ? sets_.with(set, variable.index) : set;
    };
    propagate(network, traits, [&](SharedSets::Set set, MoveId id, VariableId variable) {
        const MoveTraits& move = traits.moves[id];
        if (!variable && (move.kind == MoveKind::gain || move.kind == MoveKind::spend)) {
            std::ranges::for_each(move.may_raise, [&](VariableId raised) { set = with(set, raised); });
        }
        return variable ? with(set, variable) : set;
    });
    Found winning = with_those_of(network.wins_when, SharedSets::none);
    for (const NodeId node : network.nodes.ids()) {
        if (of_node_[node] && !network.nodes[node].wins.is_never()) {
            narrow(winning, with_those_of(network.nodes[node].wins, *of_node_[node]));
        }
    }
    of_winning_ = winning.value_or(SharedSets::none);
}

Landmarks::Landmarks(const Network& network, const Traits& traits, const Pool<Move, int>& marks, int count)
    : sets_(count) {
    propagate(network, traits, [&](SharedSets::Set set, MoveId move, VariableId /*variable*/) {
        return marks[move] >= 0 ? sets_.with(set, marks[move]) : set;
    });
}

Landmarks::Found Landmarks::with_those_of(const Condition& condition, SharedSets::Set set) {
    if (condition.kind() == Condition::Kind::test) {
        const Found needed = condition.test().least > 0 ? of_variable_[condition.test().variable] : SharedSets::none;
        return needed ? Found(sets_.unite(set, *needed)) : std::nullopt;
    }
    const bool needs_all = condition.kind() == Condition::Kind::all;
    Found found = needs_all ? Found(set) : std::nullopt;
    for (const Condition& term : condition.terms()) {
        if (!needs_all) {
            narrow(found, with_those_of(term, set));
        } else if (found) {
            found = with_those_of(term, *found);
        }
    }
    return found;
}

bool Landmarks::narrow(Found& found, Found other) {
    const Found shared = found && other ? Found(sets_.intersect(*found, *other)) : found ? found : other;
    return std::exchange(found, shared) != shared;
}

} // namespace lintel::prove
