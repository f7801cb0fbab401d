#include "prove/exact/symbolic_search.hpp"

#include "prove/exact/diagrams.hpp"
#include "prove/exact/explicit_search.hpp"
#include "prove/exact/level_order.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <set>

namespace lintel::prove {
namespace {

/// The operations recurse once for each level, on a stack that WebAssembly limits to 2 MB.
constexpr int most_levels = 5000;
/// Of the variables that decide what one move's triggers do.
constexpr std::int64_t most_cases = 1 << 14;
/// A count that has no top is followed up to this. The search gives up if play goes higher.
constexpr int most_of_unbounded = 64;
constexpr std::int64_t states_to_wander = 2000;

/// One case of a move: while `guard` holds, the value on each level of `tables` is replaced by its entry, or is not
/// allowed if that is -1. The tests of the guard name levels in place of variables.
struct Command {
    Condition guard;
    std::map<int, std::vector<int>> tables;
    bool is_careful = true;
};

/// A network in the terms of decision diagrams.
class Encoding {
public:
    Encoding(const Network& network, Budget& budget)
        : network_(network), budget_(budget), usages_(find_usages(network)), order_(order_levels(network, usages_)),
          tops_(order_.count, 1), values_(network.start.values) {
        if (order_.count > most_levels) {
            throw OutOfBudget{};
        }
        for (const VariableId id : usages_.ids()) {
            if (const int level = order_.of_variable[id]; level >= 0) {
                const int ceiling = usages_[id].ceiling;
                tops_[level] = ceiling == rules::unbounded ? values_[id] + most_of_unbounded : ceiling;
                budget.count_work(std::int64_t{4} * tops_[level]);
            }
        }
    }

    const LevelOrder& order() const { return order_; }
    /// The highest value that the commands deal with, on each level.
    const std::vector<int>& tops() const { return tops_; }

    std::vector<int> vector_of(const State& state) const {
        std::vector<int> vector(order_.count);
        vector[order_.of_node[state.at]] = 1;
        for (const VariableId id : state.values.ids()) {
            if (order_.of_variable[id] >= 0) {
                vector[order_.of_variable[id]] = state.values[id];
            }
        }
        return vector;
    }

    /// Each passes some of the states that are won, and changes nothing.
    std::vector<Command> wins() const {
        std::vector<Command> commands{{.guard = on_levels(network_.wins_when)}};
        for (const NodeId node : network_.nodes.ids()) {
            if (order_.of_node[node] >= 0 && !network_.nodes[node].wins.is_never()) {
                commands.push_back({on_levels(network_.nodes[node].wins), {{order_.of_node[node], {-1, 1}}}});
            }
        }
        return commands;
    }

    /// The commands are found by making the move in every case, so they cannot differ from what it does.
    void add_commands(const Move& move, std::vector<Command>& commands) {
        if (order_.of_node[move.from] < 0) {
            return;
        }
        const Footprint footprint = footprint_of(move);
        std::int64_t cases = 1;
        for (const VariableId variable : footprint.deciding) {
            cases *= top_of(variable) + 1;
            if (cases > most_cases) {
                throw OutOfBudget{};
            }
        }
        const Condition is_unused = move.once ? Condition::is_unset(move.once) : Condition{};
        const Condition is_open = move.needs & is_unused & !network_.nodes[move.from].wins & !network_.wins_when;
        for (std::int64_t number = 0; number < cases; ++number) {
            Condition guard = is_open;
            std::int64_t digits = number;
            for (const VariableId variable : footprint.deciding) {
                const int value = values_[variable] = static_cast<int>(digits % (top_of(variable) + 1));
                digits /= top_of(variable) + 1;
                guard &= Condition(Test{variable, value, value});
            }
            commands.push_back(tabulate(move, footprint));
            commands.back().guard = on_levels(guard);
        }
    }

private:
    struct Footprint {
        std::set<VariableId> deciding; ///< which triggers fire, and whether a landing is safe
        std::set<VariableId> written;
    };

    int top_of(VariableId variable) const { return tops_[order_.of_variable[variable]]; }

    Condition on_levels(const Condition& condition) const {
        return condition.with_tests([&](Test test) {
            if (const int level = order_.of_variable[test.variable]; level >= 0) {
                return Condition(Test{{level}, test.least, test.most});
            }
            return test.holds(network_.start.values) ? Condition{} : Condition::never();
        });
    }

    Footprint footprint_of(const Move& move) const {
        Footprint footprint;
        const auto decides = [&](Test test) {
            if (order_.of_variable[test.variable] >= 0) {
                footprint.deciding.insert(test.variable);
            }
        };
        const auto note_writes = [&](const auto& effect) {
            if (effect.once) {
                footprint.written.insert(effect.once);
            }
            for (const Change& change : effect.changes) {
                footprint.written.insert(change.variable);
                if (change.kind != Change::Kind::assign && !network_.listeners[change.variable].empty()) {
                    decides(Test::set(change.variable));
                }
            }
        };
        note_writes(move);
        for (const TriggerId id : triggers_behind(network_, move)) {
            const Trigger& trigger = network_.triggers[id];
            note_writes(trigger);
            (trigger.once ? trigger.needs & Condition::is_unset(trigger.once) : trigger.needs).for_each_test(decides);
        }
        for (const NodeId landing : landings_of(network_, move)) {
            network_.nodes[landing == network_.dead ? move.to : landing].is_safe.for_each_test(decides);
        }
        return footprint;
    }

    /// With the deciding variables fixed, the same changes are made whatever the others hold, and each of those
    /// changes by itself. So one run finds an entry for every table.
    Command tabulate(const Move& move, const Footprint& footprint) {
        Command command{.is_careful = move.is_careful};
        int highest = 0;
        for (const VariableId variable : footprint.written) {
            command.tables[order_.of_variable[variable]].assign(top_of(variable) + 1, -1);
            highest = std::max(highest, footprint.deciding.contains(variable) ? 0 : top_of(variable));
        }
        NodeId end;
        for (int value = 0; value <= highest; ++value) {
            budget_.count_work(16 + 8 * std::ssize(footprint.written));
            std::vector<int> before;
            for (const VariableId variable : footprint.written) {
                if (!footprint.deciding.contains(variable)) {
                    values_[variable] = std::min(value, top_of(variable));
                }
                before.push_back(values_[variable]);
            }
            end = perform(network_, move, values_, journal_);
            for (auto was = before.begin(); const VariableId variable : footprint.written) {
                command.tables[order_.of_variable[variable]][*was++] = values_[variable];
            }
            roll_back(values_, journal_, 0);
        }
        command.tables[order_.of_node[end]] = {1, -1};
        command.tables[order_.of_node[move.from]] = {-1, end == move.from ? 1 : 0};
        return command;
    }

    const Network& network_;
    Budget& budget_;
    Usages usages_;
    LevelOrder order_;
    std::vector<int> tops_;
    Values values_;
    Journal journal_;
};

enum class Sense { forward, backward };

/// Turns a command into a relation, by Shannon expansion from its top level down.
class RelationBuilder {
public:
    RelationBuilder(Diagrams& diagrams, const std::vector<int>& tops, const Command& command, Sense sense,
                    Budget& budget)
        : diagrams_(diagrams), tops_(tops), command_(command), sense_(sense), budget_(budget) {}

    Diagram build(const Condition& guard, int below) {
        if (guard.is_never()) {
            return empty_set;
        }
        const auto next_table = command_.tables.lower_bound(below);
        int level = next_table == command_.tables.begin() ? -1 : std::prev(next_table)->first;
        int tests = 0;
        guard.for_each_test([&](Test test) { level = std::max(level, test.variable.index), ++tests; });
        if (level < 0) {
            return terminal;
        }
        const auto [known, is_new] = built_.try_emplace({level, guard});
        if (is_new) {
            budget_.count_work(std::int64_t{8} * (tests + 1) * (tops_[level] + 1));
            known->second = expand(guard, level);
        }
        return known->second;
    }

private:
    Diagram expand(const Condition& guard, int level) {
        const auto table = command_.tables.find(level);
        std::vector<Arc> arcs;
        for (int value = 0; value <= tops_[level]; ++value) {
            const int next = table != command_.tables.end() ? table->second[value] : value;
            const Condition rest = next < 0 ? Condition::never() : guard.with_tests([&](Test test) {
                return test.variable.index != level ? Condition(test)
                       : test.holds(value)          ? Condition{}
                                                    : Condition::never();
            });
            if (const Diagram child = build(rest, level); child != empty_set) {
                arcs.push_back(sense_ == Sense::forward ? Arc{value, next, child} : Arc{next, value, child});
            }
        }
        std::ranges::sort(arcs);
        return diagrams_.make(level, arcs);
    }

    Diagrams& diagrams_;
    const std::vector<int>& tops_;
    const Command& command_;
    Sense sense_;
    Budget& budget_;
    std::map<std::pair<int, Condition>, Diagram> built_;
};

/// The states that can be reached.
class StateSpace {
public:
    StateSpace(const Network& network, bool only_careful, Budget& budget)
        : budget_(budget), encoding_(network, budget), diagrams_(encoding_.order().count, budget) {
        for (const Move& move : network.moves) {
            if (move.is_careful || !only_careful) {
                encoding_.add_commands(move, commands_);
            }
        }
        all_ = Saturation(diagrams_, relations(Sense::forward, false)).closure_of(encoding_.vector_of(network.start));
        highest_ = diagrams_.highest_values(all_);
        if (!std::ranges::equal(highest_, encoding_.tops(), std::less_equal{})) {
            throw OutOfBudget{}; // no command goes on from such a state
        }
    }

    Diagram all() const { return all_; }
    Diagram all_but(Diagram set) { return diagrams_.subtract(all_, set); }
    const LevelOrder& order() const { return encoding_.order(); }
    bool is_ever_set(int level) const { return level >= 0 && highest_[level] > 0; }

    StateTest test_for(Diagram set) const {
        return [this, set](const State& state) { return diagrams_.contains(set, encoding_.vector_of(state)); };
    }

    Diagram won() {
        Saturation no_moves(diagrams_, {});
        Diagram found = empty_set;
        for (const Command& win : encoding_.wins()) {
            found = diagrams_.unite(found, no_moves.closure_within(all_, all_, relation_of(win, Sense::forward)));
        }
        return found;
    }

    /// The states from which some play reaches the set.
    Diagram leading_to(Diagram set, bool only_careful) {
        return Saturation(diagrams_, relations(Sense::backward, only_careful)).closure_within(all_, set);
    }

private:
    Diagram relation_of(const Command& command, Sense sense) {
        return RelationBuilder(diagrams_, encoding_.tops(), command, sense, budget_)
            .build(command.guard, diagrams_.levels());
    }

    std::vector<Diagram> relations(Sense sense, bool only_careful) {
        std::vector<Diagram> found;
        for (const Command& command : commands_) {
            if (command.is_careful || !only_careful) {
                found.push_back(relation_of(command, sense));
            }
        }
        return found;
    }

    Budget& budget_;
    Encoding encoding_;
    Diagrams diagrams_;
    std::vector<Command> commands_;
    Diagram all_ = empty_set;
    std::vector<int> highest_;
};

} // namespace

Solution solve_symbolically(const Network& network, Question question, Budget& budget) {
    StateSpace space(network, question.only_winning, budget);
    const Diagram winnable = space.leading_to(space.won(), true);
    const auto is_won = [&](const State& state) { return network.is_won(state.at, state.values); };
    const StateTest can_win = space.test_for(winnable);
    if (!can_win(network.start)) {
        return {.verdict = Verdict::unfinishable};
    }
    const std::optional<Play> win = find_play(network, true, can_win, is_won, budget);
    assert(win);
    if (question.only_winning || winnable == space.all()) {
        return win ? Solution{Verdict::proven, *win} : Solution{};
    }
    const Diagram lost = space.all_but(winnable);
    // A party that only wanders is often stranded soon, which spares finding all the states that lead to a loss.
    std::optional<Play> loss;
    budget.try_within(std::min(states_to_wander, budget.states_left() / 4), [&](Budget& share) {
        loss = find_play(network, false, space.test_for(space.all()), space.test_for(lost), share);
    });
    if (!loss) {
        loss = find_play(network, false, space.test_for(space.leading_to(lost, false)), space.test_for(lost), budget);
    }
    assert(loss);
    return win && loss ? Solution{Verdict::softlock, *win, *loss} : Solution{};
}

Reached reach_symbolically(const Network& network, Budget& budget) {
    const StateSpace space(network, true, budget);
    Reached reached{Flags<Node>(network.nodes.size()), Flags<Variable>(network.variable_count())};
    for (const NodeId node : network.nodes.ids()) {
        reached.nodes[network.nodes[node].origin] |= space.is_ever_set(space.order().of_node[node]) ? 1 : 0;
    }
    for (const VariableId id : reached.variables.ids()) {
        reached.variables[id] =
            network.start.values[id] > 0 || space.is_ever_set(space.order().of_variable[id]) ? 1 : 0;
    }
    return reached;
}

} // namespace lintel::prove
