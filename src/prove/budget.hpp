#pragma once

#include <cstdint>

namespace lintel::prove {

/// Thrown through a search that has used up its states.
struct OutOfBudget {};

/// Counts states, never time, so that a verdict is the same on every machine.
class Budget {
public:
    explicit Budget(std::int64_t states) : limit_(states) {}

    void count_state() { count_work(work_in_a_state); }

    /// Moves tried and bytes kept count too, or a vast dungeon's states would take hours and gigabytes.
    void count_work(std::int64_t work) {
        work_ += work;
        if (states() > limit_) {
            throw OutOfBudget{};
        }
    }

    /// Counts what was spent from a budget that was set aside for one part of the work.
    void absorb(const Budget& share) { count_work(share.work_); }

    std::int64_t states() const { return work_ / work_in_a_state; }
    std::int64_t states_left() const { return limit_ - states(); }

private:
    static constexpr std::int64_t work_in_a_state = 256;

    std::int64_t limit_;
    std::int64_t work_ = 0;
};

} // namespace lintel::prove
