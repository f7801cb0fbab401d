#include "prove/network.hpp"

#include "prove/budget.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

class Performance {
public:
    Performance(const Network& network, Values& values, Journal& journal)
        : network_(network), values_(values), journal_(journal) {}

    NodeId run(const Move& move) {
        at_ = move.to;
        make_all(move.changes, move.once, 0);
        for (const ReactionId reaction : move.fires) {
            fire(network_.reactions[reaction], 0);
        }
        return at_;
    }

private:
    /// Triggers that fire each other can multiply without end in sight.
    static constexpr int most_firings = 100'000;

    void make(const Change& change) {
        int& value = values_[change.variable];
        if (const int changed = change.applied_to(value); changed != value) {
            journal_.emplace_back(change.variable, value);
            value = changed;
        }
    }

    void announce(VariableId variable, int depth) {
        if (values_[variable] > 0) {
            for (const ReactionId reaction : network_.on_setting[variable]) {
                fire(network_.reactions[reaction], depth);
            }
        }
    }

    void fire(const Reaction& reaction, int depth) {
        if (++firings_ > most_firings) {
            throw OutOfBudget{};
        }
        const bool is_spent = reaction.once && values_[reaction.once] > 0;
        if (depth >= rules::Trigger::deepest || is_spent || !reaction.needs.holds(values_)) {
            return;
        }
        make_all(reaction.changes, reaction.once, depth + 1);
        if (reaction.leads_to) {
            at_ = reaction.leads_to;
        }
    }

    void make_all(const Changes& changes, VariableId once, int depth) {
        if (once) {
            make(Change::set(once));
        }
        for (const Change& change : changes) {
            make(change);
            announce(change.variable, depth);
        }
        if (once) {
            announce(once, depth);
        }
    }

    const Network& network_;
    Values& values_;
    Journal& journal_;
    NodeId at_;
    int firings_ = 0;
};

Flags<Variable> find_read(const Network& network, std::span<const VariableId> observed) {
    Flags<Variable> read(network.variable_count());
    const auto note = [&](Test test) { read[test.variable] = 1; };
    for (const VariableId variable : observed) {
        read[variable] = 1;
    }
    for (const VariableId variable : network.on_setting.ids()) {
        read[variable] |= network.on_setting[variable].empty() ? 0 : 1;
    }
    for (const Move& move : network.moves) {
        for_each_test(network, move, note);
    }
    for (const Reaction& reaction : network.reactions) {
        for_each_test(reaction.needs, note);
    }
    for (const Node& node : network.nodes) {
        for_each_test(node.wins, note);
    }
    for_each_test(network.wins_when, note);
    return read;
}

template <typename Visit>
void for_each_effect(Network& network, Visit visit) {
    // NOLINTBEGIN(misc-const-correctness): some visitors write
    for (Move& move : network.moves) {
        visit(move.changes, move.once, move.from == move.to && move.fires.empty());
    }
    for (Reaction& reaction : network.reactions) {
        visit(reaction.changes, reaction.once, !reaction.leads_to);
    }
    // NOLINTEND(misc-const-correctness)
}

/// A `once` is read too if what it guards matters, as something else may write it.
void note_guards(Network& network, Flags<Variable>& read) {
    Pool<Variable, std::vector<VariableId>> guards_of(network.variable_count());
    std::vector<VariableId> pending;
    for_each_effect(network, [&](const Changes& changes, VariableId once, bool stays) {
        if (!once) {
            return;
        }
        for (const Change& change : changes) {
            if (read[change.variable] == 0) {
                guards_of[change.variable].push_back(once);
            }
        }
        if (!stays || std::ranges::any_of(changes, [&](const Change& change) { return read[change.variable] != 0; })) {
            pending.push_back(once);
        }
    });
    while (!pending.empty()) {
        const VariableId guard = pending.back();
        pending.pop_back();
        if (std::exchange(read[guard], 1) == 0) {
            pending.insert(pending.end(), guards_of[guard].begin(), guards_of[guard].end());
        }
    }
}

} // namespace

VariableId Network::add_variable(int initial) {
    on_setting.add({});
    return start.values.add(initial);
}

MoveId Network::add_move(Move move) {
    const NodeId from = move.from;
    const MoveId added = moves.add(std::move(move));
    nodes[from].moves.push_back(added);
    return added;
}

bool Network::allows(const Move& move, const Values& values) const {
    const auto holds = [&](const Condition& condition) { return condition.holds(values); };
    return (!move.once || values[move.once] == 0) && holds(move.needs) &&
           (!move.race || !races[move.race].path(holds).empty());
}

NodeId perform(const Network& network, const Move& move, Values& values, Journal& journal) {
    return Performance(network, values, journal).run(move);
}

void roll_back(Values& values, Journal& journal, std::size_t length) {
    for (; journal.size() > length; journal.pop_back()) {
        values[journal.back().first] = journal.back().second;
    }
}

void forget_unread(Network& network, std::span<const VariableId> observed) {
    Flags<Variable> read = find_read(network, observed);
    Flags<Variable> counts_down(network.variable_count());
    for_each_effect(network, [&](Changes& changes, VariableId once, bool /*stays*/) {
        std::erase(changes, Change::set(once));
        for (const Change& change : changes) {
            counts_down[change.variable] |= change.kind == Change::Kind::add && change.amount < 0 ? 1 : 0;
        }
    });
    note_guards(network, read);
    for_each_effect(network, [&](Changes& changes, VariableId& once, bool stays) {
        std::erase_if(changes, [&](const Change& change) { return read[change.variable] == 0; });
        for (Change& change : changes) {
            if (counts_down[change.variable] == 0 && change.amount > 0) {
                change = Change::set(change.variable);
            }
        }
        if (once && read[once] == 0 && changes.empty() && stays) {
            once = {};
        }
    });
}

} // namespace lintel::prove
