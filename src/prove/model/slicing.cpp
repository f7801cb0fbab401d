#include "prove/model/slicing.hpp"

#include "prove/model/usage.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// Replaces each test that passes in every state, or in none, and disables each effect whose `once` is set for good.
void propagate_constants(Network& network, const Usages& usages, const Flags<Variable>& is_observed) {
    const auto decide = [&](Test test) -> std::optional<bool> {
        const Usage& usage = usages[test.variable];
        const int start = network.start.values[test.variable];
        const int lowest = usage.may_fall ? 0 : start;
        const int highest = usage.may_rise ? usage.ceiling : start;
        const bool always = test.holds(lowest) && test.holds(highest);
        const bool never = test.least > highest || test.most < lowest;
        return is_observed[test.variable] == 0 && (always || never) ? std::optional(always) : std::nullopt;
    };
    for_each_condition(network, [&](Condition& condition) {
        bool has_constant = false;
        condition.for_each_test([&](Test test) { has_constant |= decide(test).has_value(); });
        if (has_constant) {
            condition = condition.with_tests([&](Test test) {
                const std::optional<bool> passes = decide(test);
                return !passes ? Condition(test) : *passes ? Condition{} : Condition::never();
            });
        }
    });
    const auto disable_if_spent = [&](auto& effect) {
        if (effect.once && network.start.values[effect.once] > 0 && !usages[effect.once].may_be_cleared) {
            effect.needs = Condition::never();
        }
    };
    std::ranges::for_each(network.moves, disable_if_spent);
    std::ranges::for_each(network.triggers, disable_if_spent);
}

/// Disables the moves from each node to which no moves lead.
void drop_unreachable(Network& network) {
    Flags<Node> is_found(network.nodes.size());
    std::vector<NodeId> pending{network.start.at, network.dead};
    for (const Trigger& trigger : network.triggers) {
        std::ranges::transform(trigger.leads_to, std::back_inserter(pending), node_of);
    }
    while (!pending.empty()) {
        const NodeId node = pending.back();
        pending.pop_back();
        if (std::exchange(is_found[node], 1) != 0) {
            continue;
        }
        for (const MoveId id : network.nodes[node].moves) {
            if (!network.moves[id].needs.is_never()) {
                pending.push_back(network.moves[id].to);
            }
        }
    }
    for (Move& move : network.moves) {
        if (is_found[move.from] == 0) {
            move.needs = Condition::never();
        }
    }
}

/// All the values from a variable's highest threshold up pass the same tests. So if it can never come down from
/// there, it may as well stop there. Most become flags. A top that is never reached is taken off.
void narrow_ranges(Network& network, const Usages& usages) {
    Pool<Variable, int> thresholds(network.variable_count(), 1);
    for_each_condition(network, [&](const Condition& condition) {
        condition.for_each_test([&](Test test) {
            int& threshold = thresholds[test.variable];
            threshold = std::max(threshold, test.is_lower_bound() ? test.least : test.most + 1);
        });
    });
    const auto is_capped = [&](VariableId id) {
        return !usages[id].may_be_cleared && (thresholds[id] == 1 || !usages[id].is_assigned);
    };
    for (const VariableId id : thresholds.ids()) {
        int& start = network.start.values[id];
        start = is_capped(id) ? std::min(start, thresholds[id]) : start;
    }
    for_each_effect(network, [&](Changes& changes, VariableId once) {
        for (Change& change : changes) {
            if (is_capped(change.variable) && change.amount > 0) {
                const int top = std::min(change.most, thresholds[change.variable]);
                change = top == 1 ? Change::set(change.variable) : Change::add(change.variable, change.amount, top);
            } else if (change.kind == Change::Kind::add && !usages[change.variable].may_overflow) {
                change.most = rules::unbounded;
            }
        }
        // Setting it a second time matters only to a listener, or after something has changed it again.
        if (once && thresholds[once] == 1 && is_capped(once) && network.listeners[once].empty()) {
            std::erase(changes, Change::set(once));
        }
    });
}

/// Finds the effects and the variables on which a way or a win depends.
class ConeOfInfluence {
public:
    ConeOfInfluence(const Network& network, std::span<const VariableId> observed)
        : network_(network), first_trigger_(network.moves.size()), is_read_(network.variable_count()),
          first_write_(network.variable_count(), -1), is_kept_(network.moves.size() + network.triggers.size()) {
        std::ranges::for_each(observed, [&](VariableId variable) { read(variable); });
        read(network.wins_when);
        for (const Node& node : network.nodes) {
            read(node.wins);
            read(node.is_safe);
        }
        int number = 0;
        for (const Move& move : network.moves) {
            add(number++, move, !move.stays() || !move.fires.empty());
        }
        for (const Trigger& trigger : network.triggers) {
            add(number++, trigger, !trigger.leads_to.empty());
        }
        while (!pending_.empty()) {
            const VariableId variable = pending_.back();
            pending_.pop_back();
            for (int write = first_write_[variable]; write >= 0; write = writes_[write].next) {
                keep(writes_[write].effect);
            }
        }
    }

    bool has(VariableId variable) const { return is_read_[variable] != 0; }
    bool has(MoveId move) const { return is_kept_[move.index] != 0; }
    bool has(TriggerId trigger) const { return is_kept_[first_trigger_ + trigger.index] != 0; }

private:
    /// A link in the list of the effects that write one variable. The moves are numbered first, then the triggers.
    struct Write {
        int effect = 0;
        int next = -1;
    };

    template <typename Effect>
    void add(int number, const Effect& effect, bool moves_the_party) {
        const auto note_write = [&](VariableId variable) {
            if (variable) {
                writes_.push_back({number, std::exchange(first_write_[variable], static_cast<int>(writes_.size()))});
            }
        };
        if (!effect.needs.is_never()) {
            note_write(effect.once);
            std::ranges::for_each(effect.changes, note_write, &Change::variable);
            if (moves_the_party) {
                keep(number);
            }
        }
    }

    void keep(int number) {
        if (std::exchange(is_kept_[number], 1) != 0) {
            return;
        }
        if (number < first_trigger_) {
            read(network_.moves[{number}].needs);
            read(network_.moves[{number}].once);
        } else {
            const Trigger& trigger = network_.triggers[{number - first_trigger_}];
            read(trigger.needs);
            read(trigger.once);
            read(trigger.on_setting);
        }
    }

    void read(VariableId variable) {
        if (variable && std::exchange(is_read_[variable], 1) == 0) {
            pending_.push_back(variable);
        }
    }

    void read(const Condition& condition) {
        condition.for_each_test([&](Test test) { read(test.variable); });
    }

    const Network& network_; ///< read only while the cone is being found
    int first_trigger_;
    Flags<Variable> is_read_;
    Pool<Variable, int> first_write_;
    std::vector<Write> writes_;
    std::vector<std::uint8_t> is_kept_;
    std::vector<VariableId> pending_;
};

/// A fall whose changes set off no trigger can be judged beforehand. So it is two plain moves: a safe one and a deadly
/// one.
void add_without_fall(Network& network, Move move) {
    if (move.falls && !move.once && !is_heard(network, move.changes)) {
        const Condition is_safe = rules::weakest_precondition(move.changes, network.nodes[move.to].is_safe);
        move.falls = false;
        Move deadly = move;
        deadly.to = network.dead;
        deadly.needs &= !is_safe;
        deadly.fires.clear();
        move.needs &= is_safe;
        add_without_fall(network, std::move(deadly));
    }
    if (!move.needs.is_never() && !(move.stays() && move.only_travels())) {
        network.add_move(std::move(move));
    }
}

} // namespace

Network slice(Network network, std::span<const VariableId> observed) {
    Flags<Variable> is_observed(network.variable_count());
    std::ranges::for_each(observed, [&](VariableId variable) { is_observed[variable] = 1; });
    const Usages usages = find_usages(network);
    propagate_constants(network, usages, is_observed);
    drop_unreachable(network);
    narrow_ranges(network, usages);

    const ConeOfInfluence cone(network, observed);
    const auto is_dropped = [&](TriggerId trigger) { return !cone.has(trigger); };
    for_each_effect(network, [&](Changes& changes, VariableId /*once*/) {
        std::erase_if(changes, [&](const Change& change) { return !cone.has(change.variable); });
    });
    for (const TriggerId id : network.triggers.ids()) {
        network.triggers[id] = cone.has(id) ? std::move(network.triggers[id]) : Trigger{};
    }
    for (std::vector<TriggerId>& listeners : network.listeners) {
        std::erase_if(listeners, is_dropped);
    }
    for (Node& node : network.nodes) {
        node.moves.clear();
    }
    Pool<Move> moves = std::exchange(network.moves, {});
    network.moves.reserve(moves.size());
    for (const MoveId id : moves.ids()) {
        if (cone.has(id)) {
            std::erase_if(moves[id].fires, is_dropped);
            add_without_fall(network, std::move(moves[id]));
        }
    }
    return network;
}

namespace {

/// Disables the moves into and out of each such dead end. False if there is none.
bool close_dead_ends(Network& network) {
    const Usages usages = find_usages(network);
    const Entrances entrances(network, usages);
    std::vector<MoveId> closed;
    for (const NodeId node : network.nodes.ids()) {
        const std::vector<MoveId>& exits = network.nodes[node].moves;
        if (exits.empty() || node == network.start.at || entrances.is_landing(node) ||
            !network.nodes[node].wins.is_never()) {
            continue;
        }
        const NodeId neighbour = network.moves[exits.front()].to;
        const auto only_returns = [&](MoveId id) {
            return network.moves[id].only_travels() && network.moves[id].to == neighbour;
        };
        const auto has_way_back = [&](MoveId id) {
            const Move& entry = network.moves[id];
            return entry.only_travels() && entry.from == neighbour &&
                   entrances.has_way_back(entry, [&](MoveId exit) { return network.moves[exit].is_careful; });
        };
        if (std::ranges::all_of(exits, only_returns) && std::ranges::all_of(entrances.of(node), has_way_back)) {
            closed.insert(closed.end(), exits.begin(), exits.end());
            closed.insert(closed.end(), entrances.of(node).begin(), entrances.of(node).end());
        }
    }
    for (const MoveId id : closed) {
        network.moves[id].needs = Condition::never();
    }
    return !closed.empty();
}

} // namespace

Network slice_dead_ends(const Network& network, Budget& budget, std::span<const VariableId> observed) {
    // Each round takes off one layer of dead ends. What is left after these is only searched more slowly.
    constexpr int most_rounds = 24;
    Network sliced = slice(network, observed);
    for (int round = 0; round < most_rounds && close_dead_ends(sliced); ++round) {
        budget.count_work(sliced.size());
        sliced = slice(std::move(sliced), observed);
    }
    return sliced;
}

} // namespace lintel::prove
