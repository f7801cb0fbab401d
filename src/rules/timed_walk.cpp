#include "rules/timed_walk.hpp"

#include "base/limits.hpp"
#include "rules/barriers.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>
#include <unordered_map>

namespace lintel::rules {
namespace {

/// Time is measured as the micrometres that the party would walk in it, so that nothing is rounded.
using Distance = std::int64_t;

Distance step_length(const Pace& pace) {
    return Distance{1000} * std::max(pace.square_mm, 1);
}

Distance allowance(Milliseconds timer, const Pace& pace) {
    return (timer - turning_time - door_time) * pace.walk_mm_per_s;
}

/// In play each step takes whole milliseconds, which adds up over thousands of short ones.
Distance allowance_in_play(Milliseconds timer, const Pace& pace) {
    const int speed = std::max({pace.walk_mm_per_s, pace.run_mm_per_s, 1});
    const Milliseconds step_time = (step_length(pace) + speed - 1) / speed;
    return std::min(allowance(timer, pace), (timer - 2 * door_time) / step_time * step_length(pace));
}

class WalkSearch {
public:
    using Judge = std::function<bool(const Condition&)>;

    WalkSearch(const Index& index, GateId timed, WalkEnd end)
        : index_(index), rules_(index.rules()), timed_(timed), countdown_(*rules_.gates[timed].countdown),
          near_(near_side_of(rules_.gates[timed])), end_(end) {}

    std::int64_t squares_searched() const { return squares_searched_; }

    /// A*, over the steps whose every conjunct `judge` allows.
    std::vector<Square> find(const Judge& judge) {
        const auto allows = [&](const Leg& leg) {
            return !leg.needs.is_never() && std::ranges::all_of(leg.needs.conjuncts(), judge);
        };
        const Leg last = end_ == WalkEnd::through ? leg(near_.at, near_.toward) : Leg{step_length(rules_.pace)};
        if (!allows(last)) {
            return {};
        }
        const Distance most = allowance_in_play(countdown_.duration, rules_.pace) - last.length;
        const Place lever = countdown_.lever;
        std::unordered_map<int, Reached> reached{{number_of(lever.square), {0, lever.square}}};
        std::priority_queue<Estimate, std::vector<Estimate>, std::greater<>> queue;
        queue.push(estimate(lever.square, 0));
        while (!queue.empty() && std::get<0>(queue.top()) <= most) {
            const auto [whole, left, here] = queue.top();
            queue.pop();
            if (here == near_.at.square) {
                return retrace(reached);
            }
            const Distance gone = reached.at(number_of(here)).length;
            if (gone + left < whole) {
                continue; // a shorter way here was found since
            }
            ++squares_searched_;
            for (const Direction toward : all_directions) {
                const Leg next = leg({lever.floor, here}, toward);
                if (!allows(next)) {
                    continue;
                }
                const Reached offer{gone + next.length, here};
                const auto [known, is_new] = reached.try_emplace(number_of(step(here, toward)), offer);
                if (is_new || offer.length < known->second.length) {
                    known->second = offer;
                    queue.push(estimate(step(here, toward), offer.length));
                }
            }
        }
        return {};
    }

    /// The conjuncts of all that a walk needs, each once.
    std::vector<Condition> needs_along(const std::vector<Square>& walk) const {
        std::vector<Condition> all;
        for (std::size_t index = 1; index < walk.size(); ++index) {
            const Leg each = leg({near_.at.floor, walk[index - 1]}, *direction_between(walk[index - 1], walk[index]));
            for (const Condition& conjunct : each.needs.conjuncts()) {
                if (std::ranges::find(all, conjunct) == all.end()) {
                    all.push_back(conjunct);
                }
            }
        }
        return all;
    }

private:
    struct Leg {
        Distance length = 0;
        Condition needs;
    };

    struct Reached {
        Distance length = 0;
        Square from;
    };

    /// Of the whole walk, and of what is left of it. Ties go to the square that is farther along.
    using Estimate = std::tuple<Distance, Distance, Square>;

    int number_of(Square square) const { return square.y * rules_.floors[near_.at.floor - 1].width() + square.x; }

    Estimate estimate(Square square, Distance gone) const {
        const Distance left = steps_between(square, near_.at.square) * step_length(rules_.pace);
        return {gone + left, left, square};
    }

    Leg leg(Place from, Direction toward) const {
        const Place to = step(from, toward);
        const bool is_last = from == near_.at && toward == near_.toward;
        Leg leg{step_length(rules_.pace)};
        find_barrier(rules_, from, toward, [&](const Barrier& barrier) {
            if (barrier.gate == timed_) {
                leg.needs &= is_last ? Condition{} : Condition::never();
                return false;
            }
            leg.needs &= passing(rules_, barrier);
            if (barrier.gate && rules_.gates[barrier.gate].shuts_again()) {
                leg.length += door_time * rules_.pace.walk_mm_per_s;
            }
            return false;
        });
        // The move that stands for the walk makes the changes of its last step, but of no other.
        const bool has_effect =
            is_last ? rules_.cell(to).is_ice || !index_.woken(from, to).empty() : is_eventful(index_, from, to);
        if (leg.needs.is_never() || has_effect) {
            return {0, Condition::never()};
        }
        // The walk may end on a goal, but does not cross one that would end the game.
        if (!is_last && index_.has_goal(to)) {
            leg.needs &= !index_.wins_at(to);
        }
        return leg;
    }

    std::vector<Square> retrace(const std::unordered_map<int, Reached>& reached) const {
        std::vector<Square> walk{near_.at.square};
        while (walk.back() != countdown_.lever.square) {
            walk.push_back(reached.at(number_of(walk.back())).from);
        }
        std::ranges::reverse(walk);
        if (end_ == WalkEnd::through) {
            walk.push_back(step(near_.at.square, near_.toward));
        }
        return walk;
    }

    const Index& index_;
    const Rules& rules_;
    GateId timed_;
    const Countdown& countdown_;
    Approach near_;
    WalkEnd end_;
    std::int64_t squares_searched_ = 0;
};

/// Turns "some walk is in time" into a condition. It finds one walk, and asks of each thing that this needs what
/// other walks there are without it. Granting more never hurts, so the answer needs no `not`.
class WalkConditions {
public:
    explicit WalkConditions(WalkSearch search) : search_(search) {}

    TimedWalkNeeds run() {
        Condition needs = given_assumptions();
        return {std::move(needs), is_partial_};
    }

private:
    static constexpr int most_walks = 2000;

    static bool has(const std::vector<Condition>& conditions, const Condition& wanted) {
        return std::ranges::find(conditions, wanted) != conditions.end();
    }

    Condition given_assumptions() {
        if (++walks_ > most_walks || search_.squares_searched() > limits::squares) {
            is_partial_ = true;
            return Condition::never();
        }
        if (!search_.find([&](const Condition& each) { return has(granted_, each); }).empty()) {
            return {};
        }
        const std::vector<Square> walk = search_.find([&](const Condition& each) { return !has(denied_, each); });
        std::vector<Condition> needs = search_.needs_along(walk);
        std::erase_if(needs, [&](const Condition& each) { return has(granted_, each); });
        granted_.insert(granted_.end(), needs.begin(), needs.end());

        Condition result = walk.empty() ? Condition::never() : Condition{};
        for (; !needs.empty(); needs.pop_back()) {
            granted_.pop_back();
            denied_.push_back(needs.back());
            result = (needs.back() & std::move(result)) | given_assumptions();
            denied_.pop_back();
        }
        return result;
    }

    WalkSearch search_;
    std::vector<Condition> granted_;
    std::vector<Condition> denied_;
    int walks_ = 0;
    bool is_partial_ = false;
};

} // namespace

int most_steps_within(Milliseconds timer, const Pace& pace) {
    return static_cast<int>(std::min<Distance>(allowance(timer, pace) / step_length(pace), limits::squares));
}

Approach near_side_of(const Gate& timed) {
    const Direction near = timed.countdown->near;
    const bool is_own_square = timed.side && *timed.side != near;
    return {is_own_square ? timed.at : step(timed.at, near), opposite(near)};
}

std::vector<Square> timed_walk(const Index& index, GateId timed, WalkEnd end, const Values& values) {
    return WalkSearch(index, timed, end).find([&](const Condition& needs) { return needs.holds(values); });
}

TimedWalkNeeds needs_of_timed_walk(const Index& index, GateId timed, WalkEnd end) {
    return WalkConditions(WalkSearch(index, timed, end)).run();
}

} // namespace lintel::rules
