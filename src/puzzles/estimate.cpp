#include "puzzles/estimate.hpp"

#include <bit>

namespace lintel::puzzles {
namespace {

constexpr int out_of_reach = Board::longest_side * Board::longest_side;

} // namespace

Estimate::Estimate(const Board& board) : board_(&board) {
    for (const int plate : board.plates) {
        pushes_.push_back(pushes_to(plate));
    }
    for (unsigned index = 0; index < board.switches.size(); ++index) {
        if (const Combination rest = reduced({board.switches[index].flips, 1U << index}); rest.flips != 0) {
            basis_.push_back(rest);
        }
    }
}

std::vector<int> Estimate::pushes_to(int plate) const {
    const Board& board = *board_;
    std::vector<int> pushes(board.tiles.size(), out_of_reach);
    std::vector<int> queue{plate};
    pushes[plate] = 0;
    for (std::size_t done = 0; done < queue.size(); ++done) {
        const int square = queue[done];
        for (const Direction way : all_directions) {
            const std::optional<int> from = square_before(board, square, way);
            // Off ice, a block moves only with room for the party behind it.
            if (from && pushes[*from] == out_of_reach && board.tiles[*from].takes_block &&
                (board.tiles[*from].ice || square_before(board, *from, way))) {
                pushes[*from] = pushes[square] + 1;
                queue.push_back(*from);
            }
        }
    }
    return pushes;
}

Estimate::Combination Estimate::reduced(Combination combination) const {
    for (const Combination& row : basis_) {
        if ((combination.flips & std::bit_floor(row.flips)) != 0) {
            combination = {combination.flips ^ row.flips, combination.presses ^ row.presses};
        }
    }
    return combination;
}

std::optional<int> Estimate::pushes_left(const Blocks& blocks) const {
    int total = 0;
    for (const std::vector<int>& pushes : pushes_) {
        int fewest = out_of_reach;
        for (const int block : blocks.squares()) {
            fewest = std::min(fewest, pushes[block]);
        }
        if (fewest == out_of_reach) {
            return std::nullopt;
        }
        total += fewest;
    }
    // A block with nowhere to go is one to spare, or the end.
    std::ptrdiff_t spare = std::ssize(blocks.squares()) - std::ssize(pushes_);
    for (const int block : blocks.squares()) {
        int fewest = out_of_reach;
        for (const std::vector<int>& pushes : pushes_) {
            fewest = std::min(fewest, pushes[block]);
        }
        if (fewest == out_of_reach && --spare < 0) {
            return std::nullopt;
        }
        total += fewest != out_of_reach && blocks.squares().size() == pushes_.size() ? fewest : 0;
    }
    return total;
}

std::optional<int> Estimate::presses_left(std::uint32_t lit) const {
    const std::uint32_t unlit = all_switches(*board_) ^ lit;
    if (board_->in_order) {
        return std::popcount(unlit);
    }
    const Combination rest = reduced({unlit, 0});
    return rest.flips == 0 ? std::optional(std::popcount(rest.presses)) : std::nullopt;
}

std::optional<int> Estimate::operator()(const Setting& setting) const {
    if (board_->aim == Board::Aim::cover_plates) {
        return pushes_left(setting.blocks);
    }
    return board_->aim == Board::Aim::light_switches ? presses_left(setting.lit) : 0;
}

} // namespace lintel::puzzles
