#pragma once

#include "prove/fast/analysis.hpp"
#include "prove/fast/closure.hpp"

#include <string>
#include <unordered_set>

namespace lintel::prove {

/// What a search of careful play is after. More keys and more open doors must never make it harder to meet.
class Target {
public:
    virtual ~Target() = default;

    /// Called with each closure that is reached. All before `since` has been seen already.
    virtual bool is_met(const Closure& closure, const Closure::Mark& since) = 0;
    /// Whether it might be met, given all that might lie ahead.
    virtual bool is_in(const Relaxation& relaxation, const Closure& closure) const = 0;
};

using ClosureSet = std::unordered_set<std::string>;

/// Plays on from the closure, depth first, and leaves it where the target was met.
/// `good`, if given, holds closures from which the target is known to be met, and grows.
bool search_for(Target& target, const Analysis& analysis, Closure& closure, Budget& budget, ClosureSet* good = nullptr);

/// Answers whether the careful party can win from a state that play can reach.
class WinFinder {
public:
    WinFinder(const Analysis& analysis, Budget& budget);

    /// Builds on earlier answers.
    bool can_win(const State& state);
    /// All that was done on the way to a win, needed or not.
    std::optional<Trace> find_win(const State& state);

private:
    const Analysis& analysis_;
    Budget& budget_;
    Closure closure_;
    ClosureSet winning_;
};

} // namespace lintel::prove
