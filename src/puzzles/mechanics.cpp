#include "puzzles/mechanics.hpp"

#include <cassert>

namespace lintel::puzzles {

Blocks::Blocks(std::span<const int> squares) {
    assert(squares.size() <= squares_.size());
    for (const int square : squares) {
        squares_.at(count_++) = 0;
        move(0, square);
    }
}

void Blocks::move(int from, int to) {
    const std::span<std::uint16_t> held(squares_.data(), count_);
    auto moved = std::find(held.rbegin(), held.rend(), from).base() - 1;
    *moved = static_cast<std::uint16_t>(to);
    for (; moved != held.begin() && moved[-1] > *moved; --moved) {
        std::iter_swap(moved, moved - 1);
    }
    for (; moved + 1 != held.end() && moved[1] < *moved; ++moved) {
        std::iter_swap(moved, moved + 1);
    }
}

Setting first_setting(const Board& board) {
    return {Blocks(board.blocks), board.lit};
}

std::optional<int> square_before(const Board& board, int square, Direction way) {
    const Square offset = step(Square{}, way);
    const int before = square - offset.y * board.width - offset.x;
    const bool exists = before >= 0 && before < std::ssize(board.tiles);
    return exists && next_square(board, before, way) ? std::optional(before) : std::nullopt;
}

std::optional<int> pushed_to(const Board& board, const Blocks& blocks, int square, Direction way) {
    std::optional<int> rest;
    do {
        const std::optional<int> next = next_square(board, rest.value_or(square), way);
        if (!next || !board.tiles[*next].takes_block || blocks.holds(*next)) {
            break;
        }
        rest = next;
    } while (board.tiles[*rest].ice);
    return rest;
}

std::optional<int> switch_at(const Board& board, int square) {
    const auto found = std::ranges::find(board.switches, square, &Board::Switch::at);
    return found != board.switches.end() ? std::optional<int>(found - board.switches.begin()) : std::nullopt;
}

std::uint32_t after_press(const Board& board, std::uint32_t lit, int pressed) {
    if (!board.in_order) {
        return lit ^ board.switches[pressed].flips;
    }
    const std::uint32_t bit = 1U << static_cast<unsigned>(pressed);
    if (lit == bit - 1) {
        return lit | bit;
    }
    // A wrong press puts them all out, but the first switch is a right start.
    return bit & 1U;
}

std::uint32_t all_switches(const Board& board) {
    return static_cast<std::uint32_t>((std::uint64_t{1} << board.switches.size()) - 1);
}

bool is_solved(const Board& board, const Setting& setting, int party) {
    switch (board.aim) {
    case Board::Aim::cover_plates:
        return std::ranges::all_of(board.plates, [&](int plate) { return setting.blocks.holds(plate); });
    case Board::Aim::reach_stone:
        return party == board.stone;
    case Board::Aim::light_switches:
        return setting.lit == all_switches(board);
    case Board::Aim::beat_monsters:
        break;
    }
    return true;
}

} // namespace lintel::puzzles
