#pragma once

#include "prove/analysis.hpp"
#include "prove/explorer.hpp"

#include <string>
#include <unordered_set>

namespace lintel::prove {

/// What a search of careful play is after.
class Aim {
public:
    virtual ~Aim() = default;

    /// Called with each state that is reached. All before `since` has been seen already.
    virtual bool is_met(const Explorer& explorer, const Explorer::Mark& since) = 0;
    /// Whether it might be met, given all that might lie ahead.
    virtual bool is_in(const Prospect& prospect, const Explorer& explorer) const = 0;
};

using StateSet = std::unordered_set<std::string>;

/// Plays on from the explorer's state, depth first, and leaves it where the aim was met.
/// `good`, if given, holds states from which the aim is known to be met, and grows.
bool search_play(const Analysis& analysis, Explorer& explorer, Aim& aim, Budget& budget, StateSet* good = nullptr);

/// Answers whether the careful party can win from a state.
class WinFinder {
public:
    WinFinder(const Analysis& analysis, Budget& budget);

    /// Builds on earlier answers.
    bool can_win(const State& state);
    /// All that was done on the way to a win, needed or not.
    std::optional<std::vector<Deed>> find_win(const State& state);

private:
    const Analysis& analysis_;
    Budget& budget_;
    Explorer explorer_;
    StateSet winning_;
};

} // namespace lintel::prove
