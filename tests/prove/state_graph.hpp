#pragma once

#include "prove/prove.hpp"

#include <algorithm>
#include <map>
#include <utility>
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
        Links onward;
        Links backward;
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
                    onward.add(index, target);
                    backward.add(target, index);
                }
            });
        }
        can_win_ = spread(winners_, backward);
        is_careful_ = spread({0}, onward);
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

    /// The same for a party that also runs and wedges.
    template <typename Test>
    bool may_reach(Test test) const {
        return std::ranges::any_of(states_, test);
    }

private:
    /// A linked list for each state, all in one vector: a vector each would take most of the time.
    struct Links {
        struct Link {
            std::size_t to = 0;
            std::size_t next = 0; ///< 0 ends the list
        };

        std::vector<Link> all = std::vector<Link>(1);
        std::vector<std::size_t> first;

        void add(std::size_t from, std::size_t to) {
            first.resize(std::max(first.size(), from + 1));
            all.push_back({to, std::exchange(first[from], all.size())});
        }
    };

    std::size_t add(const State& state) {
        const auto [found, is_new] = numbers_.try_emplace(state, states_.size());
        if (is_new) {
            states_.push_back(state);
        }
        return found->second;
    }

    std::vector<bool> spread(std::vector<std::size_t> pending, Links& links) const {
        links.first.resize(states_.size());
        std::vector<bool> found(states_.size());
        while (!pending.empty()) {
            const std::size_t index = pending.back();
            pending.pop_back();
            if (found[index]) {
                continue;
            }
            found[index] = true;
            for (std::size_t link = links.first[index]; link != 0; link = links.all[link].next) {
                pending.push_back(links.all[link].to);
            }
        }
        return found;
    }

    std::map<State, std::size_t> numbers_;
    std::vector<State> states_;
    std::vector<std::size_t> winners_;
    std::vector<bool> can_win_;
    std::vector<bool> is_careful_;
};

} // namespace lintel::toy
