#pragma once

#include "rules/puzzle.hpp"
#include "rules/rules.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

/// How blocks, ice and switches behave. The solver and the runtime both move by these functions and no others.
namespace lintel::puzzles {

using rules::Board;

/// The squares that hold a block, in order: blocks are all alike.
class Blocks {
public:
    Blocks() = default;
    /// At most `Board::most_blocks`.
    explicit Blocks(std::span<const int> squares);

    std::span<const std::uint16_t> squares() const { return {squares_.data(), count_}; }
    bool holds(int square) const { return std::ranges::find(squares(), square) != squares().end(); }
    void move(int from, int to);

    friend bool operator==(const Blocks&, const Blocks&) = default;

private:
    std::array<std::uint16_t, Board::most_blocks> squares_{};
    std::uint16_t count_ = 0;
};

/// All that an attempt changes, but for where the party stands.
struct Setting {
    Blocks blocks;
    std::uint32_t lit = 0;

    friend bool operator==(const Setting&, const Setting&) = default;
};

Setting first_setting(const Board& board);

/// The next square of the room that way, unless a wall, a cliff or unsafe ground is in the way.
inline std::optional<int> next_square(const Board& board, int square, Direction way) {
    if ((board.tiles[square].ways & rules::side_bit(way)) == 0) {
        return std::nullopt;
    }
    const Square offset = step(Square{}, way);
    return square + offset.y * board.width + offset.x;
}

/// The square from which a step that way comes to this one.
std::optional<int> square_before(const Board& board, int square, Direction way);

/// Whether a party that has come to a square, heading that way, is carried on to the next.
inline bool slides_on(const Board& board, const Blocks& blocks, int square, Direction way) {
    const std::optional<int> next = board.tiles[square].ice ? next_square(board, square, way) : std::nullopt;
    return next && !board.tiles[*next].rough && !blocks.holds(*next);
}

/// Where the block on a square comes to rest if it is pushed, or nothing if it cannot move.
/// The party follows it by one square, and does not slide.
std::optional<int> pushed_to(const Board& board, const Blocks& blocks, int square, Direction way);

/// The number of the switch on a square.
std::optional<int> switch_at(const Board& board, int square);
/// What is lit after a press.
std::uint32_t after_press(const Board& board, std::uint32_t lit, int pressed);
std::uint32_t all_switches(const Board& board);

/// Monsters are no part of a board: one that waits for them counts as solved.
bool is_solved(const Board& board, const Setting& setting, int party);

} // namespace lintel::puzzles
