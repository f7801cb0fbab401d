#include "prove/explorer.hpp"

#include <algorithm>
#include <limits>

namespace lintel::prove {
namespace {

/// The value, while looking ahead, of a variable that may be set later but is not now.
constexpr int imagined = std::numeric_limits<int>::max();

} // namespace

Explorer::Explorer(const Network& network, const Traits& traits, const Flags<Move>& free, Budget& budget,
                   Outlook outlook)
    : network_(network), traits_(traits), free_(free), budget_(budget), outlook_(outlook),
      values_(network.start.values), visited_in_(network.nodes.size()), is_banned_(network.moves.size()) {}

void Explorer::begin(const State& state) {
    roll_back({.era = 1});
    budget_.count_work(values_.size() / 8);
    values_ = state.values;
    land(state.at);
    settle();
}

NodeId Explorer::choose(MoveId move) {
    const std::size_t before = journal_.size();
    const NodeId landing = perform(network_, network_.moves[move], values_, journal_);
    deeds_.push_back({.move = move, .is_choice = true, .has_effect = journal_.size() > before});
    if (traits_.moves[move].kind == MoveKind::spend) {
        wake_readers(before);
    } else {
        ++era_;
        frontier_start_ = frontier_.size();
        can_win_ = false;
        land(landing);
    }
    settle();
    return landing;
}

void Explorer::assume(std::span<const VariableId> variables, NodeId node) {
    const std::size_t before = journal_.size();
    budget_.count_work(std::ssize(variables) / 8);
    for (const VariableId variable : variables) {
        raise(variable, 1);
    }
    wake_readers(before);
    if (node) {
        visit(node);
    }
}

void Explorer::suppose(std::span<const VariableId> variables, NodeId node) {
    assume(variables, node);
    settle();
}

bool Explorer::leads(std::span<const VariableId> variables, NodeId from, NodeId to) {
    const Mark before = mark();
    assume(variables, from);
    settle(to);
    const bool is_there = has_reached(to);
    roll_back(before);
    return is_there;
}

Explorer::Mark Explorer::mark() const {
    return {journal_.size(), visits_.size(), deeds_.size(), frontier_.size(), frontier_start_, era_, can_win_};
}

void Explorer::roll_back(const Mark& mark) {
    prove::roll_back(values_, journal_, mark.journal);
    for (; visits_.size() > mark.visits; visits_.pop_back()) {
        visited_in_[visits_.back().first] = visits_.back().second;
    }
    deeds_.resize(mark.deeds);
    frontier_.resize(mark.frontier);
    frontier_start_ = mark.frontier_start;
    era_ = mark.era;
    can_win_ = mark.can_win;
    is_imagining_ = false;
    queue_.clear();
}

bool Explorer::passes(Test test) const {
    const int value = values_[test.variable];
    if (outlook_ == Outlook::wary) {
        return test.is_lower_bound() && value > 0 && !traits_.variables[test.variable].may_fall;
    }
    if (is_imagining_ && !test.is_lower_bound()) {
        return value == 0 || value == imagined || traits_.variables[test.variable].may_fall;
    }
    return (value > 0) == test.is_lower_bound();
}

bool Explorer::holds(const Condition& condition) const {
    return condition.holds_if([&](Test test) { return passes(test); });
}

bool Explorer::is_open(MoveId id) const {
    const Move& move = network_.moves[id];
    if (is_banned(id) || !holds(move.needs)) {
        return false;
    }
    if (move.once && outlook_ == Outlook::exact && !passes(Test::unset(move.once))) {
        return false;
    }
    if (!move.race) {
        return true;
    }
    const Race& race = network_.races[move.race];
    budget_.count_work(race.size());
    return !race.path([&](const Condition& condition) { return holds(condition); }).empty();
}

std::vector<MoveId> Explorer::open_choices(bool only_careful) const {
    budget_.count_work(std::ssize(frontier()) / 4);
    std::vector<MoveId> choices;
    for (const MoveId move : frontier()) {
        if (free_[move] == 0 && (network_.moves[move].careful || !only_careful) && is_open(move)) {
            choices.push_back(move);
        }
    }
    return choices;
}

std::string Explorer::key() const {
    std::string key((values_.size() + visited_in_.size()) / 8 + 1, '\0');
    int bit = 0;
    const auto push = [&](bool set) {
        key[bit / 8] = static_cast<char>(key[bit / 8] | (set ? 1 << (bit % 8) : 0));
        ++bit;
    };
    for (const int era : visited_in_) {
        push(era == era_);
    }
    for (const int value : values_) {
        if (value > 1) {
            key += std::to_string(bit) + '=' + std::to_string(value) + ' ';
        }
        push(value > 0);
    }
    budget_.count_work(2 * std::ssize(key));
    return key;
}

bool Explorer::ends_at(NodeId node) {
    const Condition& wins = network_.nodes[node].wins;
    if (outlook_ == Outlook::wary) {
        return !wins.is_never();
    }
    const bool ends = is_imagining_ ? wins.is_always() : holds(wins);
    can_win_ |= ends;
    return ends;
}

void Explorer::land(NodeId node) {
    if (!holds(network_.wins_when)) {
        visit(node);
    }
}

void Explorer::visit(NodeId node) {
    if (has_reached(node) || ends_at(node)) {
        return;
    }
    visits_.emplace_back(node, std::exchange(visited_in_[node], era_));
    budget_.count_work(std::ssize(network_.nodes[node].moves));
    for (const MoveId move : network_.nodes[node].moves) {
        if (traits_.moves[move].kind == MoveKind::idle) {
            continue;
        }
        if (is_imagining_ || (free_[move] != 0 && is_open(move))) {
            queue_.push_back(move);
        } else {
            frontier_.push_back(move);
        }
    }
}

void Explorer::wake_readers(std::size_t journal_length) {
    for (std::size_t index = journal_length; index < journal_.size(); ++index) {
        const auto [variable, was] = journal_[index];
        if (was > 0) {
            continue;
        }
        const VariableTraits& traits = traits_.variables[variable];
        if (!is_imagining_ && !traits.is_shown) {
            continue; // keys come and go all the time, and no free move reads them
        }
        budget_.count_work(std::ssize(traits.readers) / 4);
        for (const MoveId move : traits.readers) {
            const bool is_wanted = is_imagining_ ? traits_.moves[move].kind != MoveKind::idle : free_[move] != 0;
            if (is_wanted && has_reached(network_.moves[move].from)) {
                queue_.push_back(move);
            }
        }
    }
}

void Explorer::raise(VariableId variable, int value) {
    if (values_[variable] == 0) {
        journal_.emplace_back(variable, 0);
        values_[variable] = value;
    }
}

void Explorer::make_free(MoveId id) {
    const Move& move = network_.moves[id];
    const std::size_t before = journal_.size();
    if (outlook_ == Outlook::wary) {
        for (const VariableId variable : traits_.moves[id].may_raise) {
            raise(variable, 1);
        }
    } else if (traits_.moves[id].kind == MoveKind::gain) {
        perform(network_, move, values_, journal_);
    }
    const bool has_effect = journal_.size() > before;
    if (has_effect || !has_reached(move.to)) {
        deeds_.push_back({.move = id, .has_effect = has_effect});
        wake_readers(before);
        visit(move.to);
    }
    // A party with less in hand might have got past this goal, so looking ahead must.
    if (!has_reached(move.to) && !network_.nodes[move.to].wins.is_always()) {
        frontier_.push_back(id);
    }
}

void Explorer::settle(NodeId until) {
    for (std::size_t next = 0; next < queue_.size() && !(until && has_reached(until)); ++next) {
        if (const MoveId move = queue_[next]; is_open(move)) {
            make_free(move);
        }
    }
    queue_.clear();
    notice_wins();
}

void Explorer::notice_wins() {
    budget_.count_work(std::ssize(traits_.conditional_goals) / 4);
    can_win_ = can_win_ || holds(network_.wins_when) ||
               std::ranges::any_of(traits_.conditional_goals,
                                   [&](NodeId goal) { return has_reached(goal) && holds(network_.nodes[goal].wins); });
}

void Explorer::imagine(MoveId id, Prospect& prospect) {
    const std::size_t before = journal_.size();
    if (free_[id] == 0) {
        prospect.choices.push_back(id);
    }
    for (const VariableId variable : traits_.moves[id].may_raise) {
        raise(variable, imagined);
    }
    wake_readers(before);
    const auto arrive = [&](NodeId node) {
        if (!has_reached(node)) {
            prospect.nodes.push_back(node);
            visit(node);
        }
    };
    arrive(network_.moves[id].to);
    std::ranges::for_each(traits_.moves[id].may_land, arrive);
}

Prospect Explorer::look_ahead(bool only_careful) {
    const Mark before = mark();
    Prospect prospect;
    is_imagining_ = true;
    budget_.count_work(std::ssize(frontier()) / 4);
    queue_.assign(frontier().begin(), frontier().end());
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows
    for (std::size_t next = 0; next < queue_.size(); ++next) {
        const MoveId move = queue_[next];
        if ((network_.moves[move].careful || !only_careful) && is_open(move)) {
            imagine(move, prospect);
        }
    }
    notice_wins();
    prospect.wins = can_win_;
    for (std::size_t index = before.journal; index < journal_.size(); ++index) {
        prospect.raised.push_back(journal_[index].first);
    }
    roll_back(before);
    return prospect;
}

} // namespace lintel::prove
