#pragma once

#include "puzzles/mechanics.hpp"

#include <cstdint>
#include <vector>

namespace lintel::puzzles {

/// What the search of one puzzle may spend. A unit of work is about one square looked at; it is never time.
inline constexpr std::int64_t usual_budget = 4'000'000;

/// One command, and the moment before it.
struct Move {
    Setting setting;
    int party = 0;
    std::optional<Direction> way; ///< a step, which may push or slide; or else a press of the switch underfoot
};

enum class Outcome { solved, impossible, too_hard };

struct Solution {
    Outcome outcome = Outcome::impossible;
    std::vector<Move> moves; ///< few, but not always the fewest
};

/// Takes what it spends from `budget`.
Solution solve(const Board& board, const Setting& setting, int party, std::int64_t& budget);

struct Judgement {
    Outcome outcome = Outcome::solved;
    int entrance = 0;           ///< the first that fails
    bool stone_cut_off = false; ///< no walk leads from there to the stone, even with the blocks and the ice gone
};

/// Whether a party that comes in by any entrance can solve the board, and then walk to its stone.
Judgement judge(const Board& board, std::int64_t& budget);

} // namespace lintel::puzzles
