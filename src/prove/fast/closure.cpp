#include "prove/fast/closure.hpp"

#include "prove/exact/explicit_search.hpp"

#include <algorithm>
#include <cassert>

namespace lintel::prove {
namespace {

/// In the relaxation, the value of a variable that may rise. It passes every test.
constexpr int any_value = rules::unbounded;

} // namespace

Closure::Closure(const Network& network, const Traits& traits, const Flags<Move>& free, Budget& budget, Mode mode)
    : network_(network), traits_(traits), free_(free), budget_(budget), mode_(mode), values_(network.start.values),
      visited_in_(network.nodes.size()), is_banned_(network.moves.size()) {}

void Closure::begin(const State& state) {
    roll_back({});
    budget_.count_work(values_.size() / 8);
    values_ = state.values;
    land(state.at);
    close();
}

NodeId Closure::choose(MoveId id) {
    const Move& move = network_.moves[id];
    assert(mode_ == Mode::exact && has_reached(move.from) && move.is_open(values_));
    const std::size_t before = journal_.size();
    const NodeId landing = perform(network_, move, values_, journal_);
    trace_.push_back({.move = id, .is_choice = true, .has_effect = journal_.size() > before, .landing = landing});
    // Unlocking a door leaves all within reach that was, unless it makes a win of a node that the party came through.
    if (traits_.moves[id].kind == MoveKind::spend && move.stays() && !has_reached_win()) {
        wake_readers(before);
    } else {
        ++era_;
        frontier_start_ = frontier_.size();
        can_win_ = false;
        land(landing);
    }
    close();
    return landing;
}

void Closure::suppose(std::span<const VariableId> variables, NodeId node) {
    const std::size_t before = journal_.size();
    budget_.count_work(std::ssize(variables) / 8);
    for (const VariableId variable : variables) {
        assert(traits_.variables[variable].is_lasting());
        raise(variable, 1);
    }
    wake_readers(before);
    if (node) {
        visit(node);
    }
    close();
}

void Closure::suppose(Landmarks::Known known, NodeId node, NodeId until) {
    assert(mode_ != Mode::exact && visits_.empty());
    known_ = known;
    if (node) {
        visit(node);
    }
    close(until);
}

bool Closure::leads(Landmarks::Known known, NodeId from, NodeId to) {
    const Mark before = mark();
    suppose(known, from, to);
    const bool is_there = has_reached(to);
    roll_back(before);
    return is_there;
}

void Closure::lend(VariableId key, int amount) {
    assert(!traits_.variables[key].is_shown);
    journal_.emplace_back(key, std::exchange(values_[key], values_[key] + amount));
}

Closure::Mark Closure::mark() const {
    return {journal_.size(), visits_.size(), trace_.size(), frontier_.size(), frontier_start_, era_, can_win_, known_};
}

void Closure::roll_back(const Mark& mark) {
    prove::roll_back(values_, journal_, mark.journal);
    for (; visits_.size() > mark.visits; visits_.pop_back()) {
        visited_in_[visits_.back().first] = visits_.back().second;
    }
    trace_.resize(mark.trace);
    frontier_.resize(mark.frontier);
    frontier_start_ = mark.frontier_start;
    era_ = mark.era;
    can_win_ = mark.can_win;
    known_ = mark.known;
    is_relaxed_ = false;
    queue_.clear();
}

bool Closure::passes(Test test) const {
    const int value = values_[test.variable];
    if (mode_ != Mode::exact) {
        return test.is_lower_bound() && !traits_.variables[test.variable].may_fall &&
               (value >= test.least || (test.least == 1 && known_.has(test.variable)));
    }
    return test.holds(value) ||
           (is_relaxed_ && (value == any_value || (value > test.most && traits_.variables[test.variable].may_fall)));
}

bool Closure::holds(const Condition& condition) const {
    return condition.holds_if([&](Test test) { return passes(test); });
}

bool Closure::is_open(MoveId id) const {
    const Move& move = network_.moves[id];
    // To a `sure` closure, a gain that has been made already is as good as one that can be made.
    return is_banned_[id] == 0 && (!move.once || mode_ != Mode::exact || passes(Test::unset(move.once))) &&
           holds(move.needs);
}

std::vector<MoveId> Closure::open_choices(bool only_careful) const {
    budget_.count_work(std::ssize(frontier()) / 4);
    std::vector<MoveId> choices;
    for (const MoveId move : frontier()) {
        if (free_[move] == 0 && (network_.moves[move].is_careful || !only_careful) && is_open(move)) {
            choices.push_back(move);
        }
    }
    return choices;
}

std::string Closure::key() const {
    std::string key((visited_in_.size() + 7) / 8, '\0');
    for (const NodeId node : visited_in_.ids()) {
        if (has_reached(node)) {
            key[node.index / 8] = static_cast<char>(key[node.index / 8] | 1 << (node.index % 8));
        }
    }
    key += pack(values_);
    budget_.count_work(2 * std::ssize(key));
    return key;
}

bool Closure::ends_at(NodeId node) {
    const Condition& wins = network_.nodes[node].wins;
    if (mode_ != Mode::exact) {
        return !wins.is_never();
    }
    const bool ends = is_relaxed_ ? wins.is_always() : holds(wins);
    can_win_ |= ends;
    return ends;
}

void Closure::land(NodeId node) {
    if (!holds(network_.wins_when)) {
        visit(node);
    }
}

void Closure::visit(NodeId node) {
    if (has_reached(node) || ends_at(node)) {
        return;
    }
    visits_.emplace_back(node, std::exchange(visited_in_[node], era_));
    budget_.count_work(std::ssize(network_.nodes[node].moves));
    for (const MoveId move : network_.nodes[node].moves) {
        if (is_relaxed_ || (free_[move] != 0 && is_open(move))) {
            queue_.push_back(move);
        } else if (free_[move] == 0 || !network_.moves[move].needs.is_monotone()) {
            frontier_.push_back(move); // any other is woken when something that it needs rises
        }
    }
}

void Closure::wake_readers(std::size_t journal_length) {
    for (std::size_t index = journal_length; index < journal_.size(); ++index) {
        const VariableTraits& traits = traits_.variables[journal_[index].first];
        if (!is_relaxed_ && !traits.is_shown) {
            continue; // keys come and go all the time, and no free move reads them
        }
        budget_.count_work(std::ssize(traits.readers) / 4);
        for (const MoveId move : traits.readers) {
            if ((is_relaxed_ || free_[move] != 0) && has_reached(network_.moves[move].from)) {
                queue_.push_back(move);
            }
        }
    }
}

void Closure::raise(VariableId variable, int value) {
    const int now = values_[variable];
    const VariableTraits& traits = traits_.variables[variable];
    // One is as good as any number if only a flag's tests or only spending reads it.
    const bool is_enough = now > 0 && (traits.is_flag || (traits.is_monotone && traits.is_only_spent));
    if (now < value && !is_enough) {
        journal_.emplace_back(variable, now);
        values_[variable] = value;
    }
}

void Closure::make_free(MoveId id) {
    const Move& move = network_.moves[id];
    assert(traits_.moves[id].kind == MoveKind::travel || traits_.moves[id].kind == MoveKind::gain);
    const std::size_t before = journal_.size();
    if (mode_ == Mode::sure) {
        std::ranges::for_each(traits_.moves[id].may_raise, [&](VariableId variable) { raise(variable, 1); });
    } else if (traits_.moves[id].kind == MoveKind::gain) {
        perform(network_, move, values_, journal_);
    }
    const bool has_effect = journal_.size() > before;
    if (has_effect || !has_reached(move.to)) {
        trace_.push_back({.move = id, .has_effect = has_effect});
        wake_readers(before);
        visit(move.to);
    }
    // A party with less in hand might have got past this goal, so the relaxation must.
    if (!has_reached(move.to) && !network_.nodes[move.to].wins.is_always()) {
        frontier_.push_back(id);
    }
}

void Closure::close(NodeId until) {
    for (std::size_t next = 0; next < queue_.size() && !(until && has_reached(until)); ++next) {
        if (const MoveId move = queue_[next]; is_open(move)) {
            make_free(move);
        }
    }
    queue_.clear();
    notice_wins();
}

bool Closure::has_reached_win() const {
    return holds(network_.wins_when) || std::ranges::any_of(traits_.conditional_goals, [&](NodeId goal) {
               return has_reached(goal) && holds(network_.nodes[goal].wins);
           });
}

void Closure::notice_wins() {
    budget_.count_work(std::ssize(traits_.conditional_goals) / 4);
    can_win_ = can_win_ || has_reached_win();
}

void Closure::make_relaxed(MoveId id, Relaxation& relaxation) {
    const std::size_t before = journal_.size();
    if (free_[id] == 0) {
        relaxation.choices.push_back(id);
    }
    for (const VariableId variable : traits_.moves[id].may_raise) {
        raise(variable, any_value);
    }
    wake_readers(before);
    const auto arrive = [&](NodeId node) {
        if (!has_reached(node)) {
            relaxation.nodes.push_back(node);
            visit(node);
        }
    };
    arrive(network_.moves[id].to);
    std::ranges::for_each(traits_.moves[id].may_land, arrive);
}

Relaxation Closure::relax(bool only_careful) {
    const Mark before = mark();
    Relaxation relaxation;
    is_relaxed_ = true;
    budget_.count_work(std::ssize(frontier()) / 4);
    queue_.assign(frontier().begin(), frontier().end());
    for (std::size_t next = 0; next < queue_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        const MoveId move = queue_[next];
        if ((network_.moves[move].is_careful || !only_careful) && is_open(move)) {
            make_relaxed(move, relaxation);
        }
    }
    budget_.count_work(std::ssize(queue_) / 2);
    notice_wins();
    relaxation.wins = can_win_;
    for (std::size_t index = before.journal; index < journal_.size(); ++index) {
        relaxation.raised.push_back(journal_[index].first);
    }
    roll_back(before);
    return relaxation;
}

} // namespace lintel::prove
