#include "prove/plain_search.hpp"

#include <algorithm>
#include <map>

namespace lintel::prove {
namespace {

struct StateOrder {
    bool operator()(const State& left, const State& right) const {
        return left.at != right.at ? left.at < right.at
                                   : std::ranges::lexicographical_compare(left.values, right.values);
    }
};

class PlainSearch {
public:
    PlainSearch(const Network& network, Budget& budget) : network_(network), budget_(budget) {}

    Solution run(bool only_winning) {
        number(network_.start);
        for (int index = 0; index < std::ssize(visits_); ++index) {
            expand(index);
        }
        mark_winning();
        if (!visits_.front().can_win) {
            return {.verdict = Verdict::unfinishable};
        }
        const auto lost = std::ranges::find(visits_, false, &Visit::can_win);
        if (only_winning || lost == visits_.end()) {
            return {.verdict = Verdict::proven, .win = way_to_win()};
        }
        // The first in breadth-first order was come to from one that can still be won.
        return {.verdict = Verdict::softlock, .win = way_to_win(), .loss = way_to(*lost)};
    }

private:
    /// A move to or from the visit with that number.
    struct Link {
        int visit = 0;
        MoveId move;
    };
    struct Visit {
        const State* state = nullptr;
        std::vector<Link> arrivals;
        bool can_win = false;
        Link onward; ///< toward a win; it has no move once the game is won
    };

    int number(State state) {
        budget_.count_work(std::int64_t{4} * state.values.size());
        const auto [known, is_new] = numbers_.try_emplace(std::move(state), static_cast<int>(visits_.size()));
        if (is_new) {
            budget_.count_state();
            visits_.push_back({.state = &known->first});
        }
        return known->second;
    }

    void expand(int index) {
        const State& state = *visits_[index].state;
        if (network_.is_won(state.at, state.values)) {
            visits_[index].can_win = true;
            winning_.push_back(index);
            return;
        }
        for (const MoveId id : network_.nodes[state.at].moves) {
            if (network_.allows(network_.moves[id], state.values)) {
                State next = state;
                Journal unused;
                next.at = perform(network_, network_.moves[id], next.values, unused);
                const int reached = number(std::move(next));
                visits_[reached].arrivals.push_back({index, id});
            }
        }
    }

    void mark_winning() {
        for (std::size_t next = 0; next < winning_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
            for (const auto [from, move] : visits_[winning_[next]].arrivals) {
                if (network_.moves[move].careful && !std::exchange(visits_[from].can_win, true)) {
                    visits_[from].onward = {winning_[next], move};
                    winning_.push_back(from);
                }
            }
        }
    }

    static Deed deed_between(const Visit& from, MoveId move, const Visit& to) {
        return {.move = move, .is_choice = true, .has_effect = from.state->values != to.state->values};
    }

    Walk way_to_win() const {
        Walk walk;
        const Visit* at = &visits_.front();
        for (; at->onward.move; at = &visits_[at->onward.visit]) {
            walk.deeds.push_back(deed_between(*at, at->onward.move, visits_[at->onward.visit]));
        }
        walk.end = *at->state;
        return walk;
    }

    Walk way_to(const Visit& end) const {
        Walk walk{.end = *end.state};
        for (const Visit* at = &end; at != &visits_.front(); at = &visits_[at->arrivals.front().visit]) {
            walk.deeds.push_back(deed_between(visits_[at->arrivals.front().visit], at->arrivals.front().move, *at));
        }
        std::ranges::reverse(walk.deeds);
        return walk;
    }

    const Network& network_;
    Budget& budget_;
    std::map<State, int, StateOrder> numbers_;
    std::vector<Visit> visits_;
    std::vector<int> winning_;
};

} // namespace

Solution solve_plainly(const Network& network, const Options& options, Budget& budget) {
    Solution solution = PlainSearch(network, budget).run(options.only_winning);
    if (options.detail == Detail::verdict) {
        solution.win.reset();
    }
    return solution;
}

} // namespace lintel::prove
