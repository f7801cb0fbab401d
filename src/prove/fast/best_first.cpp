#include "prove/fast/best_first.hpp"

#include <deque>
#include <map>
#include <set>

namespace lintel::prove {
namespace {

/// The states that a search has seen, and the way to each.
class SearchTree {
public:
    struct Visit {
        State state;
        int parent = -1;
        MoveId move;
        bool is_outdone = false;
    };

    explicit SearchTree(const Order& order) : order_(order) {}

    const Visit& operator[](int index) const { return visits_[index]; }

    /// Its index, or nothing if a state that is at least as great has been seen.
    std::optional<int> add(Visit visit, Budget& budget) {
        std::vector<int>& rivals = greatest_[order_.key_of(visit.state)];
        const Values& values = visit.state.values;
        budget.count_work(std::ssize(rivals) * (1 + values.size() / 8));
        if (std::ranges::any_of(rivals,
                                [&](int rival) { return Order::is_at_least(visits_[rival].state.values, values); })) {
            return std::nullopt;
        }
        budget.count_work(128 + std::int64_t{2} * values.size());
        std::erase_if(rivals, [&](int rival) {
            return visits_[rival].is_outdone = Order::is_at_least(values, visits_[rival].state.values);
        });
        rivals.push_back(static_cast<int>(visits_.size()));
        visits_.push_back(std::move(visit));
        return rivals.back();
    }

    Play play_to(int index) const {
        Play play;
        for (; visits_[index].parent >= 0; index = visits_[index].parent) {
            play.push_back(visits_[index].move);
        }
        std::ranges::reverse(play);
        return play;
    }

private:
    const Order& order_;
    std::deque<Visit> visits_;
    std::map<Order::Key, std::vector<int>> greatest_;
};

} // namespace

std::optional<Play> BestFirstSearch::from(const State& start, Budget& budget) const {
    if (is_goal(start)) {
        return Play{};
    }
    SearchTree tree(order);
    std::set<std::pair<int, int>> queue{{0, *tree.add({start}, budget)}}; // most gains first, then oldest first
    while (!queue.empty()) {
        const int index = queue.extract(queue.begin()).value().second;
        const SearchTree::Visit& visit = tree[index];
        for (const MoveId move : network.nodes[visit.state.at].moves) {
            budget.count_work(1);
            if (visit.is_outdone || !may_make(move, visit.state)) {
                continue;
            }
            const auto next = tree.add({after_move(network, move, visit.state.values, budget), index, move}, budget);
            if (next && is_goal(tree[*next].state)) {
                return tree.play_to(*next);
            }
            if (next) {
                queue.emplace(-count_gains(usages, tree[*next].state.values), *next);
            }
        }
    }
    return std::nullopt;
}

int count_gains(const Usages& usages, const Values& values) {
    int gains = 0;
    for (const VariableId id : values.ids()) {
        gains += values[id] > 0 && !usages[id].may_fall ? 1 : 0;
    }
    return gains;
}

State after_move(const Network& network, MoveId move, Values values, Budget& budget) {
    budget.count_work(16 + values.size() / 4);
    Journal journal;
    const NodeId at = perform(network, network.moves[move], values, journal);
    return {at, std::move(values)};
}

} // namespace lintel::prove
