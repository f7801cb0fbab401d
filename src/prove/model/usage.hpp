#pragma once

#include "prove/model/network.hpp"

#include <algorithm>
#include <functional>

namespace lintel::prove {

/// What the effects of a network can do to one variable, whether or not play ever makes them.
struct Usage {
    bool may_rise = false;
    bool may_fall = false;
    bool may_be_cleared = false; ///< it may fall to 0
    bool is_assigned = false;    ///< or cycled, or used as a `once`
    bool may_overflow = false;   ///< an addition may be cut short by the top of its range
    int ceiling = 0;             ///< no play takes it above this; it may be `rules::unbounded`
};
using Usages = Pool<Variable, Usage>;

Usages find_usages(const Network& network);

/// Whether a condition that holds is sure to hold for ever.
bool is_lasting(const Condition& condition, const Usages& usages);

/// The ways into each node.
class Entrances {
public:
    Entrances(const Network& network, const Usages& usages);

    /// The moves into a node from elsewhere.
    std::span<const MoveId> of(NodeId node) const {
        return std::span(moves_).subspan(first_[node.index], first_[node.index + 1] - first_[node.index]);
    }
    /// Whether a trigger or a deadly landing may put the party there.
    bool is_landing(NodeId node) const { return is_landing_[node] != 0; }
    /// Whether, by the conditions alone, a usable move straight back is sure to be open after a move that only travels
    /// or gains. That may be a different one for each way by which the party came to the move.
    bool has_way_back(const Move& move, const std::function<bool(MoveId)>& is_usable) const;

private:
    const Network& network_;
    const Usages& usages_;
    std::vector<MoveId> moves_;
    std::vector<std::size_t> first_;
    Flags<Node> is_landing_;
};

inline bool has_conjunct(const Condition& condition, const Condition& conjunct) {
    return std::ranges::find(condition.conjuncts(), conjunct) != condition.conjuncts().end();
}

/// Calls `visit` with the `changes` and the `once` of each move and each trigger.
template <typename AnyNetwork, typename Visit>
void for_each_effect(AnyNetwork& network, const Visit& visit) {
    for (auto& move : network.moves) {
        visit(move.changes, move.once);
    }
    for (auto& trigger : network.triggers) {
        visit(trigger.changes, trigger.once);
    }
}

/// Calls `visit` with each condition of the network.
template <typename AnyNetwork, typename Visit>
void for_each_condition(AnyNetwork& network, const Visit& visit) {
    for (auto& move : network.moves) {
        visit(move.needs);
    }
    for (auto& trigger : network.triggers) {
        visit(trigger.needs);
    }
    for (auto& node : network.nodes) {
        visit(node.wins);
        visit(node.is_safe);
    }
    visit(network.wins_when);
}

} // namespace lintel::prove
