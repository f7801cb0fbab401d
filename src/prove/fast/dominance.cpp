#include "prove/fast/dominance.hpp"

namespace lintel::prove {
namespace {

/// Those that some move can raise again and again.
Flags<Variable> find_refilled(const Network& network) {
    Flags<Variable> is_refilled(network.variable_count());
    for_each_effect(network, [&](const Changes& changes, VariableId once) {
        for (const Change& change : changes) {
            is_refilled[change.variable] |= !once && change.amount > 0 ? 1 : 0;
        }
    });
    return is_refilled;
}

Flags<Variable> find_ordered(const Network& network, const Usages& usages) {
    Flags<Variable> is_ordered = find_refilled(network);
    for (const VariableId id : is_ordered.ids()) {
        // What is spent and never refilled, such as small keys, has to be counted exactly.
        is_ordered[id] = (is_ordered[id] != 0 || !usages[id].may_fall) && network.listeners[id].empty() ? 1 : 0;
    }
    const auto rule_out = [&](Test test) { is_ordered[test.variable] = 0; };
    for_each_condition(network, [&](const Condition& condition) {
        condition.for_each_test([&](Test test) { is_ordered[test.variable] &= test.is_lower_bound() ? 1 : 0; });
    });
    for_each_effect(network, [&](const Changes& changes, VariableId once) {
        for (const Change& change : changes) {
            is_ordered[change.variable] &= change.kind != Change::Kind::cycle ? 1 : 0;
        }
        if (once && usages[once].may_fall) {
            is_ordered[once] = 0;
        }
    });
    for (const Node& node : network.nodes) {
        node.is_safe.for_each_test(rule_out);
    }
    for (const Trigger& trigger : network.triggers) {
        (trigger.once ? Condition::is_set(trigger.once) : Condition{}).for_each_test(rule_out);
        trigger.needs.for_each_test(rule_out);
    }
    const auto is_of_ordered = [&](const Change& change) { return is_ordered[change.variable] != 0; };
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (const Move& move : network.moves) {
            if (move.once &&
                !(move.stays() && move.fires.empty() && std::ranges::all_of(move.changes, is_of_ordered))) {
                has_changed |= std::exchange(is_ordered[move.once], 0) != 0;
            }
        }
    }
    return is_ordered;
}

/// Whether each flag that the move sets is set whenever its `once` is.
bool only_sets_what_is_implied(const Network& network, const Usages& usages, const Move& move,
                               std::span<const Changes* const> setters) {
    return std::ranges::all_of(move.changes, [&](const Change& change) {
        const auto has_it = [&](const Changes* other) { return std::ranges::count(*other, change) > 0; };
        return (change.kind == Change::Kind::add && change.amount < 0) || change == Change::set(move.once) ||
               (change == Change::set(change.variable) && !usages[change.variable].may_fall &&
                network.start.values[move.once] == 0 && std::ranges::all_of(setters, has_it));
    });
}

} // namespace

Order::Order(Flags<Variable> is_ordered) : is_ordered_(std::move(is_ordered)) {
    for (const VariableId id : is_ordered_.ids()) {
        if (!has(id)) {
            unordered_.push_back(id);
        }
    }
}

Order::Key Order::key_of(const State& state) const {
    Key key{state.at.index};
    for (const VariableId id : unordered_) {
        key.push_back(state.values[id]);
    }
    return key;
}

bool Order::is_at_least(const Values& more, const Values& less) {
    return std::equal(more.begin(), more.end(), less.begin(), std::greater_equal{});
}

Dominance::Dominance(const Network& network)
    : usages(find_usages(network)), is_dependable(network.moves.size()), order(find_ordered(network, usages)) {
    Pool<Variable, std::vector<const Changes*>> setters(network.variable_count());
    for_each_effect(network, [&](const Changes& changes, VariableId once) {
        if (once) {
            setters[once].push_back(&changes);
        }
        for (const Change& change : changes) {
            setters[change.variable].push_back(&changes);
            has_refills |= order.has(change.variable) && change.kind == Change::Kind::add && change.amount < 0;
        }
    });
    for (const MoveId id : network.moves.ids()) {
        const Move& move = network.moves[id];
        const bool may_be_missed = move.once && order.has(move.once);
        is_dependable[id] =
            !may_be_missed || only_sets_what_is_implied(network, usages, move, setters[move.once]) ? 1 : 0;
    }
}

} // namespace lintel::prove
