#include "puzzles/shortest.hpp"

#include <map>
#include <queue>
#include <tuple>

namespace lintel::puzzles {
namespace {

constexpr std::int64_t work_for_a_state = 20;

/// Dijkstra's search over whole positions. `solve` is much faster, but does not look for the shortest way.
class ShortestSearch {
public:
    explicit ShortestSearch(const Board& board) : board_(board) {}

    std::optional<std::vector<Move>> run(int party, std::int64_t& budget) {
        reach({.setting = first_setting(board_), .party = party});
        for (; !open_.empty() && budget > 0; budget -= work_for_a_state) {
            const int index = std::get<2>(open_.top());
            open_.pop();
            const Node node = nodes_[index];
            if (best_.at(key_of(node)) != node.cost) {
                continue;
            }
            if (is_solved(board_, node.setting, node.party)) {
                return moves_to(index);
            }
            expand(node, index);
        }
        return std::nullopt;
    }

private:
    using Cost = std::pair<int, int>; ///< pushes and presses, then steps
    using Key = std::tuple<std::array<std::uint16_t, Board::most_blocks>, std::uint32_t, int>;

    struct Node {
        Setting setting;
        int party = 0;
        Cost cost;
        int parent = -1;
        std::optional<Direction> way; ///< of the move that led here
    };

    static Key key_of(const Node& node) {
        Key key{{}, node.setting.lit, node.party};
        std::ranges::copy(node.setting.blocks.squares(), std::get<0>(key).begin());
        return key;
    }

    void reach(const Node& node) {
        const auto [known, is_new] = best_.try_emplace(key_of(node), node.cost);
        if (is_new || node.cost < known->second) {
            known->second = node.cost;
            open_.emplace(node.cost.first, node.cost.second, static_cast<int>(nodes_.size()));
            nodes_.push_back(node);
        }
    }

    void expand(const Node& node, int index) {
        const auto [deeds, steps] = node.cost;
        if (const std::optional<int> pressed = switch_at(board_, node.party)) {
            reach({{node.setting.blocks, after_press(board_, node.setting.lit, *pressed)},
                   node.party,
                   {deeds + 1, steps},
                   index,
                   {}});
        }
        for (const Direction way : all_directions) {
            const std::optional<int> square = next_square(board_, node.party, way);
            if (!square) {
                continue;
            }
            Node next{node.setting, *square, {deeds, steps + 1}, index, way};
            if (!node.setting.blocks.holds(*square)) {
                while (slides_on(board_, node.setting.blocks, next.party, way)) {
                    next.party = *next_square(board_, next.party, way);
                }
                reach(next);
            } else if (const std::optional<int> rest = pushed_to(board_, node.setting.blocks, *square, way)) {
                next.setting.blocks.move(*square, *rest);
                ++next.cost.first;
                reach(next);
            }
        }
    }

    std::vector<Move> moves_to(int index) const {
        std::vector<Move> moves;
        for (; nodes_[index].parent >= 0; index = nodes_[index].parent) {
            const Node& before = nodes_[nodes_[index].parent];
            moves.push_back({before.setting, before.party, nodes_[index].way});
        }
        std::ranges::reverse(moves);
        return moves;
    }

    using Queued = std::tuple<int, int, int>;

    const Board& board_;
    std::vector<Node> nodes_;
    std::map<Key, Cost> best_;
    std::priority_queue<Queued, std::vector<Queued>, std::greater<>> open_;
};

} // namespace

std::optional<Shortest> shortest_solution(const Board& board, int party, std::int64_t& budget) {
    if (std::optional<std::vector<Move>> moves = ShortestSearch(board).run(party, budget)) {
        return Shortest{std::move(*moves)};
    }
    std::int64_t more = usual_budget;
    Solution any = solve(board, first_setting(board), party, more);
    return any.outcome == Outcome::solved ? std::optional(Shortest{std::move(any.moves), false}) : std::nullopt;
}

} // namespace lintel::puzzles
