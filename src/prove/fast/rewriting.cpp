#include "prove/fast/rewriting.hpp"

#include "prove/model/usage.hpp"

#include <algorithm>
#include <map>

namespace lintel::prove {
namespace {

class InPlaceUnlocking {
public:
    explicit InPlaceUnlocking(const Network& network)
        : network_(network), usages_(find_usages(network)), entrances_(network, usages_),
          sharers_(network.variable_count()) {
        for (const Move& move : network.moves) {
            if (move.once) {
                sharers_[move.once].push_back(&move);
            }
        }
    }

    /// The move in place, if the premises hold.
    std::optional<Move> rewrite(const Move& unlock) const {
        const auto joins_the_same = [&](const Move* other) {
            return std::minmax(other->from, other->to) == std::minmax(unlock.from, unlock.to);
        };
        if (!unlock.once || unlock.from == unlock.to || unlock.falls || usages_[unlock.once].may_fall ||
            !network_.nodes[unlock.from].wins.is_never() || !network_.nodes[unlock.to].wins.is_never() ||
            !std::ranges::all_of(sharers_[unlock.once], joins_the_same) || !fires_only_at_first(unlock.from) ||
            !fires_only_at_first(unlock.to) || !landings_of(network_, unlock).empty()) {
            return std::nullopt;
        }
        Move in_place = unlock;
        in_place.to = unlock.from;
        in_place.way_back = passage(unlock, unlock.to, unlock.from);
        in_place.way_on = passage(unlock, unlock.from, unlock.to);
        return in_place.way_back && in_place.way_on ? std::optional(std::move(in_place)) : std::nullopt;
    }

private:
    /// Whether a party that has been to the node sets nothing off by coming again.
    bool fires_only_at_first(NodeId node) const {
        const std::span<const MoveId> entries = entrances_.of(node);
        const std::vector<TriggerId> none;
        const auto& fires = node == network_.start.at || entries.empty() ? none : network_.moves[entries[0]].fires;
        const auto fires_once = [&](TriggerId id) {
            const Trigger& trigger = network_.triggers[id];
            return trigger.once && !usages_[trigger.once].may_fall && trigger.needs.is_always() &&
                   trigger.leads_to.empty();
        };
        return !entrances_.is_landing(node) && std::ranges::all_of(fires, fires_once) &&
               std::ranges::all_of(entries, [&](MoveId id) { return network_.moves[id].fires == fires; });
    }

    /// The origin of a move that costs nothing, and is open for good once the door is unlocked.
    MoveId passage(const Move& unlock, NodeId from, NodeId to) const {
        const auto is_met = [&](const Condition& conjunct) {
            return conjunct == Condition::is_set(unlock.once) ||
                   (has_conjunct(unlock.needs, conjunct) && is_lasting(conjunct, usages_));
        };
        for (const MoveId id : network_.nodes[from].moves) {
            const Move& move = network_.moves[id];
            if (move.to == to && move.is_careful && move.changes.empty() && !move.once && !move.falls &&
                std::ranges::all_of(move.needs.conjuncts(), is_met)) {
                return move.origin;
            }
        }
        return {};
    }

    const Network& network_;
    Usages usages_;
    Entrances entrances_;
    Pool<Variable, std::vector<const Move*>> sharers_; ///< of each `once`
};

/// The most settings of the switches together, and the most that the network may grow to.
constexpr int most_settings = 32;
constexpr int most_folded_size = 200'000;

std::vector<VariableId> find_switches(const Network& network, std::span<const VariableId> observed) {
    const Usages usages = find_usages(network);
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
    const int most = std::min(most_settings, most_folded_size / network.size());
    for (std::int64_t settings = 1; const VariableId id : usages.ids()) {
        const Usage& usage = usages[id];
        const std::int64_t with_this = settings * (std::int64_t{usage.ceiling} + 1);
        if (usage.may_rise && usage.may_fall && is_barred[id] == 0 && network.listeners[id].empty() &&
            with_this <= most) {
            settings = with_this;
            switches.push_back(id);
        }
    }
    return switches;
}

class Folding {
public:
    Folding(const Network& network, const std::vector<VariableId>& switches) : network_(network) {
        folded_ = network.without_moves();
        folded_.nodes = {};
        Setting start;
        for (const VariableId id : switches) {
            start[id] = network.start.values[id];
        }
        // The first copies keep the numbers of their nodes, so an `origin` is still a node of the network.
        for (const NodeId node : network.nodes.ids()) {
            copy_of(node, start);
        }
    }

    Network run() && {
        for (std::vector<NodeId> pending{network_.start.at}; !pending.empty();) {
            const NodeId from = pending.back();
            pending.pop_back();
            if (std::exchange(copies_[from].is_expanded, true)) {
                continue;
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
    using Setting = std::map<VariableId, int>;

    struct Copy {
        NodeId node;
        Setting setting;
        bool is_expanded = false;
    };

    static Condition given(const Setting& setting, const Condition& condition) {
        return condition.with_tests([&](Test test) {
            const auto found = setting.find(test.variable);
            return found == setting.end()      ? Condition(test)
                   : test.holds(found->second) ? Condition{}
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
    Move copy_of(Move move, NodeId from, Setting setting) {
        move.needs = given(setting, move.needs);
        if (move.needs.is_never()) {
            return {};
        }
        for (const Change& change : move.changes) {
            if (const auto found = setting.find(change.variable); found != setting.end()) {
                found->second = change.applied_to(found->second);
            }
        }
        std::erase_if(move.changes, [&](const Change& change) { return setting.contains(change.variable); });
        move.from = from;
        move.to = copy_of(move.to, setting);
        return move.stays() && move.only_travels() ? Move{} : move;
    }

    const Network& network_;
    Network folded_;
    std::map<std::pair<NodeId, Setting>, NodeId> numbers_;
    Pool<Node, Copy> copies_;
};

} // namespace

Network unlock_in_place(Network network) {
    if (!network.wins_when.is_never() ||
        std::ranges::none_of(network.moves, [](const Move& move) { return move.once && move.from != move.to; })) {
        return network;
    }
    std::vector<std::pair<MoveId, Move>> rewritten;
    const InPlaceUnlocking unlocking(network);
    for (const MoveId id : network.moves.ids()) {
        if (std::optional<Move> move = unlocking.rewrite(network.moves[id])) {
            rewritten.emplace_back(id, std::move(*move));
        }
    }
    for (auto& [id, move] : rewritten) {
        network.moves[id] = std::move(move);
    }
    return network;
}

Network fold_switches(Network network, std::span<const VariableId> observed) {
    const std::vector<VariableId> switches = find_switches(network, observed);
    return switches.empty() ? std::move(network) : Folding(network, switches).run();
}

} // namespace lintel::prove
