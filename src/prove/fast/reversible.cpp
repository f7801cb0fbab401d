#include "prove/fast/reversible.hpp"

#include "prove/fast/closure.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// Names each node's strongly connected component under some of the moves, by one of its nodes (Kosaraju).
Pool<Node, NodeId> find_components(const Network& network, const Entrances& entrances, const Flags<Move>& counts) {
    std::vector<NodeId> finished;
    Pool<Node, std::size_t> moves_tried(network.nodes.size());
    Flags<Node> is_seen(network.nodes.size());
    std::vector<NodeId> stack;
    const auto enter = [&](NodeId node) {
        if (std::exchange(is_seen[node], 1) == 0) {
            stack.push_back(node);
        }
    };
    for (const NodeId root : network.nodes.ids()) {
        for (enter(root); !stack.empty();) {
            const NodeId node = stack.back();
            if (moves_tried[node] == network.nodes[node].moves.size()) {
                finished.push_back(node);
                stack.pop_back();
            } else if (const MoveId id = network.nodes[node].moves[moves_tried[node]++]; counts[id] != 0) {
                enter(network.moves[id].to);
            }
        }
    }
    Pool<Node, NodeId> components(network.nodes.size());
    for (; !finished.empty(); finished.pop_back()) {
        for (stack.push_back(finished.back()); !stack.empty();) {
            const NodeId node = stack.back();
            stack.pop_back();
            if (components[node]) {
                continue;
            }
            components[node] = finished.back();
            for (const MoveId id : entrances.of(node)) {
                if (counts[id] != 0) {
                    stack.push_back(network.moves[id].from);
                }
            }
        }
    }
    return components;
}

class ReversibleFinder {
public:
    ReversibleFinder(const Network& network, const Traits& traits, const Landmarks& landmarks)
        : network_(network), traits_(traits), landmarks_(landmarks), sure_(network.moves.size()) {}

    Flags<Move> run(const Flags<Move>& usable) && {
        const Entrances entrances(network_, traits_.usages);
        find_twins(entrances, usable);
        find_open_circuits(entrances, usable);
        // A move that is not shown to be reversible is only searched more slowly, so the showing may give up.
        Budget budget(200'000);
        budget.try_within(budget.states_left(), [&](Budget& share) { find_ways_back(share); });
        return std::move(sure_);
    }

private:
    /// Most moves are one half of a two-way passage.
    void find_twins(const Entrances& entrances, const Flags<Move>& usable) {
        for (const MoveId id : network_.moves.ids()) {
            const Move& move = network_.moves[id];
            if (usable[id] == 0) {
                continue;
            }
            if (move.stays() || network_.nodes[move.to].wins.is_always() ||
                entrances.has_way_back(move, [&](MoveId back) { return usable[back] != 0; })) {
                sure_[id] = 1;
            } else {
                doubtful_.push_back(id);
            }
        }
    }

    /// One pass finds every way back that needs nothing, such as leaving a room so that its crates go back.
    void find_open_circuits(const Entrances& entrances, const Flags<Move>& usable) {
        if (doubtful_.empty()) {
            return;
        }
        Flags<Move> is_open(network_.moves.size());
        for (const MoveId id : network_.moves.ids()) {
            const Move& move = network_.moves[id];
            const bool is_bare = move.only_travels() && move.needs.is_always();
            is_open[id] = usable[id] != 0 && is_bare && network_.nodes[move.to].wins.is_never() ? 1 : 0;
        }
        const Pool<Node, NodeId> components = find_components(network_, entrances, is_open);
        std::erase_if(doubtful_, [&](MoveId id) {
            sure_[id] = components[network_.moves[id].from] == components[network_.moves[id].to] ? 1 : 0;
            return sure_[id] != 0;
        });
    }

    /// The greatest set of moves that are each other's way back. A way may gather what it needs, as by unbarring a
    /// door. docs/proof.md says why that cannot count on something that is left in a dead end.
    void find_ways_back(Budget& budget) {
        if (doubtful_.empty()) {
            return;
        }
        Flags<Move> hoped = sure_;
        std::ranges::for_each(doubtful_, [&](MoveId id) { hoped[id] = 1; });
        Closure closure(network_, traits_, hoped, budget, Closure::Mode::sure);
        const auto is_refuted = [&](MoveId id) {
            hoped[id] = closure.leads(landmarks_.after(id), network_.moves[id].to, network_.moves[id].from) ? 1 : 0;
            return hoped[id] == 0;
        };
        while (std::erase_if(doubtful_, is_refuted) > 0) {
        }
        sure_ = hoped;
    }

    const Network& network_;
    const Traits& traits_;
    const Landmarks& landmarks_;
    Flags<Move> sure_;
    std::vector<MoveId> doubtful_;
};

} // namespace

Flags<Move> find_reversible(const Network& network, const Traits& traits, const Landmarks& landmarks,
                            const Flags<Move>& usable) {
    return ReversibleFinder(network, traits, landmarks).run(usable);
}

} // namespace lintel::prove
