#include "prove/exact/level_order.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::prove {
namespace {

/// The nodes that moves lead to, in depth-first order over a breadth-first tree.
std::vector<NodeId> order_nodes(const Network& network) {
    Pool<Node, std::vector<NodeId>> children(network.nodes.size());
    Pool<Node, int> sizes(network.nodes.size());
    std::vector<NodeId> found{network.start.at};
    sizes[network.start.at] = 1;
    for (std::size_t next = 0; next < found.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        const NodeId from = found[next];
        for (const MoveId id : network.nodes[from].moves) {
            std::vector<NodeId> ends = landings_of(network, network.moves[id]);
            ends.push_back(network.moves[id].to);
            for (const NodeId end : ends) {
                if (std::exchange(sizes[end], 1) == 0) {
                    children[from].push_back(end);
                    found.push_back(end);
                }
            }
        }
    }
    std::for_each(found.rbegin(), found.rend(), [&](NodeId node) {
        std::ranges::for_each(children[node], [&](NodeId child) { sizes[node] += sizes[child]; });
        std::ranges::stable_sort(children[node], {}, [&](NodeId child) { return sizes[child]; });
    });
    std::vector<NodeId> order;
    for (std::vector<NodeId> pending{network.start.at}; !pending.empty();) {
        order.push_back(pending.back());
        pending.pop_back();
        pending.insert(pending.end(), children[order.back()].rbegin(), children[order.back()].rend());
    }
    return order;
}

/// For each variable that changes: the position of the node beside which it lies. Of several readers, that is the
/// one nearest to where it is first written.
Pool<Variable, int> place_variables(const Network& network, const std::vector<NodeId>& order) {
    Pool<Node, int> positions(network.nodes.size());
    for (int position = 0; position < std::ssize(order); ++position) {
        positions[order[position]] = position;
    }
    const auto for_each_action = [&](const auto& visit) {
        for (const NodeId node : order) {
            for (const MoveId id : network.nodes[node].moves) {
                const Move& move = network.moves[id];
                const int position = std::max(positions[move.from], positions[move.to]);
                visit(move, position);
                for (const TriggerId trigger : triggers_behind(network, move)) {
                    visit(network.triggers[trigger], position);
                }
            }
        }
    };
    Pool<Variable, int> written_at(network.variable_count(), -1);
    for_each_action([&](const auto& action, int position) {
        const auto note = [&](VariableId variable) {
            if (variable && written_at[variable] < 0) {
                written_at[variable] = position;
            }
        };
        note(action.once);
        std::ranges::for_each(action.changes, note, &Change::variable);
    });
    Pool<Variable, int> places = written_at;
    Pool<Variable, int> distances(network.variable_count(), rules::unbounded);
    for_each_action([&](const auto& action, int position) {
        action.needs.for_each_test([&](Test test) {
            const int distance = std::abs(position - written_at[test.variable]);
            if (written_at[test.variable] >= 0 && distance < distances[test.variable]) {
                distances[test.variable] = distance;
                places[test.variable] = position;
            }
        });
    });
    return places;
}

} // namespace

LevelOrder order_levels(const Network& network, const Usages& usages) {
    const std::vector<NodeId> nodes = order_nodes(network);
    const Pool<Variable, int> places = place_variables(network, nodes);
    Flags<Variable> ends_game(network.variable_count());
    network.wins_when.for_each_test([&](Test test) { ends_game[test.variable] = 1; });

    LevelOrder order{Pool<Node, int>(network.nodes.size(), -1), Pool<Variable, int>(network.variable_count(), -1)};
    std::vector<std::vector<VariableId>> beside(nodes.size());
    for (const VariableId id : places.ids()) {
        if (places[id] >= 0 && (usages[id].ceiling > 2 || ends_game[id] != 0)) {
            order.of_variable[id] = order.count++;
        } else if (places[id] >= 0) {
            beside[places[id]].push_back(id);
        }
    }
    for (std::size_t position = 0; position < nodes.size(); ++position) {
        for (const VariableId id : beside[position]) {
            order.of_variable[id] = order.count++;
        }
        order.of_node[nodes[position]] = order.count++;
    }
    return order;
}

} // namespace lintel::prove
