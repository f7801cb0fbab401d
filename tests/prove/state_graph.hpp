#pragma once

#include "prove/prove.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace lintel::toy {

/// Every state that can be reached, and for each whether it can win. No reduction of any kind.
///
/// `Game` gives `first()`, `is_won(state)`, and `each_move(state, visit)`, which calls `visit(next, is_careful)`.
template <typename Game>
class StateGraph {
public:
    using State = decltype(std::declval<Game>().first());

    explicit StateGraph(const Game& game) {
        add(game.first());
        for (std::size_t index = 0; index < states_.size(); ++index) {
            const State state = states_[index];
            if (game.is_won(state)) {
                winners_.push_back(index);
                continue;
            }
            game.each_move(state, [&](const State& next, bool is_careful) {
                const std::size_t target = add(next);
                if (is_careful) {
                    onward_[index].push_back(target);
                    backward_[target].push_back(index);
                }
            });
        }
        can_win_ = spread(winners_, backward_);
        is_careful_ = spread({0}, onward_);
    }

    prove::Verdict verdict() const {
        if (!can_win_[0]) {
            return prove::Verdict::unfinishable;
        }
        return std::ranges::count(can_win_, false) == 0 ? prove::Verdict::proven : prove::Verdict::softlock;
    }

    bool can_win(const State& state) const { return can_win_[numbers_.at(state)]; }

    /// Whether the careful party can reach a state that passes the test.
    template <typename Test>
    bool reaches(Test test) const {
        return std::ranges::any_of(numbers_,
                                   [&](const auto& each) { return is_careful_[each.second] && test(each.first); });
    }

private:
    using Links = std::vector<std::vector<std::size_t>>;

    std::size_t add(const State& state) {
        const auto [found, is_new] = numbers_.try_emplace(state, states_.size());
        if (is_new) {
            states_.push_back(state);
            onward_.emplace_back();
            backward_.emplace_back();
        }
        return found->second;
    }

    static std::vector<bool> spread(std::vector<std::size_t> pending, const Links& links) {
        std::vector<bool> found(links.size());
        while (!pending.empty()) {
            const std::size_t index = pending.back();
            pending.pop_back();
            if (!found[index]) {
                found[index] = true;
                pending.insert(pending.end(), links[index].begin(), links[index].end());
            }
        }
        return found;
    }

    std::map<State, std::size_t> numbers_;
    std::vector<State> states_;
    Links onward_;
    Links backward_;
    std::vector<std::size_t> winners_;
    std::vector<bool> can_win_;
    std::vector<bool> is_careful_;
};

} // namespace lintel::toy
