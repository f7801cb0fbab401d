#include "puzzles/solver.hpp"

#include "puzzles/estimate.hpp"

#include <functional>
#include <queue>
#include <unordered_map>

namespace lintel::puzzles {
namespace {

/// Where a step onto `next`, which holds no block, ends.
int slide_end(const Board& board, const Blocks& blocks, int next, Direction way) {
    while (slides_on(board, blocks, next, way)) {
        next = *next_square(board, next, way);
    }
    return next;
}

/// The fewest moves, none of them a push, to a square that passes the test.
template <typename Test>
std::optional<std::vector<Move>> route(const Board& board, const Setting& setting, int from, Test is_wanted) {
    struct Arrival {
        int from = -1;
        Direction way{};
    };
    std::vector<Arrival> arrivals(board.tiles.size());
    std::vector<int> queue{from};
    arrivals[from].from = from;
    for (std::size_t done = 0; done < queue.size(); ++done) {
        int square = queue[done];
        if (is_wanted(square)) {
            std::vector<Move> moves;
            for (; square != from; square = arrivals[square].from) {
                moves.push_back({setting, arrivals[square].from, arrivals[square].way});
            }
            std::ranges::reverse(moves);
            return moves;
        }
        for (const Direction way : all_directions) {
            const std::optional<int> next = next_square(board, square, way);
            const int end = next && !setting.blocks.holds(*next) ? slide_end(board, setting.blocks, *next, way) : from;
            if (arrivals[end].from < 0) {
                arrivals[end] = {square, way};
                queue.push_back(end);
            }
        }
    }
    return std::nullopt;
}

struct SettingHash {
    std::size_t operator()(const Setting& setting) const {
        std::size_t hash = setting.lit;
        for (const std::size_t square : setting.blocks.squares()) {
            hash = hash * 4099 + square;
        }
        return hash;
    }
};

/// Best first, over pushes and presses. Ice makes walking one-way, so a setting has no one square to stand for all
/// that the party can reach: each keeps the squares that it has been tried from, and none is tried twice.
class Search {
public:
    Search(const Board& board, std::int64_t& budget) : board_(board), estimate_(board), budget_(budget) {}

    Outcome run(const Setting& setting, int party) {
        add({.setting = setting, .party = party});
        while (!open_.empty() && budget_ >= 0) {
            last_ = open_.top().second;
            open_.pop();
            if (expand()) {
                return Outcome::solved;
            }
        }
        return open_.empty() ? Outcome::impossible : Outcome::too_hard;
    }

    /// After `run` has solved it.
    std::vector<Move> moves() const {
        std::vector<Move> backward;
        const auto walk_to = [&](const Node& node, int square) {
            const auto walk = *route(board_, node.setting, node.party, [&](int at) { return at == square; });
            backward.insert(backward.end(), walk.rbegin(), walk.rend());
        };
        walk_to(nodes_[last_], end_);
        for (const Node* node = &nodes_[last_]; node->parent >= 0; node = &nodes_[node->parent]) {
            backward.push_back({nodes_[node->parent].setting, node->stood, node->way});
            walk_to(nodes_[node->parent], node->stood);
        }
        return {backward.rbegin(), backward.rend()};
    }

private:
    struct Node {
        Setting setting;
        int party = 0;
        int parent = -1;
        int depth = 0;
        int stood = 0; ///< for the push or the press that led here
        std::optional<Direction> way;
    };

    void add(const Node& node) {
        constexpr int cost_of_node = 8;
        constexpr int greed = 3;
        budget_ -= cost_of_node;
        if (const std::optional<int> left = estimate_(node.setting)) {
            open_.emplace(node.depth + greed * *left, static_cast<int>(nodes_.size()));
            nodes_.push_back(node);
        }
    }

    /// Where the setting's bits start in `tried_`.
    std::size_t tried_for(const Setting& setting) {
        const auto [known, is_new] = settings_.try_emplace(setting, tried_.size());
        if (is_new) {
            tried_.resize(tried_.size() + board_.tiles.size());
            budget_ -= std::ssize(board_.tiles) / 32;
        }
        return known->second;
    }

    /// Walks wherever the last node lets the party, and adds each push and press. True once that solves the board.
    bool expand() {
        const Node node = nodes_[last_];
        const std::size_t tried = tried_for(node.setting);
        const auto visit = [&](int square) {
            if (!tried_[tried + square]) {
                tried_[tried + square] = true;
                queue_.push_back(square);
            }
        };
        queue_.clear();
        visit(node.party);
        for (std::size_t done = 0; done < queue_.size(); ++done) {
            const int square = end_ = queue_[done];
            --budget_;
            if ((done == 0 || square == board_.stone) && is_solved(board_, node.setting, square)) {
                return true;
            }
            try_press(node, square);
            for (const Direction way : all_directions) {
                const std::optional<int> next = next_square(board_, square, way);
                if (next && node.setting.blocks.holds(*next)) {
                    try_push(node, square, *next, way);
                } else if (next) {
                    visit(slide_end(board_, node.setting.blocks, *next, way));
                }
            }
        }
        return false;
    }

    void try_press(const Node& node, int square) {
        if (const std::optional<int> pressed =
                board_.tiles[square].takes_block ? std::nullopt : switch_at(board_, square)) {
            const Setting setting{node.setting.blocks, after_press(board_, node.setting.lit, *pressed)};
            add({setting, square, last_, node.depth + 1, square});
        }
    }

    void try_push(const Node& node, int square, int block, Direction way) {
        if (const std::optional<int> rest = pushed_to(board_, node.setting.blocks, block, way)) {
            Setting setting = node.setting;
            setting.blocks.move(block, *rest);
            add({setting, block, last_, node.depth + 1, square, way});
        }
    }

    const Board& board_;
    Estimate estimate_;
    std::int64_t& budget_;
    std::vector<Node> nodes_;
    /// A score and a node. No two are equal, so every platform's heap gives one order.
    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> open_;
    std::unordered_map<Setting, std::size_t, SettingHash> settings_;
    std::vector<bool> tried_;
    std::vector<int> queue_;
    int last_ = 0; ///< the node that is being expanded
    int end_ = 0;  ///< and the square
};

/// The squares from which the stone can be walked to once the blocks and the ice are gone.
std::vector<bool> squares_leading_to_stone(const Board& board) {
    std::vector<bool> leads(board.tiles.size());
    std::vector<int> queue{board.stone};
    leads[board.stone] = true;
    for (std::size_t done = 0; done < queue.size(); ++done) {
        for (const Direction way : all_directions) {
            const std::optional<int> before = square_before(board, queue[done], way);
            if (before && !leads[*before]) {
                leads[*before] = true;
                queue.push_back(*before);
            }
        }
    }
    return leads;
}

} // namespace

Solution solve(const Board& board, const Setting& setting, int party, std::int64_t& budget) {
    Search search(board, budget);
    const Outcome outcome = search.run(setting, party);
    return {outcome, outcome == Outcome::solved ? search.moves() : std::vector<Move>()};
}

Judgement judge(const Board& board, std::int64_t& budget) {
    const Setting setting = first_setting(board);
    const std::vector<bool> leads_to_stone = squares_leading_to_stone(board);
    std::vector<bool> is_good(board.tiles.size());
    for (const int entrance : board.entrances) {
        if (!leads_to_stone[entrance]) {
            return {Outcome::impossible, entrance, true};
        }
        // An entrance that leads to a good one needs no search of its own.
        budget -= std::ssize(board.tiles);
        const bool follows = entrance != board.entrances.front() && budget >= 0 &&
                             route(board, setting, entrance, [&](int square) -> bool { return is_good[square]; });
        if (const Outcome outcome = follows ? Outcome::solved : Search(board, budget).run(setting, entrance);
            outcome != Outcome::solved) {
            return {outcome, entrance};
        }
        is_good[entrance] = true;
    }
    return {};
}

} // namespace lintel::puzzles
