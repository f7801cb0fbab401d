#include "prove/shortcuts.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// Checks that no door which shuts for good parts anything.
class Propper {
public:
    Propper(const Analysis& analysis, Budget& budget)
        : analysis_(analysis), network_(analysis.network), budget_(budget),
          wary_(network_, analysis.traits, analysis.reversible, budget, Explorer::Outlook::wary),
          shuts_(network_.variable_count()), is_accounted_for_(network_.moves.size()) {}

    bool is_every_door_needless() {
        for (const MoveId id : network_.moves.ids()) {
            for_each_test(network_.moves[id].needs, [&](Test test) {
                if (!test.is_lower_bound()) {
                    shuts_[test.variable].push_back(id);
                }
            });
        }
        for (const VariableId variable : shuts_.ids()) {
            if (!shuts_[variable].empty() &&
                (analysis_.traits.variables[variable].may_fall || network_.start.values[variable] > 0)) {
                return false;
            }
        }
        for (const MoveId id : network_.moves.ids()) {
            for (const VariableId raised : analysis_.traits.moves[id].may_raise) {
                if (!shuts_[raised].empty() && !leaves_a_way_round(id, shuts_[raised])) {
                    return false;
                }
            }
        }
        const std::vector<MoveId> cuts = analysis_.cuts();
        return !cuts.empty() && std::ranges::all_of(cuts, [&](MoveId cut) { return is_accounted_for_[cut] != 0; });
    }

private:
    bool leaves_a_way_round(MoveId cause, const std::vector<MoveId>& shut) {
        const Move& move = network_.moves[cause];
        if (move.from != move.to || !move.fires.empty()) {
            return false;
        }
        is_accounted_for_[cause] = 1;
        std::vector<VariableId> known = analysis_.landmarks.after(cause);
        if (move.once) {
            known.push_back(move.once);
        }
        const Explorer::Mark blank = wary_.mark();
        wary_.suppose(known, move.to);
        const bool is_joined = std::ranges::all_of(shut, [&](MoveId id) {
            const Move& through = network_.moves[id];
            is_accounted_for_[id] = 1;
            return analysis_.traits.moves[id].kind == MoveKind::travel && wary_.has_reached(through.from) &&
                   (wary_.has_reached(through.to) || is_doorway(through.to, shut));
        });
        wary_.roll_back(blank);
        return is_joined;
    }

    /// Whether all that can be done at the node is to step out to where one of the `shut` moves steps in from.
    bool is_doorway(NodeId node, const std::vector<MoveId>& shut) {
        budget_.count_work(std::ssize(shut));
        return network_.nodes[node].wins.is_never() && std::ranges::all_of(network_.nodes[node].moves, [&](MoveId out) {
                   is_accounted_for_[out] = 1;
                   return analysis_.traits.moves[out].kind == MoveKind::travel &&
                          std::ranges::any_of(shut, [&](MoveId in) {
                              return network_.moves[in].to == node && network_.moves[in].from == network_.moves[out].to;
                          });
               });
    }

    const Analysis& analysis_;
    const Network& network_;
    Budget& budget_;
    Explorer wary_;
    Pool<Variable, std::vector<MoveId>> shuts_;
    Flags<Move> is_accounted_for_;
};

} // namespace

std::optional<Network> prop_needless_doors(const Analysis& analysis, Budget& budget) {
    if (!Propper(analysis, budget).is_every_door_needless()) {
        return std::nullopt;
    }
    Network propped = analysis.network;
    for (Move& move : propped.moves) {
        move.needs =
            move.needs.with_tests([](Test test) { return test.is_lower_bound() ? Condition(test) : Condition{}; });
    }
    return propped;
}

} // namespace lintel::prove
