#include "prove/traits.hpp"

#include <algorithm>
#include <set>

namespace lintel::prove {
namespace {

bool raises(const Change& change) {
    return change.amount > 0;
}

/// Works out which variables may fall and which are benign.
class VariableCensus {
public:
    VariableCensus(const Network& network, Pool<Variable, VariableTraits>& variables)
        : variables_(variables), uses_(network.variable_count()) {
        for (const MoveId id : network.moves.ids()) {
            const Move& move = network.moves[id];
            for_each_test(network, move, [&](Test test) { note_reader(id, test); });
            // What beating a timer can use up is no key or pickup like the others.
            note_effects(move.changes, move.once, move.from != move.to || !move.careful);
        }
        for (const Reaction& reaction : network.reactions) {
            // Whether it fires depends on what came first.
            for_each_test(reaction.needs, [&](Test test) { variables_[test.variable].is_benign = false; });
            note_effects(reaction.changes, reaction.once, static_cast<bool>(reaction.leads_to));
        }
        const auto note_test = [&](Test test) { variables_[test.variable].is_benign &= test.is_lower_bound(); };
        for (const Node& node : network.nodes) {
            for_each_test(node.wins, note_test);
        }
        for_each_test(network.wins_when, note_test);
        for (const VariableId id : uses_.ids()) {
            const Uses& uses = uses_[id];
            const bool is_reset = variables_[id].may_fall && uses.is_assigned;
            const bool may_forfeit = uses.is_set_otherwise && uses.guards_effects;
            variables_[id].is_benign &= !is_reset && !may_forfeit && network.on_setting[id].empty();
        }
    }

private:
    struct Uses {
        bool is_assigned = false;
        const Changes* guarded = nullptr;
        bool guards_effects = false;
        bool is_set_otherwise = false; ///< than by things with the same effects that it guards
    };

    void note_reader(MoveId move, Test test) {
        VariableTraits& variable = variables_[test.variable];
        variable.is_benign &= test.is_lower_bound();
        if (variable.readers.empty() || variable.readers.back() != move) {
            variable.readers.push_back(move);
        }
    }

    void note_effects(const Changes& changes, VariableId once, bool does_more) {
        for (const Change& change : changes) {
            variables_[change.variable].may_fall |= !raises(change);
            uses_[change.variable].is_assigned |= change.kind == Change::Kind::assign;
            uses_[change.variable].is_set_otherwise = true;
        }
        if (!once) {
            return;
        }
        Uses& uses = uses_[once];
        uses.is_assigned = true;
        uses.guards_effects |= !changes.empty() || does_more;
        uses.is_set_otherwise |= does_more || (uses.guarded != nullptr && *uses.guarded != changes);
        uses.guarded = &changes;
        for (const Change& change : changes) {
            if (change.kind == Change::Kind::add && raises(change)) {
                variables_[once].gives = change.variable;
                variables_[once].amount_given = change.amount;
            }
        }
    }

    Pool<Variable, VariableTraits>& variables_;
    Pool<Variable, Uses> uses_;
};

/// Whether the effects only raise benign variables, and a count only the once.
bool only_gains(const Traits& traits, const Changes& changes, VariableId once) {
    const auto counts = std::ranges::count(changes, Change::Kind::add, &Change::kind);
    return (once ? traits.variables[once].is_lasting() && counts <= 1 : counts == 0) &&
           std::ranges::all_of(changes, [&](const Change& change) {
               return raises(change) && traits.variables[change.variable].is_benign;
           });
}

bool looks_like_spending(const Traits& traits, const Move& move) {
    if (move.from != move.to || !move.once || move.race || move.changes.size() != 1) {
        return false;
    }
    const VariableId key = key_of(move);
    return move.changes.front() == Change::add(key, -1) && traits.variables[key].is_benign &&
           traits.variables[move.once].is_lasting() &&
           std::ranges::count(move.needs.conjuncts(), Condition::is_set(key)) > 0;
}

MoveKind kind_of(const Network& network, const Traits& traits, const Move& move) {
    if (move.changes.empty() && !move.once && move.fires.empty()) {
        return move.from == move.to ? MoveKind::idle : MoveKind::travel;
    }
    const bool fires_gains = std::ranges::all_of(move.fires, [&](ReactionId id) {
        const Reaction& reaction = network.reactions[id];
        return reaction.needs.is_always() && !reaction.leads_to && only_gains(traits, reaction.changes, reaction.once);
    });
    if (fires_gains && looks_like_spending(traits, move)) {
        return MoveKind::spend;
    }
    // What is gained on the way into a goal may never be brought out.
    const bool is_single_use = move.from != move.to && (move.once || !network.nodes[move.to].wins.is_never());
    return fires_gains && !is_single_use && only_gains(traits, move.changes, move.once) ? MoveKind::gain
                                                                                        : MoveKind::upset;
}

void trace_outcomes(const Network& network, const Move& move, MoveTraits& traits) {
    std::vector<ReactionId> pending = move.fires;
    const auto note = [&](const Changes& changes, VariableId once) {
        const auto touch = [&](VariableId variable) {
            pending.insert(pending.end(), network.on_setting[variable].begin(), network.on_setting[variable].end());
        };
        if (once) {
            traits.may_raise.push_back(once);
            touch(once);
        }
        for (const Change& change : changes) {
            if (raises(change)) {
                traits.may_raise.push_back(change.variable);
            }
            touch(change.variable);
        }
    };
    note(move.changes, move.once);
    std::set<ReactionId> seen;
    while (!pending.empty()) {
        const ReactionId id = pending.back();
        pending.pop_back();
        if (seen.insert(id).second) {
            const Reaction& reaction = network.reactions[id];
            note(reaction.changes, reaction.once);
            if (reaction.leads_to) {
                traits.may_land.push_back(reaction.leads_to);
            }
        }
    }
}

} // namespace

Traits::Traits(const Network& network) : variables(network.variable_count()), moves(network.moves.size()) {
    const VariableCensus census(network, variables);
    for (const MoveId id : network.moves.ids()) {
        moves[id].kind = kind_of(network, *this, network.moves[id]);
        trace_outcomes(network, network.moves[id], moves[id]);
    }
    // Where a key is also shown to a door or a goal, spending it can shut that way.
    const auto note_shown = [&](Test test) { variables[test.variable].is_shown = true; };
    for (const MoveId id : network.moves.ids()) {
        if (moves[id].kind == MoveKind::travel || moves[id].kind == MoveKind::gain) {
            for_each_test(network, network.moves[id], note_shown);
        }
    }
    for_each_test(network.wins_when, note_shown);
    for (const NodeId id : network.nodes.ids()) {
        const Condition& wins = network.nodes[id].wins;
        for_each_test(wins, note_shown);
        if (!wins.is_never() && !wins.is_always()) {
            conditional_goals.push_back(id);
        }
    }
    for (const MoveId id : network.moves.ids()) {
        if (moves[id].kind == MoveKind::spend && variables[key_of(network.moves[id])].is_shown) {
            moves[id].kind = MoveKind::upset;
        }
    }
}

} // namespace lintel::prove
