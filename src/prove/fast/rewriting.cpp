#include "prove/fast/rewriting.hpp"

#include "prove/model/usage.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

bool can_inline(const Network& network, const Move& move) {
    constexpr std::size_t most_triggers = 3;
    const auto is_simple = [&](const auto& effect) { return !effect.once && !is_heard(network, effect.changes); };
    return !move.fires.empty() && move.fires.size() <= most_triggers && !move.falls && is_simple(move) &&
           std::ranges::all_of(move.fires, [&](TriggerId id) { return is_simple(network.triggers[id]); });
}

/// Adds the move once with its first trigger fired and once without, and so on for the others.
void add_inlined(Network& network, Move move, std::span<const TriggerId> triggers) {
    if (move.needs.is_never()) {
        return;
    }
    if (triggers.empty()) {
        network.add_move(std::move(move));
        return;
    }
    const Trigger& trigger = network.triggers[triggers.front()];
    const Condition fires = rules::weakest_precondition(move.changes, trigger.needs);
    Move fired = move;
    fired.needs &= fires;
    fired.changes.insert(fired.changes.end(), trigger.changes.begin(), trigger.changes.end());
    if (!trigger.leads_to.empty()) {
        fired.to = node_of(trigger.leads_to[std::min<std::size_t>(move.outcome, trigger.leads_to.size() - 1)]);
        fired.falls = true;
    }
    move.needs &= !fires;
    add_inlined(network, std::move(fired), triggers.subspan(1));
    add_inlined(network, std::move(move), triggers.subspan(1));
}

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

} // namespace

Network inline_triggers(Network network) {
    if (std::ranges::none_of(network.moves, [&](const Move& move) { return can_inline(network, move); })) {
        return network;
    }
    Network inlined = network.without_moves();
    Flags<Trigger> is_woken(network.triggers.size());
    for (Move& move : network.moves) {
        const std::vector<TriggerId> triggers =
            can_inline(network, move) ? std::exchange(move.fires, {}) : std::vector<TriggerId>{};
        std::ranges::for_each(move.fires, [&](TriggerId id) { is_woken[id] = 1; });
        add_inlined(inlined, std::move(move), triggers);
    }
    for (const TriggerId id : inlined.triggers.ids()) {
        if (is_woken[id] == 0 && !inlined.triggers[id].on_setting) {
            inlined.triggers[id] = {};
        }
    }
    return inlined;
}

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

} // namespace lintel::prove
