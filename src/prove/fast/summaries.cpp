#include "prove/fast/goal_search.hpp"
#include "prove/fast/key_search.hpp"
#include "prove/fast/shortcuts.hpp"
#include "prove/model/slicing.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// Each mixture of the flags that the party may or may not bring takes a proof.
constexpr std::size_t most_unknowns = 6;

void make_a_win(Network& network, MoveId id, NodeId victory) {
    Move& move = network.moves[id];
    // Beating a timer never counts toward a win.
    move = {.from = move.from,
            .to = victory,
            .needs = move.is_careful ? move.needs : Condition::never(),
            .origin = move.origin};
}

/// What decides which doors the party can get to, and whether it can win, if its keys never run out. Any other flag
/// opens only dead ends, with at most spare keys in them.
Flags<Variable> find_what_leads_on(const Analysis& analysis, Budget& budget) {
    Network network = analysis.network;
    std::vector<VariableId> doors;
    for (const MoveId id : network.moves.ids()) {
        if (Move& move = network.moves[id]; analysis.traits.moves[id].kind == MoveKind::spend) {
            doors.push_back(move.once);
            move.needs = move.needs.with_tests(
                [&](Test test) { return test.variable == key_of(move) ? Condition{} : Condition(test); });
        }
    }
    const Network sliced = slice_dead_ends(network, budget, doors);
    Flags<Variable> leads_on(network.variable_count());
    const auto note = [&](Test test) { leads_on[test.variable] = 1; };
    for_each_condition(sliced, [&](const Condition& condition) { condition.for_each_test(note); });
    std::ranges::for_each(doors, note, Test::set);
    return leads_on;
}

/// Works from the last irreversible move back to the first, and proves what lies beyond each as a dungeon of its own.
///
/// Premises: the move only travels or gains; nothing irreversible lies beyond it; and all that matters there is flags
/// that never fall, and at most one kind of key. It is then enough to try with no key in hand: a party that brings
/// more, and still runs out, opens doors in an order in which the party with none would run out sooner. For the same
/// reason it is enough to try without the flags that lead only to spare keys.
class Summariser {
public:
    Summariser(const Analysis& analysis, Budget& budget)
        : analysis_(analysis), budget_(budget), network_(analysis.network), victory_(network_.add_node({.wins = {}})),
          is_pending_(network_.moves.size()), leads_on_(find_what_leads_on(analysis, budget)) {}

    std::optional<Network> run() && {
        std::vector<MoveId> moves = analysis_.irreversible_moves();
        std::ranges::for_each(moves, [&](MoveId move) { is_pending_[move] = 1; });
        std::ranges::reverse(moves);
        while (std::erase_if(moves, [&](MoveId move) { return try_to_summarise(move); }) > 0) {
        }
        return has_summarised_ ? std::optional(std::move(network_)) : std::nullopt;
    }

private:
    /// The moves that might be made after one, unless an irreversible move is among them.
    std::optional<std::vector<MoveId>> moves_beyond(MoveId entry) const {
        std::vector<MoveId> moves;
        Flags<Node> is_seen(network_.nodes.size());
        budget_.count_work(network_.nodes.size() / 16);
        for (std::vector<NodeId> pending{network_.moves[entry].to}; !pending.empty();) {
            const NodeId node = pending.back();
            pending.pop_back();
            if (std::exchange(is_seen[node], 1) != 0 || network_.nodes[node].wins.is_always()) {
                continue;
            }
            budget_.count_work(std::ssize(network_.nodes[node].moves));
            for (const MoveId move : network_.nodes[node].moves) {
                if (is_pending_[move] != 0) {
                    return std::nullopt;
                }
                moves.push_back(move);
                pending.push_back(network_.moves[move].to);
            }
        }
        return moves;
    }

    /// What the part beyond reads, and what guards the keys that lie there.
    Flags<Variable> find_what_matters(MoveId entry, std::vector<MoveId> beyond) const {
        Flags<Variable> matters(network_.variable_count());
        const auto note = [&](Test test) { matters[test.variable] = 1; };
        network_.wins_when.for_each_test(note);
        std::ranges::for_each(beyond, [&](MoveId id) { network_.moves[id].needs.for_each_test(note); });
        beyond.push_back(entry);
        for (const MoveId id : beyond) {
            network_.nodes[network_.moves[id].to].wins.for_each_test(note);
            for (const VariableId raised : analysis_.traits.moves[id].may_raise) {
                matters[raised] |= analysis_.traits.variables[raised].gives ? 1 : 0;
            }
        }
        return matters;
    }

    /// A flag that marks a key as taken does not: a party that brings it may have spent that key.
    bool only_helps(VariableId flag) const {
        const VariableTraits& traits = analysis_.traits.variables[flag];
        return traits.is_lasting() && !traits.gives && leads_on_[flag] == 0;
    }

    /// The flags that matter, and that the party may or may not have brought. Nothing, if a premise fails.
    std::optional<std::vector<VariableId>> find_unknowns(MoveId entry, const Flags<Variable>& matters,
                                                         const Values& known) const {
        Closure before(analysis_.network, analysis_.traits, analysis_.reversible, budget_);
        before.ban(entry, true); // it is made at most once, since it does not lie beyond itself
        before.begin(analysis_.network.start);
        Values may_have = before.values();
        std::ranges::for_each(before.relax(false).raised, [&](VariableId variable) { may_have[variable] = 1; });

        std::vector<VariableId> unknowns;
        int kinds_of_key = 0;
        for (const VariableId id : matters.ids()) {
            const VariableTraits& traits = analysis_.traits.variables[id];
            if (matters[id] == 0) {
                continue;
            }
            if (traits.may_fall || !traits.is_flag) {
                if (!traits.may_fall || !traits.is_monotone || traits.is_shown || ++kinds_of_key > 1) {
                    return std::nullopt;
                }
            } else if (known[id] == 0 && may_have[id] > 0 && !only_helps(id)) {
                unknowns.push_back(id);
            }
        }
        return unknowns.size() <= most_unknowns ? std::optional(unknowns) : std::nullopt;
    }

    /// The least that the party has when it is about to make the move.
    Values least_before(MoveId entry) const {
        Values values = network_.start.values;
        const std::vector<VariableId>& given = analysis_.traits.moves[entry].may_raise;
        for (const VariableId id : values.ids()) {
            const bool is_known = analysis_.landmarks.after(entry).has(id) && std::ranges::count(given, id) == 0;
            values[id] = analysis_.traits.variables[id].may_fall ? 0 : is_known ? 1 : values[id];
        }
        return values;
    }

    bool cannot_lose_from(const State& state) {
        budget_.count_work(std::int64_t{16} * network_.size());
        Network part = network_;
        part.start = state;
        const Analysis beyond(slice(std::move(part)));
        return WinFinder(beyond, budget_).can_win(beyond.network.start) &&
               KeyCheck(beyond, budget_).examine(beyond.network.start) == KeyCheck::Result::safe;
    }

    /// True once the move is a win, or is known not to be one that can be.
    bool try_to_summarise(MoveId entry) {
        if (analysis_.traits.moves[entry].kind == MoveKind::other) {
            return true;
        }
        const auto beyond = moves_beyond(entry);
        if (!beyond) {
            return false;
        }
        const Values least = least_before(entry);
        const auto unknowns = find_unknowns(entry, find_what_matters(entry, *beyond), least);
        if (!unknowns) {
            return true;
        }
        for (unsigned brought = 0; brought < 1U << unknowns->size(); ++brought) {
            State state{.values = least};
            for (std::size_t index = 0; index < unknowns->size(); ++index) {
                state.values[(*unknowns)[index]] = static_cast<int>((brought >> index) & 1U);
            }
            Journal unused;
            state.at = perform(network_, network_.moves[entry], state.values, unused);
            if (!cannot_lose_from(state)) {
                return true;
            }
        }
        make_a_win(network_, entry, victory_);
        is_pending_[entry] = 0;
        has_summarised_ = true;
        return true;
    }

    const Analysis& analysis_;
    Budget& budget_;
    Network network_;
    NodeId victory_;
    Flags<Move> is_pending_;
    Flags<Variable> leads_on_;
    bool has_summarised_ = false;
};

} // namespace

std::optional<Network> summarise_safe_parts(const Analysis& analysis, Budget& budget) {
    return Summariser(analysis, budget).run();
}

} // namespace lintel::prove
