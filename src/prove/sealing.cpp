#include "prove/shortcuts.hpp"

#include "prove/key_search.hpp"
#include "prove/play_search.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// A cut with more variables in doubt than this is left to the search.
constexpr std::size_t most_unknowns = 6;

void seal(Network& network, MoveId id, NodeId victory) {
    Move& move = network.moves[id];
    move.changes.clear();
    move.fires.clear();
    move.once = {};
    move.to = victory;
    // Beating a timer never counts toward a win.
    move.needs = move.careful ? move.needs : Condition::never();
}

/// Seals cuts from the last back to the first, proving what lies beyond each as a dungeon of its own.
class Sealer {
public:
    Sealer(const Analysis& analysis, Budget& budget)
        : analysis_(analysis), budget_(budget), network_(analysis.network), victory_(network_.nodes.add({.wins = {}})),
          is_open_cut_(network_.moves.size()) {}

    std::optional<Network> run() && {
        std::vector<MoveId> cuts = analysis_.cuts();
        std::ranges::for_each(cuts, [&](MoveId cut) { is_open_cut_[cut] = 1; });
        std::ranges::reverse(cuts);
        while (std::erase_if(cuts, [&](MoveId cut) { return try_to_seal(cut); }) > 0) {
        }
        return has_sealed_ ? std::optional(std::move(network_)) : std::nullopt;
    }

private:
    /// The moves that might be made after the cut, unless another cut is among them.
    std::optional<std::vector<MoveId>> moves_beyond(MoveId cut) const {
        std::vector<MoveId> moves;
        Flags<Node> is_seen(network_.nodes.size());
        budget_.count_work(network_.nodes.size() / 16);
        for (std::vector<NodeId> pending{network_.moves[cut].to}; !pending.empty();) {
            const NodeId node = pending.back();
            pending.pop_back();
            if (std::exchange(is_seen[node], 1) != 0 || network_.nodes[node].wins.is_always()) {
                continue;
            }
            budget_.count_work(std::ssize(network_.nodes[node].moves));
            for (const MoveId move : network_.nodes[node].moves) {
                if (is_open_cut_[move] != 0) {
                    return std::nullopt;
                }
                moves.push_back(move);
                pending.push_back(network_.moves[move].to);
            }
        }
        return moves;
    }

    /// What the part beyond the cut reads, or guards its keys with, and the party may or may not have brought.
    /// Spare keys are no such doubt: with one kind and no cut, more of them never make a way to lose.
    std::optional<std::vector<VariableId>> find_unknowns(MoveId cut, const std::vector<MoveId>& beyond,
                                                         const Values& known) const {
        const Network& whole = analysis_.network;
        Flags<Variable> matters(whole.variable_count());
        const auto note = [&](Test test) { matters[test.variable] = 1; };
        for_each_test(whole.wins_when, note);
        for_each_test(network_.nodes[network_.moves[cut].to].wins, note);
        for (const VariableId raised : analysis_.traits.moves[cut].may_raise) {
            matters[raised] |= analysis_.traits.variables[raised].gives ? 1 : 0;
        }
        for (const MoveId id : beyond) {
            for_each_test(network_, network_.moves[id], note);
            for_each_test(network_.nodes[network_.moves[id].to].wins, note);
            for (const VariableId raised : analysis_.traits.moves[id].may_raise) {
                matters[raised] |= analysis_.traits.variables[raised].gives ? 1 : 0;
            }
        }
        Explorer before(whole, analysis_.traits, analysis_.reversible, budget_);
        before.ban(cut, true);
        before.begin(whole.start);
        const std::vector<VariableId> later = before.look_ahead(false).raised;
        Values may_have = before.values();
        std::ranges::for_each(later, [&](VariableId variable) { may_have[variable] = 1; });

        std::vector<VariableId> unknowns;
        int kinds_of_key = 0;
        for (const VariableId id : matters.ids()) {
            const VariableTraits& traits = analysis_.traits.variables[id];
            if (matters[id] == 0) {
                continue;
            }
            if (traits.may_fall) {
                kinds_of_key += traits.is_benign && !traits.is_shown ? 1 : 2; // any other count rules the cut out
            } else if (known[id] == 0 && may_have[id] > 0) {
                unknowns.push_back(id);
            }
        }
        return kinds_of_key <= 1 && unknowns.size() <= most_unknowns ? std::optional(unknowns) : std::nullopt;
    }

    bool cannot_lose_from(const State& state) {
        budget_.count_work(std::int64_t{16} * network_.size());
        const State start = std::exchange(network_.start, state);
        const Analysis beyond(network_);
        const bool is_safe =
            WinFinder(beyond, budget_).can_win(state) && CalmJudge(beyond, budget_).examine(state) == Calm::safe;
        network_.start = start;
        return is_safe;
    }

    /// True once the cut is sealed, or is known not to be one that can be.
    bool try_to_seal(MoveId cut) {
        if (analysis_.traits.moves[cut].kind == MoveKind::upset) {
            return true;
        }
        const auto beyond = moves_beyond(cut);
        if (!beyond) {
            return false;
        }
        State landing{network_.moves[cut].to, network_.start.values};
        for (const VariableId id : landing.values.ids()) {
            landing.values[id] = analysis_.traits.variables[id].may_fall ? 0 : landing.values[id];
        }
        std::ranges::for_each(analysis_.landmarks.after(cut), [&](VariableId known) { landing.values[known] = 1; });
        // What the cut itself hands out, it hands out only to a party that has not had it.
        for (const VariableId raised : analysis_.traits.moves[cut].may_raise) {
            landing.values[raised] =
                network_.start.values[raised] > 0 && !analysis_.traits.variables[raised].may_fall ? 1 : 0;
        }
        const auto unknowns = find_unknowns(cut, *beyond, landing.values);
        for (unsigned brought = 0; unknowns && brought < 1U << unknowns->size(); ++brought) {
            State state = landing;
            for (std::size_t index = 0; index < unknowns->size(); ++index) {
                state.values[(*unknowns)[index]] = static_cast<int>((brought >> index) & 1U);
            }
            Journal unused;
            perform(network_, network_.moves[cut], state.values, unused);
            if (!cannot_lose_from(state)) {
                return true;
            }
        }
        if (unknowns) {
            seal(network_, cut, victory_);
            is_open_cut_[cut] = 0;
            has_sealed_ = true;
        }
        return true;
    }

    const Analysis& analysis_;
    Budget& budget_;
    Network network_;
    NodeId victory_;
    Flags<Move> is_open_cut_;
    bool has_sealed_ = false;
};

} // namespace

std::optional<Network> seal_safe_cuts(const Analysis& analysis, Budget& budget) {
    return Sealer(analysis, budget).run();
}

Network seal_every_cut(const Analysis& analysis) {
    Network sealed = analysis.network;
    const NodeId victory = sealed.nodes.add({.wins = {}});
    for (const MoveId cut : analysis.cuts()) {
        seal(sealed, cut, victory);
    }
    return sealed;
}

} // namespace lintel::prove
