#include "prove/exact/level_order.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>

namespace lintel::prove {
namespace {

/// A node with more neighbours than a room of a grid has.
constexpr std::size_t fewest_neighbours_of_a_hub = 5;

/// The other nodes on which each node's moves may end.
Pool<Node, std::vector<NodeId>> find_neighbours(const Network& network) {
    Pool<Node, std::vector<NodeId>> neighbours(network.nodes.size());
    Pool<Node, NodeId> last_from(network.nodes.size());
    for (const NodeId from : network.nodes.ids()) {
        for (const MoveId id : network.nodes[from].moves) {
            std::vector<NodeId> ends = landings_of(network, network.moves[id]);
            ends.push_back(network.moves[id].to);
            std::ranges::copy_if(ends, std::back_inserter(neighbours[from]), [&](NodeId end) {
                return end != from && std::exchange(last_from[end], from) != from;
            });
        }
    }
    return neighbours;
}

/// It grows breadth first from the start, but from a hub by one way at a time. So a side room stays with all its doors,
/// even those that open onto the hub.
class SpanningTree {
public:
    explicit SpanningTree(const Network& network)
        : neighbours_(find_neighbours(network)), branches_(network.nodes.size()) {
        adopt({}, network.start.at);
        std::vector<std::pair<NodeId, NodeId>> from_hubs;
        for (std::size_t way = 0, next = 0; next < found_.size() || way < from_hubs.size();) {
            if (next == found_.size()) {
                adopt(from_hubs[way].first, from_hubs[way].second);
                ++way;
                continue;
            }
            const NodeId from = found_[next++];
            for (const NodeId end : neighbours_[from]) {
                if (is_hub(from)) {
                    from_hubs.emplace_back(from, end);
                } else {
                    adopt(from, end);
                }
            }
        }
    }

    /// Depth first, smallest branch first. A hub whose side rooms went to an earlier hub comes right after that one.
    std::vector<NodeId> order() && {
        for (const NodeId node : found_ | std::views::reverse) {
            Branch& branch = branches_[node];
            std::ranges::for_each(branch.children, [&](NodeId child) { branch.size += branches_[child].size; });
            std::ranges::stable_sort(branch.children, {}, [&](NodeId child) { return branches_[child].size; });
            if (follows_its_hub(node)) {
                branches_[branch.hub].followers.push_back(node);
            }
        }
        std::vector<NodeId> nodes;
        for (std::vector<NodeId> pending{found_.front()}; !pending.empty();) {
            const NodeId node = pending.back();
            const Branch& branch = branches_[node];
            pending.pop_back();
            if (!follows_its_hub(node)) {
                nodes.push_back(node);
            }
            nodes.insert(nodes.end(), branch.followers.begin(), branch.followers.end());
            pending.insert(pending.end(), branch.children.rbegin(), branch.children.rend());
        }
        return nodes;
    }

private:
    struct Branch {
        int size = 0; ///< 0 until the node is found
        NodeId hub;   ///< the last one on the way here
        std::vector<NodeId> children;
        std::vector<NodeId> followers;
    };

    bool is_hub(NodeId node) const { return neighbours_[node].size() >= fewest_neighbours_of_a_hub; }

    bool follows_its_hub(NodeId node) const {
        const Branch& branch = branches_[node];
        return branch.hub && neighbours_[node].size() - branch.children.size() > fewest_neighbours_of_a_hub;
    }

    void adopt(NodeId parent, NodeId child) {
        if (std::exchange(branches_[child].size, 1) != 0) {
            return;
        }
        found_.push_back(child);
        if (parent) {
            branches_[parent].children.push_back(child);
            branches_[child].hub = is_hub(parent) ? parent : branches_[parent].hub;
        }
    }

    Pool<Node, std::vector<NodeId>> neighbours_;
    Pool<Node, Branch> branches_;
    std::vector<NodeId> found_;
};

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
    const std::vector<NodeId> nodes = SpanningTree(network).order();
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
