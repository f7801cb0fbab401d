#include "prove/landmarks.hpp"

#include <algorithm>
#include <bit>
#include <deque>

namespace lintel::prove {
namespace {

constexpr int bits_in_a_word = 64;
constexpr std::int64_t most_words = std::int64_t{8} << 20U;

} // namespace

Landmarks::Landmarks(const Network& network, const Traits& traits)
    : network_(network), traits_(traits), is_reached_(network.nodes.size() + network.variable_count() + 1) {
    const int width = network.variable_count() / bits_in_a_word + 1;
    if (std::int64_t{width} * network.size() > most_words) {
        return;
    }
    width_ = width;
    rows_.resize(is_reached_.size() * width_);
    propagate();
    find_those_of_winning();
}

std::span<const Landmarks::Word> Landmarks::row(int index) const {
    return std::span(rows_).subspan(index * width_, width_);
}

void Landmarks::insert(Set& set, VariableId variable) const {
    if (traits_.variables[variable].is_lasting()) {
        set[variable.index / bits_in_a_word] |= Word{1} << (variable.index % bits_in_a_word);
    }
}

bool Landmarks::add_landmarks(Set& set, const Condition& condition) const {
    if (condition.kind() == Condition::Kind::all) {
        return std::ranges::all_of(condition.terms(), [&](const Condition& term) { return add_landmarks(set, term); });
    }
    if (!condition.is_monotone()) {
        return true;
    }
    if (condition.kind() == Condition::Kind::test) {
        const int index = row_of(condition.test().variable);
        for (std::size_t word = 0; word < width_ && is_reached_[index] != 0; ++word) {
            set[word] |= row(index)[word];
        }
        return is_reached_[index] != 0;
    }
    std::optional<Set> shared;
    for (const Condition& term : condition.terms()) {
        if (Set with_term = set; add_landmarks(with_term, term)) {
            for (std::size_t word = 0; shared && word < width_; ++word) {
                with_term[word] &= (*shared)[word];
            }
            shared = std::move(with_term);
        }
    }
    set = shared.value_or(set);
    return shared.has_value();
}

bool Landmarks::landmarks_after(Set& set, MoveId id) const {
    const Move& move = network_.moves[id];
    if (is_reached_[move.from.index] == 0) {
        return false;
    }
    const auto before = row(move.from.index);
    set.assign(before.begin(), before.end());
    const MoveKind kind = traits_.moves[id].kind;
    if (kind == MoveKind::gain || kind == MoveKind::spend) {
        for (const VariableId variable : traits_.moves[id].may_raise) {
            insert(set, variable);
        }
    }
    return add_landmarks(set, move.needs);
}

bool Landmarks::narrow(int index, const Set& set) {
    const bool is_first = std::exchange(is_reached_[index], 1) == 0;
    bool changed = is_first;
    for (std::size_t word = 0; word < width_; ++word) {
        Word& kept = rows_[index * width_ + word];
        changed |= (kept & ~set[word]) != 0;
        kept = is_first ? set[word] : kept & set[word];
    }
    return changed;
}

void Landmarks::propagate() {
    std::deque<MoveId> queue;
    Flags<Move> is_queued(network_.moves.size());
    const auto update = [&](int index, const Set& set, const std::vector<MoveId>& dependents) {
        if (narrow(index, set)) {
            for (const MoveId move : dependents) {
                if (std::exchange(is_queued[move], 1) == 0) {
                    queue.push_back(move);
                }
            }
        }
    };
    const auto arrive = [&](NodeId node, const Set& set) { update(node.index, set, network_.nodes[node].moves); };

    Set set(width_);
    Set with_variable;
    arrive(network_.start.at, set);
    for (const VariableId variable : network_.start.values.ids()) {
        if (network_.start.values[variable] > 0) {
            narrow(row_of(variable), set);
        }
    }
    for (; !queue.empty(); queue.pop_front()) {
        const MoveId move = queue.front();
        is_queued[move] = 0;
        if (!landmarks_after(set, move)) {
            continue;
        }
        arrive(network_.moves[move].to, set);
        for (const NodeId node : traits_.moves[move].may_land) {
            arrive(node, set);
        }
        for (const VariableId variable : traits_.moves[move].may_raise) {
            with_variable = set;
            insert(with_variable, variable);
            update(row_of(variable), with_variable, traits_.variables[variable].readers);
        }
    }
}

void Landmarks::find_those_of_winning() {
    const int winning = static_cast<int>(is_reached_.size()) - 1;
    Set set(width_);
    if (add_landmarks(set, network_.wins_when)) {
        narrow(winning, set);
    }
    for (const NodeId node : network_.nodes.ids()) {
        if (is_reached_[node.index] != 0 && !network_.nodes[node].wins.is_never()) {
            set.assign(row(node.index).begin(), row(node.index).end());
            if (add_landmarks(set, network_.nodes[node].wins)) {
                narrow(winning, set);
            }
        }
    }
}

std::vector<VariableId> Landmarks::members(std::span<const Word> set) {
    std::vector<VariableId> variables;
    for (std::size_t word = 0; word < set.size(); ++word) {
        for (Word bits = set[word]; bits != 0; bits &= bits - 1) {
            variables.push_back({static_cast<int>(word) * bits_in_a_word + std::countr_zero(bits)});
        }
    }
    return variables;
}

std::vector<VariableId> Landmarks::after(MoveId move) const {
    Set set;
    return landmarks_after(set, move) ? members(set) : std::vector<VariableId>{};
}

std::vector<VariableId> Landmarks::of(VariableId variable) const {
    return members(row(row_of(variable)));
}

bool Landmarks::is_needed_to_win(VariableId variable) const {
    return has(static_cast<int>(is_reached_.size()) - 1, variable);
}

bool Landmarks::has(int index, VariableId variable) const {
    return width_ > 0 && ((row(index)[variable.index / bits_in_a_word] >> (variable.index % bits_in_a_word)) & 1U) != 0;
}

} // namespace lintel::prove
