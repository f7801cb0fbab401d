#include "prove/model/network.hpp"

#include "prove/budget.hpp"

#include <algorithm>
#include <cassert>
#include <set>

namespace lintel::prove {
namespace {

class Journalist final : public rules::Observer {
public:
    Journalist(const Values& values, Journal& journal) : values_(values), journal_(journal) {}

    void on_change(VariableId variable, int before) override {
        if (values_[variable] != before) {
            journal_.emplace_back(variable, before);
        }
    }

private:
    const Values& values_;
    Journal& journal_;
};

} // namespace

VariableId Network::add_variable(int initial) {
    listeners.add({});
    return start.values.add(initial);
}

NodeId Network::add_node(Node node) {
    node.origin = node.origin ? node.origin : NodeId{nodes.size()};
    return nodes.add(std::move(node));
}

MoveId Network::add_move(Move move) {
    move.origin = move.origin ? move.origin : MoveId{moves.size()};
    nodes[move.from].moves.push_back({moves.size()});
    return moves.add(std::move(move));
}

TriggerId Network::add_trigger(Trigger trigger) {
    if (trigger.on_setting) {
        listeners[trigger.on_setting].push_back({triggers.size()});
    }
    return triggers.add(std::move(trigger));
}

Network Network::without_moves() const {
    Network copy{.triggers = triggers, .listeners = listeners, .wins_when = wins_when, .start = start, .dead = dead};
    copy.nodes.reserve(nodes.size());
    copy.moves.reserve(moves.size());
    for (const Node& node : nodes) {
        const NodeId added = copy.nodes.add({.wins = node.wins, .is_safe = node.is_safe, .origin = node.origin});
        copy.nodes[added].moves.reserve(node.moves.size());
    }
    return copy;
}

NodeId perform(const Network& network, const Move& move, Values& values, Journal& journal) {
    Journalist journalist(values, journal);
    rules::Interpreter interpreter(network.triggers, network.listeners, values, journalist);
    interpreter.make(move.changes, move.once);
    if (move.falls && !network.nodes[move.to].is_safe.holds(values)) {
        return network.dead;
    }
    interpreter.fire(move.fires);
    if (interpreter.has_overrun()) {
        throw OutOfBudget{}; // a reduction that drops triggers would change where it stops
    }
    if (!interpreter.carrier()) {
        return move.to;
    }
    const std::vector<Place>& landings = network.triggers[interpreter.carrier()].leads_to;
    const NodeId landing = node_of(landings[std::min<std::size_t>(move.outcome, landings.size() - 1)]);
    return network.nodes[landing].is_safe.holds(values) ? landing : network.dead;
}

void roll_back(Values& values, Journal& journal, std::size_t length) {
    for (; journal.size() > length; journal.pop_back()) {
        values[journal.back().first] = journal.back().second;
    }
}

bool is_heard(const Network& network, const Changes& changes) {
    return std::ranges::any_of(changes, [&](const Change& each) { return !network.listeners[each.variable].empty(); });
}

std::vector<TriggerId> triggers_behind(const Network& network, const Move& move) {
    std::vector<TriggerId> found = move.fires;
    std::set<VariableId> heard;
    const auto add_listeners = [&](const Changes& changes, VariableId once) {
        const auto add = [&](VariableId variable) {
            if (variable && !network.listeners[variable].empty() && heard.insert(variable).second) {
                found.insert(found.end(), network.listeners[variable].begin(), network.listeners[variable].end());
            }
        };
        add(once);
        std::ranges::for_each(changes, add, &Change::variable);
    };
    add_listeners(move.changes, move.once);
    for (std::size_t next = 0; next < found.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        add_listeners(network.triggers[found[next]].changes, network.triggers[found[next]].once);
    }
    return found;
}

std::vector<NodeId> landings_of(const Network& network, const Move& move) {
    std::vector<NodeId> landings;
    bool may_die = move.falls;
    for (const TriggerId trigger : triggers_behind(network, move)) {
        for (const Place landing : network.triggers[trigger].leads_to) {
            landings.push_back(node_of(landing));
            may_die = may_die || !network.nodes[landings.back()].is_safe.is_always();
        }
    }
    if (may_die) {
        landings.push_back(network.dead);
    }
    return landings;
}

State state_after(const Network& network, std::span<const MoveId> play) {
    State state = network.start;
    Journal journal;
    for (const MoveId id : play) {
        assert(network.moves[id].from == state.at && network.moves[id].is_open(state.values));
        state.at = perform(network, network.moves[id], state.values, journal);
    }
    return state;
}

Play original_play(const Network& reduced, const Play& play) {
    Play original;
    const Move* last = nullptr;
    for (const MoveId id : play) {
        const Move& move = reduced.moves[id];
        const Move* before = std::exchange(last, &move);
        if (before != nullptr && before->way_back) {
            if (move.origin == before->way_on) {
                continue; // the party is there already
            }
            original.push_back(before->way_back);
        }
        original.push_back(move.origin);
    }
    return original;
}

} // namespace lintel::prove
