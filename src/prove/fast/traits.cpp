#include "prove/fast/traits.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// Whether `needs` makes sure that the changes never take more of the variable than there is.
bool is_affordable(const Condition& needs, const Changes& changes, VariableId variable) {
    std::int64_t taken = 0;
    for (const Change& change : changes) {
        taken += change.variable == variable && change.amount < 0 ? -change.amount : 0;
    }
    return std::ranges::any_of(needs.conjuncts(), [&](const Condition& each) {
        return each.kind() == Condition::Kind::test && each.test().variable == variable && each.test().least >= taken;
    });
}

/// Finds each reason why more of a variable, or having it sooner, could hurt.
class MonotonicityCheck {
public:
    MonotonicityCheck(const Network& network, Traits& traits)
        : variables_(traits.variables), guards_(network.variable_count()) {
        for_each_condition(network, [&](const Condition& condition) {
            condition.for_each_test([&](Test test) { variables_[test.variable].is_monotone &= test.is_lower_bound(); });
        });
        for (const Move& move : network.moves) {
            const bool wins = !move.falls && move.from != move.to && network.nodes[move.to].wins.is_always();
            const bool is_simple = move.is_careful && (move.fires.empty() ? move.stays() || wins : bool(move.way_back));
            note_effect(move, move.needs, !is_simple ? Use::other : wins ? Use::wins : Use::stays);
        }
        // Whether a trigger fires, or a landing kills, depends on what came first.
        const auto rule_out = [&](Test test) { variables_[test.variable].is_monotone = false; };
        for (const Trigger& trigger : network.triggers) {
            trigger.needs.for_each_test(rule_out);
            note_effect(trigger, {}, trigger.leads_to.empty() ? Use::stays : Use::other);
        }
        for (const Move& move : network.moves) {
            for (const NodeId landing : landings_of(network, move)) {
                network.nodes[landing == network.dead ? move.to : landing].is_safe.for_each_test(rule_out);
            }
        }
        for (const VariableId id : guards_.ids()) {
            const Usage& usage = traits.usages[id];
            const Guard& guard = guards_[id];
            // What is added to a count that is full, or that is then reset, is lost.
            const bool may_waste = usage.may_fall && (usage.is_assigned || guard.has_top);
            const bool may_forfeit = guard.is_set_otherwise && guard.guards_something;
            variables_[id].is_monotone &= !may_waste && !may_forfeit && network.listeners[id].empty();
        }
    }

private:
    enum class Use { stays, wins, other };

    /// Setting a `once` shuts off all that it guards. That costs nothing only if they all do the same.
    struct Guard {
        const Changes* changes = nullptr;
        Use use = Use::stays;
        bool guards_something = false;
        bool is_set_otherwise = false;
        bool has_top = false;
    };

    template <typename Effect>
    void note_effect(const Effect& effect, const Condition& checked, Use use) {
        for (const Change& change : effect.changes) {
            guards_[change.variable].is_set_otherwise = true;
            guards_[change.variable].has_top |= change.most != rules::unbounded;
            // "Lose a key if you have one" takes less from a party that has not picked it up.
            if (change.amount < 0 && !is_affordable(checked, effect.changes, change.variable)) {
                variables_[change.variable].is_monotone = false;
            }
            if (effect.once && change.kind == Change::Kind::add && change.amount > 0) {
                variables_[effect.once].gives = change.variable;
                variables_[effect.once].amount_given = change.amount;
            }
        }
        if (effect.once) {
            Guard& guard = guards_[effect.once];
            const bool differs = guard.changes != nullptr && (*guard.changes != effect.changes || guard.use != use);
            guard.guards_something |= !effect.changes.empty() || use != Use::stays;
            guard.is_set_otherwise |= use == Use::other || differs;
            guard.changes = &effect.changes;
            guard.use = use;
        }
    }

    Pool<Variable, VariableTraits>& variables_;
    Pool<Variable, Guard> guards_;
};

/// Whether the effect only raises monotone variables, and adds to at most one count, once.
bool only_gains(const Traits& traits, const Changes& changes, VariableId once) {
    const auto additions = std::ranges::count(changes, Change::Kind::add, &Change::kind);
    return (once ? traits.variables[once].is_lasting() && additions <= 1 : additions == 0) &&
           std::ranges::all_of(changes, [&](const Change& change) {
               const VariableTraits& variable = traits.variables[change.variable];
               return change.kind == Change::Kind::add
                          ? change.amount > 0 && variable.is_monotone
                          : change == Change::set(change.variable) && variable.is_lasting();
           });
}

bool pays_one_key(const Traits& traits, const Move& move) {
    if (!move.once || !traits.variables[move.once].is_lasting() || move.changes.size() != 1) {
        return false;
    }
    const Change& payment = move.changes.front();
    return payment.kind == Change::Kind::add && payment.amount == -1 &&
           traits.variables[payment.variable].is_monotone &&
           has_conjunct(move.needs, Condition::is_set(payment.variable));
}

MoveKind kind_of(const Network& network, const Traits& traits, const Move& move) {
    if (move.only_travels()) {
        return MoveKind::travel;
    }
    const auto is_gain = [&](TriggerId id) {
        const Trigger& trigger = network.triggers[id];
        return trigger.needs.is_always() && trigger.leads_to.empty() &&
               only_gains(traits, trigger.changes, trigger.once);
    };
    if (move.falls || !std::ranges::all_of(move.fires, is_gain)) {
        return MoveKind::other;
    }
    if (pays_one_key(traits, move)) {
        return MoveKind::spend; // its `once` is lasting, so it is careful, and it stays or wins
    }
    // What is gained on the way into a goal may never be brought out.
    const bool is_single_use = move.from != move.to && (move.once || !network.nodes[move.to].wins.is_never());
    return !is_single_use && only_gains(traits, move.changes, move.once) ? MoveKind::gain : MoveKind::other;
}

MoveTraits trace_outcomes(const Network& network, const Move& move) {
    MoveTraits traits;
    const auto note = [&](const auto& effect) {
        if (effect.once) {
            traits.may_raise.push_back(effect.once);
        }
        for (const Change& change : effect.changes) {
            if (change.amount > 0) {
                traits.may_raise.push_back(change.variable);
            }
        }
    };
    if (!move.only_travels()) {
        note(move);
        std::ranges::for_each(triggers_behind(network, move), [&](TriggerId id) { note(network.triggers[id]); });
        traits.may_land = landings_of(network, move);
    }
    return traits;
}

} // namespace

Traits::Traits(const Network& network) : usages(find_usages(network)), variables(network.variable_count()) {
    for (const VariableId id : variables.ids()) {
        variables[id].may_fall = usages[id].may_fall;
        variables[id].is_flag = usages[id].ceiling <= 1;
    }
    const MonotonicityCheck check(network, *this);
    moves.reserve(network.moves.size());
    for (const MoveId id : network.moves.ids()) {
        const Move& move = network.moves[id];
        moves.add(trace_outcomes(network, move));
        const MoveKind kind = moves[id].kind = kind_of(network, *this, move);
        for (const Condition& conjunct : move.needs.conjuncts()) {
            const bool is_payment = kind == MoveKind::spend && conjunct == Condition::is_set(key_of(move));
            conjunct.for_each_test([&](Test test) {
                VariableTraits& read = variables[test.variable];
                read.is_only_spent &= is_payment;
                read.is_shown |= !is_payment && kind != MoveKind::other;
                if (read.readers.empty() || read.readers.back() != id) {
                    read.readers.push_back(id);
                }
            });
        }
    }
    const auto note_goal = [&](Test test) {
        variables[test.variable].is_shown = variables[test.variable].is_read_by_goal = true;
        variables[test.variable].is_only_spent = false;
    };
    network.wins_when.for_each_test(note_goal);
    for (const NodeId id : network.nodes.ids()) {
        const Condition& wins = network.nodes[id].wins;
        wins.for_each_test(note_goal);
        if (!wins.is_never() && !wins.is_always()) {
            conditional_goals.push_back(id);
        }
    }
    // Spending a key that is also shown to a door or a goal can shut that way.
    for (const MoveId id : network.moves.ids()) {
        if (moves[id].kind == MoveKind::spend && variables[key_of(network.moves[id])].is_shown) {
            moves[id].kind = MoveKind::other;
        }
    }
}

} // namespace lintel::prove
