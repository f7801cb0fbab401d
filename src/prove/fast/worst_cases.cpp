#include "prove/fast/worst_cases.hpp"

#include "prove/fast/best_first.hpp"

#include <map>

namespace lintel::prove {
namespace {

/// How a search treats a refill that can be taken only once.
enum class Refills {
    never, ///< what it finds, every greater state that can be reached can do too
    always ///< what it does not find, no lesser state can do
};

bool is_careful_and_open(const Network& network, const Dominance& dominance, Refills refills, MoveId id,
                         const Values& values) {
    const Move& move = network.moves[id];
    if (refills == Refills::always && move.once && dominance.order.has(move.once)) {
        return move.is_careful && move.needs.holds(values);
    }
    return move.is_careful && dominance.is_dependable[id] != 0 && move.is_open(values);
}

/// An upward-closed set of states, held as its least members.
class UpwardSet {
public:
    UpwardSet(const Order& order, Budget& budget) : order_(order), budget_(budget) {}

    /// The least members that the state can be compared with.
    std::span<const Values> beside(const State& state) const {
        const auto found = least_.find(order_.key_of(state));
        const std::span<const Values> members = found != least_.end() ? found->second : std::span<const Values>();
        budget_.count_work(8 + std::ssize(members) * (1 + state.values.size() / 8));
        return members;
    }

    bool contains(const State& state) const {
        return std::ranges::any_of(beside(state),
                                   [&](const Values& each) { return Order::is_at_least(state.values, each); });
    }

    void insert(const State& state) {
        if (!contains(state)) {
            budget_.count_work(64 + std::int64_t{4} * state.values.size());
            std::vector<Values>& members = least_[order_.key_of(state)];
            std::erase_if(members, [&](const Values& each) { return Order::is_at_least(each, state.values); });
            members.push_back(state.values);
        }
    }

private:
    const Order& order_;
    Budget& budget_;
    std::map<Order::Key, std::vector<Values>> least_;
};

class WorstCases {
public:
    WorstCases(const Analysis& analysis, const Dominance& dominance, Budget& budget)
        : network_(analysis.network), landmarks_(analysis.landmarks), dominance_(dominance), budget_(budget),
          winning_(dominance.order, budget), covered_(dominance.order, budget) {}

    Solution solve(Question question) {
        const std::optional<Play> win = find_win(network_.start, Refills::never);
        if (!win) {
            return {find_win(network_.start, Refills::always) ? Verdict::undecided : Verdict::unfinishable};
        }
        if (!question.only_winning) {
            cover(network_.start);
        }
        while (!pending_.empty() && !loss_) {
            for (const State& next : successors(pending_.extract(pending_.begin()).mapped())) {
                examine(next);
            }
        }
        if (loss_) {
            return {Verdict::softlock, *win, *loss_};
        }
        return is_in_doubt_ ? Solution{} : Solution{Verdict::proven, *win};
    }

private:
    void examine(const State& state) {
        if (loss_ || covered_.contains(state) || widen(state)) {
            return;
        }
        if (find_win(state, Refills::never)) {
            cover(state);
        } else if (find_win(state, Refills::always) || !explain_trap(state)) {
            covered_.insert(state);
            is_in_doubt_ = true;
        }
    }

    /// The play may end early, in a state that is known to win.
    std::optional<Play> find_win(State state, Refills refills) {
        const auto may_make = [&](MoveId move, const State& from) {
            return is_careful_and_open(network_, dominance_, refills, move, from.values);
        };
        const auto wins = [&](const State& end) {
            return network_.is_won(end.at, end.values) || winning_.contains(end);
        };
        std::optional<Play> play =
            BestFirstSearch{network_, dominance_.usages, dominance_.order, may_make, wins}.from(state, budget_);
        if (play && refills == Refills::never) {
            for (const MoveId move : *play) {
                winning_.insert(state);
                state = after_move(network_, move, std::move(state.values), budget_);
            }
        }
        return play;
    }

    void cover(const State& state) {
        covered_.insert(state);
        pending_.emplace(count_gains(dominance_.usages, state.values), state);
    }

    /// Tries to cover the state and a case beside it with one that is below both. Otherwise each choice of doors to
    /// spend ammunition on would be a case of its own.
    bool widen(const State& state) {
        for (const Values& other : covered_.beside(state)) {
            State meet = state;
            std::ranges::transform(state.values, other, meet.values.begin(),
                                   [](int one, int two) { return std::min(one, two); });
            if (meet != state && find_win(meet, Refills::never)) {
                cover(meet);
                return true;
            }
        }
        return false;
    }

    /// Whatever move a greater state makes, it ends in one that is at least one of these.
    std::vector<State> successors(const State& state) {
        std::vector<State> found;
        const std::span<const Values> least = covered_.beside(state);
        if (network_.is_won(state.at, state.values) || std::ranges::find(least, state.values) == least.end()) {
            return found; // play is over, or a lesser case has taken its place
        }
        for (const MoveId id : network_.nodes[state.at].moves) {
            if (const Move& move = network_.moves[id]; !move.once || state.values[move.once] == 0) {
                for (Values& values : topped_up(move.needs, {state.values})) {
                    found.push_back(after_move(network_, id, std::move(values), budget_));
                }
            }
        }
        return found;
    }

    /// The least ways to raise each of the cases until the condition holds.
    std::vector<Values> topped_up(const Condition& condition, std::vector<Values> cases) {
        if (condition.kind() == Condition::Kind::all) {
            for (const Condition& term : condition.terms()) {
                cases = topped_up(term, std::move(cases));
            }
            return cases;
        }
        std::vector<Values> raised;
        for (Values& values : cases) {
            budget_.count_work(16 + values.size());
            if (condition.holds(values) ||
                (condition.kind() == Condition::Kind::test && raise(values, condition.test()))) {
                raised.push_back(std::move(values));
                continue;
            }
            for (const Condition& term : condition.terms()) {
                std::ranges::move(topped_up(term, {values}), std::back_inserter(raised));
            }
        }
        return raised;
    }

    /// A party that has something also has its landmarks.
    bool raise(Values& values, Test test) const {
        if (!dominance_.order.has(test.variable) || test.least > dominance_.usages[test.variable].ceiling) {
            return false;
        }
        values[test.variable] = test.least;
        for (const VariableId landmark : landmarks_.of(test.variable).list()) {
            if (dominance_.order.has(landmark)) {
                values[landmark] = std::max(values[landmark], 1);
            }
        }
        return true;
    }

    bool is_gain(VariableId id) const { return dominance_.order.has(id) && !dominance_.usages[id].may_fall; }

    /// A case that cannot win may be worse than any real play. So it is given all that does not save it. Then either
    /// some play gets there with no more, and loses; or each play brings one of the other gains, which gives new cases.
    bool explain_trap(const State& trap) {
        State bound = trap;
        for (const VariableId id : bound.values.ids()) {
            if (dominance_.order.has(id) && !is_gain(id)) {
                raise_while_lost(bound, id);
            }
        }
        const State with_few_gains = bound;
        for (const VariableId id : bound.values.ids()) {
            if (is_gain(id)) {
                raise_while_lost(bound, id);
            }
        }
        if (may_arrive_within(bound)) {
            // Few gains make a short play, and leave doors shut on which to waste a count.
            const std::optional<Play> direct = find_arrival(with_few_gains);
            loss_ = direct ? waste_down_to(with_few_gains, *direct) : std::nullopt;
            if (const auto arrival = direct ? direct : find_arrival(bound); arrival && !loss_) {
                loss_ = waste_down_to(bound, *arrival);
            }
            return loss_.has_value();
        }
        for (const VariableId id : bound.values.ids()) {
            if (State richer = trap; is_gain(id) && bound.values[id] == 0 && raise(richer.values, Test::set(id))) {
                examine(richer);
            }
        }
        return true;
    }

    void raise_while_lost(State& lost, VariableId id) {
        for (int top = dominance_.usages[id].ceiling; lost.values[id] < top;) {
            State richer = lost;
            richer.values[id] = top - (top - lost.values[id]) / 2;
            if (find_win(richer, Refills::always)) {
                top = richer.values[id] - 1;
            } else {
                lost = std::move(richer);
            }
        }
    }

    bool gains_more_than(const State& bound, const Move& move) const {
        const auto is_more = [&](VariableId id) { return id && is_gain(id) && bound.values[id] == 0; };
        return is_more(move.once) || std::ranges::any_of(move.changes, [&](const Change& change) {
                   return change.amount > 0 && is_more(change.variable);
               });
    }

    /// False only if every play that gets there has some gain that the bound lacks.
    bool may_arrive_within(const State& bound) {
        const auto may_make = [&](MoveId id, const State& from) {
            const Move& move = network_.moves[id];
            const bool is_open = move.once && dominance_.order.has(move.once) ? move.needs.holds(from.values)
                                                                              : move.is_open(from.values);
            return is_open && !gains_more_than(bound, move);
        };
        const auto has_arrived = [&](const State& state) { return dominance_.order.can_compare(state, bound); };
        return BestFirstSearch{network_, dominance_.usages, dominance_.order, may_make, has_arrived}
            .from(network_.start, budget_)
            .has_value();
    }

    BestFirstSearch search_within(const State& bound, const Order& order,
                                  std::function<bool(const State&)> is_goal) const {
        const auto may_make = [this, &bound](MoveId id, const State& from) {
            const Move& move = network_.moves[id];
            return move.is_open(from.values) && !network_.is_won(from.at, from.values) && !gains_more_than(bound, move);
        };
        return {network_, dominance_.usages, order, may_make, std::move(is_goal)};
    }

    /// A play that gets there with no gain that the bound lacks, but with any counts.
    std::optional<Play> find_arrival(const State& bound) {
        const auto has_arrived = [&](const State& state) { return dominance_.order.can_compare(state, bound); };
        return search_within(bound, dominance_.order, has_arrived).from(network_.start, budget_);
    }

    /// Looks for a way to arrive with low counts too, leaving the play ever further from its end.
    std::optional<Play> waste_down_to(const State& bound, Play play) {
        Flags<Variable> gains(network_.variable_count());
        for (const VariableId id : gains.ids()) {
            gains[id] = is_gain(id) ? 1 : 0;
        }
        const Order by_gains(std::move(gains));
        const BestFirstSearch search = search_within(bound, by_gains, [&](const State& state) {
            return dominance_.order.can_compare(state, bound) && Order::is_at_least(bound.values, state.values);
        });
        for (std::size_t back = 1;; back *= 8) {
            play.resize(play.size() - std::min(back, play.size()));
            if (const std::optional<Play> rest = search.from(state_after(network_, play), budget_)) {
                play.insert(play.end(), rest->begin(), rest->end());
                return up_to_the_losing_move(std::move(play));
            }
            if (play.empty()) {
                return std::nullopt;
            }
        }
    }

    Play up_to_the_losing_move(Play play) {
        while (!play.empty() &&
               !find_win(state_after(network_, std::span(play).first(play.size() - 1)), Refills::always)) {
            play.pop_back();
        }
        return play;
    }

    const Network& network_;
    const Landmarks& landmarks_;
    const Dominance& dominance_;
    Budget& budget_;
    UpwardSet winning_;
    UpwardSet covered_;
    std::multimap<int, State> pending_; ///< fewest gains first
    std::optional<Play> loss_;
    bool is_in_doubt_ = false;
};

Reached reach_with(const Network& network, const Dominance& dominance, Refills refills, Budget& budget) {
    Reached reached{Flags<Node>(network.nodes.size()), Flags<Variable>(network.variable_count())};
    const auto may_make = [&](MoveId move, const State& from) {
        // A lesser state may go on where a greater one has won.
        const bool is_over =
            refills == Refills::never ? network.is_won(from.at, from.values) : network.nodes[from.at].wins.is_always();
        return !is_over && is_careful_and_open(network, dominance, refills, move, from.values);
    };
    const auto note = [&](const State& state) {
        reached.nodes[network.nodes[state.at].origin] = 1;
        for (const VariableId id : state.values.ids()) {
            reached.variables[id] |= state.values[id] > 0 ? 1 : 0;
        }
        return false;
    };
    BestFirstSearch{network, dominance.usages, dominance.order, may_make, note}.from(network.start, budget);
    return reached;
}

} // namespace

bool suits_worst_cases(const Network& network) {
    constexpr int fewest_nodes = 40;
    return network.nodes.size() >= fewest_nodes && Dominance(network).has_refills;
}

Solution solve_worst_cases(const Analysis& analysis, const Dominance& dominance, Question question, Budget& budget) {
    return WorstCases(analysis, dominance, budget).solve(question);
}

std::optional<Reached> reach_best_cases(const Network& network, const Dominance& dominance, Budget& budget) {
    Reached least = reach_with(network, dominance, Refills::never, budget);
    const Reached most = reach_with(network, dominance, Refills::always, budget);
    return least.nodes == most.nodes && least.variables == most.variables ? std::optional(std::move(least))
                                                                          : std::nullopt;
}

} // namespace lintel::prove
