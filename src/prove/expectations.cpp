#include "prove/expectations.hpp"

#include "prove/fast/analysis.hpp"
#include "prove/solve.hpp"

#include <algorithm>
#include <map>
#include <string_view>

namespace lintel::prove {
namespace {

bool surely_sets(const Move& move, VariableId variable) {
    return move.once == variable || std::ranges::find(move.changes, Change::set(variable)) != move.changes.end();
}

class BreachSearch {
public:
    BreachSearch(const Model& model, Budget& budget)
        : model_(model), network_(model.network), budget_(budget), traits_(network_),
          landmarks_(network_, traits_, marks(), network_.variable_count()) {}

    /// A condition holds if each of its conjuncts does, so each is a question of its own.
    std::optional<Breach> judge(const rules::Expectation& expectation) {
        const std::vector<NodeId>& nodes = nodes_of(expectation);
        for (const Condition& conjunct : expectation.needs.conjuncts()) {
            const std::vector<VariableId> enough = lasting_alternatives(conjunct);
            const auto is_set_before = [&](VariableId variable) {
                const auto is_passed = [&](NodeId node) { return landmarks_.is_passed_before(variable.index, node); };
                return network_.start.values[variable] > 0 || std::ranges::all_of(nodes, is_passed);
            };
            if (std::ranges::any_of(enough, is_set_before)) {
                continue;
            }
            Solution solution;
            budget_.try_within(budget_.states_left(), [&](Budget& budget) {
                budget.count_work(std::int64_t{10} * network_.size());
                const Network game = game_for(expectation, conjunct, enough);
                solution = solve(game, Analysis(reduce(game, {})), {.only_winning = true}, budget);
            });
            if (solution.verdict != Verdict::unfinishable) {
                const bool is_broken = solution.verdict == Verdict::proven;
                return Breach{&expectation, is_broken ? std::optional(std::move(solution.win)) : std::nullopt};
            }
        }
        return std::nullopt;
    }

private:
    /// The variables of which any one, once set, makes a conjunct hold for good.
    std::vector<VariableId> lasting_alternatives(const Condition& conjunct) const {
        std::vector<VariableId> variables;
        for (const Condition& each : conjunct.alternatives()) {
            const bool asks_if_set =
                each.kind() == Condition::Kind::test && each.test() == Test::set(each.test().variable);
            if (asks_if_set && !traits_.usages[each.test().variable].may_be_cleared) {
                variables.push_back(each.test().variable);
            }
        }
        return variables;
    }

    /// Marks each move with one such variable that it sets. Most expectations are then settled in a single pass over
    /// the network: every play to the site passes the mark. A mark that is left out only costs a search.
    Pool<Move, int> marks() const {
        Flags<Variable> is_expected(network_.variable_count());
        for (const rules::Expectation& expectation : model_.rules.expectations) {
            for (const Condition& conjunct : expectation.needs.conjuncts()) {
                std::ranges::for_each(lasting_alternatives(conjunct), [&](VariableId each) { is_expected[each] = 1; });
            }
        }
        Pool<Move, int> marked(network_.moves.size(), -1);
        for (const MoveId id : network_.moves.ids()) {
            for (const VariableId raised : traits_.moves[id].may_raise) {
                if (is_expected[raised] != 0 && surely_sets(network_.moves[id], raised)) {
                    marked[id] = raised.index;
                }
            }
        }
        return marked;
    }

    /// A party in a region can walk to each of its squares with nothing changed. So it can be at rest on a site exactly
    /// if it can be in a region that has a square of the site.
    const std::vector<NodeId>& nodes_of(const rules::Expectation& expectation) {
        const auto [known, is_new] = nodes_.try_emplace(expectation.site);
        if (!is_new) {
            return known->second;
        }
        std::vector<NodeId>& nodes = known->second;
        if (expectation.site.empty()) {
            for (const NodeId node : network_.nodes.ids()) {
                if (!network_.nodes[node].wins.is_never() || !network_.wins_when.is_never()) {
                    nodes.push_back(node);
                }
            }
            return nodes;
        }
        for (const Place place : model_.rules.sites.at(expectation.site)) {
            if (const NodeId node = model_.regions.at(place); node && (nodes.empty() || nodes.back() != node)) {
                nodes.push_back(node);
            }
        }
        std::ranges::sort(nodes);
        nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
        return nodes;
    }

    /// The game that breaking one conjunct wins. Its moves have the same numbers as the model's.
    Network game_for(const rules::Expectation& expectation, const Condition& conjunct,
                     std::span<const VariableId> enough) {
        Network game = network_;
        for (Move& move : game.moves) {
            move.is_careful = true;
            move.needs &= !(network_.nodes[move.from].wins | network_.wins_when);
            // No play that makes such a move breaks it. Without them the fast path has fewer orders to try.
            if (std::ranges::any_of(enough, [&](VariableId each) { return surely_sets(move, each); })) {
                move.needs = Condition::never();
                move.changes.clear();
                move.once = {};
            }
        }
        game.wins_when = Condition::never();
        for (Node& node : game.nodes) {
            node.wins = Condition::never();
        }
        for (const NodeId node : nodes_of(expectation)) {
            const Condition is_won = network_.nodes[node].wins | network_.wins_when;
            game.nodes[node].wins = (expectation.site.empty() ? is_won : Condition{}) & !conjunct;
        }
        return game;
    }

    const Model& model_;
    const Network& network_;
    Budget& budget_;
    Traits traits_;
    Landmarks landmarks_;
    std::map<std::string_view, std::vector<NodeId>> nodes_; ///< by site
};

} // namespace

std::vector<Breach> find_breaches(const Model& model, int most, Budget& budget) {
    std::vector<Breach> breaches;
    BreachSearch search(model, budget);
    for (const rules::Expectation& expectation : model.rules.expectations) {
        if (std::optional<Breach> breach = std::ssize(breaches) < most ? search.judge(expectation) : std::nullopt) {
            breaches.push_back(std::move(*breach));
        }
    }
    return breaches;
}

} // namespace lintel::prove
