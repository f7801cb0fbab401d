#pragma once

#include "prove/prove.hpp"
#include "prove/walk.hpp"

namespace lintel::prove {

/// A verdict on a network, with the plays that show it.
struct Solution {
    Verdict verdict = Verdict::undecided;
    std::optional<Walk> win; ///< if steps were asked for
    std::optional<Walk> loss;
    std::int64_t states = 0;
};

Solution solve(const Analysis& analysis, const Options& options);

/// Plays as far as the party gets, and gives the moves that it then cannot make into nodes that it never reached.
struct Standstill {
    Values values;
    Flags<Node> reached;
    std::vector<MoveId> blocked;
};
Standstill find_standstill(const Analysis& analysis, const State& from);

} // namespace lintel::prove
