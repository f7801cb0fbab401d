#pragma once

#include <algorithm>
#include <cstdint>

namespace lintel::prove {

/// Thrown through a search that gives up: it has used its budget, or the task is larger than it can hold.
struct OutOfBudget {};

/// Counts work, never time, so that a verdict is the same on every machine. Users give it in states.
class Budget {
public:
    explicit Budget(std::int64_t states) : limit_(states) {}

    void count_state() { count_work(work_in_a_state); }

    /// One unit is about one move tried, or one byte kept.
    void count_work(std::int64_t work) {
        work_ += work;
        if (states() > limit_) {
            throw OutOfBudget{};
        }
    }

    /// Calls `work` with a budget of its own, of at most so many states, and counts what it spends.
    /// False if that runs out.
    template <typename Work>
    bool try_within(std::int64_t states, const Work& work) {
        Budget share(std::min(states, states_left()));
        bool is_finished = true;
        try {
            work(share);
        } catch (const OutOfBudget&) {
            is_finished = false;
        }
        work_ += share.work_;
        return is_finished;
    }

    std::int64_t states() const { return work_ / work_in_a_state; }
    std::int64_t states_left() const { return limit_ - states(); }

private:
    static constexpr std::int64_t work_in_a_state = 256;

    std::int64_t limit_;
    std::int64_t work_ = 0;
};

} // namespace lintel::prove
