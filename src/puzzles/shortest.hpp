#pragma once

#include "puzzles/solver.hpp"

namespace lintel::puzzles {

/// A solution for people to follow: the fewest pushes and presses, and of those the fewest steps.
struct Shortest {
    std::vector<Move> moves;
    bool is_proven = true; ///< if not, the search ran over its limit, and these are the moves of `solve`
};

/// From the board's first setting, and a party on one of its squares. Takes what it spends from `budget`.
std::optional<Shortest> shortest_solution(const Board& board, int party, std::int64_t& budget);

} // namespace lintel::puzzles
