#include "prove/fast/folding.hpp"

#include "prove/model/usage.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace lintel::prove {
namespace {

/// The most settings of the lasting switches together, and the most that the network may grow to.
constexpr int most_settings = 32;
constexpr int most_folded_size = 200'000;

std::vector<VariableId> find_switches(const Network& network, const Usages& usages,
                                      std::span<const VariableId> observed) {
    Flags<Variable> is_barred(network.variable_count());
    const auto bar = [&](Test test) { is_barred[test.variable] = 1; };
    const auto bar_writes = [&](const auto& effect) {
        std::ranges::for_each(effect.changes, [&](const Change& change) { is_barred[change.variable] = 1; });
        if (effect.once) {
            is_barred[effect.once] = 1;
        }
    };
    std::ranges::for_each(observed, [&](VariableId variable) { is_barred[variable] = 1; });
    network.wins_when.for_each_test(bar);
    for (const Trigger& trigger : network.triggers) {
        if (!trigger.leads_to.empty()) {
            return {}; // a landing names one node, and not a copy for each setting
        }
        trigger.needs.for_each_test(bar);
        bar_writes(trigger);
    }
    for (const Move& move : network.moves) {
        if (move.falls) {
            return {};
        }
        if (move.once) {
            bar_writes(move);
        }
    }
    std::vector<VariableId> switches;
    for (const VariableId id : usages.ids()) {
        if (usages[id].may_rise && usages[id].may_fall && is_barred[id] == 0 && network.listeners[id].empty()) {
            switches.push_back(id);
        }
    }
    return switches;
}

/// Whether some move out of all the nodes at which the variable may have changed gives it its first value again.
/// This only guides the choice of switches, so a wrong answer costs no more than time.
bool is_local(const Network& network, VariableId variable, std::span<const MoveId> writers) {
    constexpr std::size_t most_nodes = 400;
    const Change reset = Change::assign(variable, network.start.values[variable]);
    std::set<MoveId> resets;
    std::vector<NodeId> pending;
    for (const MoveId id : writers) {
        const Move& move = network.moves[id];
        if (*std::ranges::find(move.changes.rbegin(), move.changes.rend(), variable, &Change::variable) == reset) {
            resets.insert(id);
        } else {
            pending.push_back(move.to);
        }
    }
    std::set<NodeId> changed_at;
    while (!pending.empty() && !resets.empty() && changed_at.size() < most_nodes) {
        const NodeId node = pending.back();
        pending.pop_back();
        for (const MoveId id : changed_at.insert(node).second ? network.nodes[node].moves : std::vector<MoveId>{}) {
            if (!resets.contains(id)) {
                pending.push_back(network.moves[id].to);
            }
        }
    }
    return pending.empty() && std::ranges::any_of(resets, [&](MoveId id) {
               return changed_at.contains(network.moves[id].from) && !changed_at.contains(network.moves[id].to);
           });
}

std::vector<VariableId> those_local(const Network& network, std::vector<VariableId> switches) {
    Pool<Variable, std::vector<MoveId>> writers(network.variable_count());
    for (const MoveId id : network.moves.ids()) {
        for (const Change& change : network.moves[id].changes) {
            writers[change.variable].push_back(id);
        }
    }
    std::erase_if(switches, [&](VariableId id) { return !is_local(network, id, writers[id]); });
    return switches;
}

/// The first ones, for as long as their settings together are few.
std::vector<VariableId> first_few_of(const Network& network, const Usages& usages,
                                     std::span<const VariableId> switches) {
    std::vector<VariableId> few;
    const int most = std::min(most_settings, most_folded_size / network.size());
    for (std::int64_t settings = 1; const VariableId id : switches) {
        if (const std::int64_t with_this = settings * (std::int64_t{usages[id].ceiling} + 1); with_this <= most) {
            settings = with_this;
            few.push_back(id);
        }
    }
    return few;
}

class Folding {
public:
    Folding(const Network& network, std::span<const VariableId> switches)
        : network_(network), folded_(network.without_moves()), is_switch_(network.variable_count()) {
        folded_.nodes = {};
        std::ranges::for_each(switches, [&](VariableId id) { is_switch_[id] = 1; });
        // The first copies keep the numbers of their nodes, so an `origin` is still a node of the network.
        for (const NodeId node : network.nodes.ids()) {
            copy_of(node, {});
        }
    }

    /// Nothing, if it grows too large.
    std::optional<Network> run() && {
        for (std::vector<NodeId> pending{network_.start.at}; !pending.empty();) {
            const NodeId from = pending.back();
            pending.pop_back();
            if (std::exchange(copies_[from].is_expanded, true)) {
                continue;
            }
            if (folded_.size() > most_folded_size) {
                return std::nullopt;
            }
            const Copy copy = copies_[from];
            for (const MoveId id : network_.nodes[copy.node].moves) {
                if (Move move = copy_of(network_.moves[id], from, copy.setting); move.to) {
                    pending.push_back(move.to);
                    folded_.add_move(std::move(move));
                }
            }
        }
        return std::move(folded_);
    }

private:
    /// The switches that do not have their first values.
    using Setting = std::map<VariableId, int>;

    struct Copy {
        NodeId node;
        Setting setting;
        bool is_expanded = false;
    };

    int value_in(const Setting& setting, VariableId variable) const {
        const auto found = setting.find(variable);
        return found != setting.end() ? found->second : network_.start.values[variable];
    }

    Condition given(const Setting& setting, const Condition& condition) const {
        return condition.with_tests([&](Test test) {
            return is_switch_[test.variable] == 0                 ? Condition(test)
                   : test.holds(value_in(setting, test.variable)) ? Condition{}
                                                                  : Condition::never();
        });
    }

    NodeId copy_of(NodeId node, const Setting& setting) {
        NodeId& copy = numbers_[{node, setting}];
        if (!copy) {
            const Node& original = network_.nodes[node];
            copy = folded_.add_node({.wins = given(setting, original.wins), .origin = original.origin});
            copies_.add({node, setting});
        }
        return copy;
    }

    /// It leads nowhere if it can never be made, or does nothing.
    Move copy_of(const Move& original, NodeId from, const Setting& before) {
        Condition needs = given(before, original.needs);
        if (needs.is_never()) {
            return {};
        }
        Move move = original;
        move.needs = std::move(needs);
        move.changes = {};
        Setting setting = before;
        for (const Change& change : original.changes) {
            if (is_switch_[change.variable] == 0) {
                move.changes.push_back(change);
            } else if (const int value = change.applied_to(value_in(setting, change.variable));
                       value != network_.start.values[change.variable]) {
                setting[change.variable] = value;
            } else {
                setting.erase(change.variable);
            }
        }
        move.from = from;
        move.to = copy_of(move.to, setting);
        return move.stays() && move.only_travels() ? Move{} : move;
    }

    const Network& network_;
    Network folded_;
    Flags<Variable> is_switch_;
    std::map<std::pair<NodeId, Setting>, NodeId> numbers_;
    Pool<Node, Copy> copies_;
};

/// False if there are none, or too many settings of them.
bool fold(Network& network, std::span<const VariableId> switches) {
    std::optional<Network> folded = switches.empty() ? std::nullopt : Folding(network, switches).run();
    if (folded) {
        network = std::move(*folded);
    }
    return folded.has_value();
}

} // namespace

Network fold_switches(Network network, std::span<const VariableId> observed) {
    const Usages usages = find_usages(network);
    std::vector<VariableId> switches = find_switches(network, usages, observed);
    if (switches.empty()) {
        return network;
    }
    if (const std::vector<VariableId> local = those_local(network, switches); fold(network, local)) {
        std::erase_if(switches, [&](VariableId id) { return std::ranges::binary_search(local, id); });
    }
    fold(network, first_few_of(network, usages, switches));
    return network;
}

} // namespace lintel::prove
