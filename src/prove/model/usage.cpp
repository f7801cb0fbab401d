#include "prove/model/usage.hpp"

#include <algorithm>
#include <numeric>

namespace lintel::prove {

Usages find_usages(const Network& network) {
    struct Extremes {
        int lowest_assigned = rules::unbounded;
        int highest_assigned = 0;
        std::int64_t added = 0; ///< by all effects together
        int lowest_top = rules::unbounded;
        int highest_top = 0;
    };
    Usages usages(network.variable_count());
    Pool<Variable, Extremes> extremes(network.variable_count());
    for_each_effect(network, [&](const Changes& changes, VariableId /*once*/) {
        for (const Change& change : changes) {
            usages[change.variable].may_be_cleared |= change.kind == Change::Kind::cycle || change.amount < 0 ||
                                                      (change.kind == Change::Kind::assign && change.amount == 0);
        }
    });
    for_each_effect(network, [&](const Changes& changes, VariableId once) {
        if (once) {
            usages[once].is_assigned = true;
            extremes[once].highest_assigned = std::max(extremes[once].highest_assigned, 1);
            usages[once].may_rise = true;
        }
        const bool may_repeat = !once || usages[once].may_be_cleared;
        for (const Change& change : changes) {
            Extremes& known = extremes[change.variable];
            usages[change.variable].may_rise |= change.amount > 0;
            if (change.kind != Change::Kind::add) {
                usages[change.variable].is_assigned = true;
                const int highest = change.kind == Change::Kind::cycle ? change.most : change.amount;
                known.lowest_assigned = std::min(known.lowest_assigned, change.amount);
                known.highest_assigned = std::max(known.highest_assigned, highest);
            } else if (change.amount > 0) {
                known.added += may_repeat ? std::int64_t{rules::unbounded} + 1 : change.amount;
                known.lowest_top = std::min(known.lowest_top, change.most);
                known.highest_top = std::max(known.highest_top, change.most);
            }
        }
    });
    for (const VariableId id : usages.ids()) {
        const Extremes& known = extremes[id];
        Usage& usage = usages[id];
        const int base = std::max(network.start.values[id], known.highest_assigned);
        usage.ceiling = static_cast<int>(std::min<std::int64_t>(base + known.added, std::max(base, known.highest_top)));
        usage.may_overflow = known.lowest_top != rules::unbounded && base + known.added > known.lowest_top;
        usage.may_fall = usage.may_be_cleared || known.lowest_assigned < usage.ceiling;
    }
    return usages;
}

bool is_lasting(const Condition& condition, const Usages& usages) {
    bool lasts = true;
    condition.for_each_test([&](Test test) { lasts &= test.is_lower_bound() && !usages[test.variable].may_fall; });
    return lasts;
}

Entrances::Entrances(const Network& network, const Usages& usages)
    : network_(network), usages_(usages), first_(network.nodes.size() + 2), is_landing_(network.nodes.size()) {
    for (const Move& move : network.moves) {
        first_[move.to.index + 2] += move.from != move.to ? 1 : 0;
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    moves_.resize(first_.back());
    for (const MoveId id : network.moves.ids()) {
        if (const Move& move = network.moves[id]; move.from != move.to) {
            moves_[first_[move.to.index + 1]++] = id;
        }
    }
    for (const Trigger& trigger : network.triggers) {
        for (const Place landing : trigger.leads_to) {
            is_landing_[node_of(landing)] = 1;
        }
    }
    is_landing_[network.dead] = 1;
}

bool Entrances::has_way_back(const Move& move, const std::function<bool(MoveId)>& is_usable) const {
    const std::span<const MoveId> exits = network_.nodes[move.to].moves;
    const std::span<const MoveId> entries = of(move.from);
    const auto has_twin_given = [&](const auto& is_known) {
        return std::ranges::any_of(exits.size() < entries.size() ? exits : entries, [&](MoveId id) {
            const Move& back = network_.moves[id];
            return back.from == move.to && back.to == move.from && !back.once && is_usable(id) &&
                   std::ranges::all_of(back.needs.conjuncts(), [&](const Condition& each) {
                       return has_conjunct(move.needs, each) || is_known(each);
                   });
        });
    };
    if (has_twin_given([](const Condition& /*conjunct*/) { return false; })) {
        return true;
    }
    // What let the party into the node still holds if it lasts, or if nothing can happen there, as in a doorway.
    const auto only_travels = [&](MoveId id) { return network_.moves[id].only_travels(); };
    const bool is_inert = std::ranges::all_of(entries, only_travels) &&
                          std::ranges::all_of(network_.nodes[move.from].moves, only_travels);
    const auto remains = [&](const Condition& conjunct) { return is_inert || is_lasting(conjunct, usages_); };
    const auto held_at_start = [&](const Condition& each) {
        return each.holds(network_.start.values) && remains(each);
    };
    return !is_landing(move.from) && (move.from != network_.start.at || has_twin_given(held_at_start)) &&
           std::ranges::all_of(entries, [&](MoveId entry) {
               return has_twin_given([&](const Condition& each) {
                   return has_conjunct(network_.moves[entry].needs, each) && remains(each);
               });
           });
}

} // namespace lintel::prove
