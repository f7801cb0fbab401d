#include "prove/explain/standstill.hpp"

#include "prove/fast/closure.hpp"
#include "prove/fast/rewriting.hpp"
#include "prove/model/slicing.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// Makes each choice once. Then it makes them again for as long as that leads to something new, since a valve or a
/// switch may have to be turned back.
class Explorer {
public:
    Explorer(const Analysis& analysis, Budget& budget, Standstill& end)
        : analysis_(analysis), network_(analysis.network),
          closure_(network_, analysis.traits, analysis.reversible, budget), times_chosen_(network_.moves.size()),
          was_made_(network_.moves.size()), end_(end) {}

    void run() {
        constexpr int most_idle_repeats = 16;
        closure_.begin(network_.start);
        int idle_repeats = 0;
        while (const MoveId next = least_chosen()) {
            if (times_chosen_[next] > 0) {
                idle_repeats = record_if_new() ? 0 : idle_repeats + 1;
                if (idle_repeats == most_idle_repeats) {
                    return;
                }
            }
            ++times_chosen_[next];
            closure_.choose(next);
            last_irreversible_ = analysis_.is_irreversible(next) ? next : last_irreversible_;
        }
        record_if_new();
    }

private:
    MoveId least_chosen() const {
        std::vector<MoveId> choices = closure_.open_choices(true);
        std::erase_if(choices, [&](MoveId move) { return network_.nodes[network_.moves[move].to].moves.empty(); });
        return choices.empty() ? MoveId{}
                               : std::ranges::min(choices, {}, [&](MoveId move) { return times_chosen_[move]; });
    }

    /// The play ends with the last move that it had not made before.
    bool record_if_new() {
        bool is_new = end_.was_reached[network_.start.at] == 0;
        end_.was_reached[network_.start.at] = 1;
        for (; steps_seen_ < closure_.trace().size(); ++steps_seen_) {
            const TraceStep& step = closure_.trace()[steps_seen_];
            is_new = std::exchange(was_made_[step.move], 1) == 0 || is_new;
            end_.was_reached[network_.moves[step.move].to] = 1;
            end_.was_reached[step.landing ? step.landing : network_.start.at] = 1;
        }
        if (is_new) {
            end_.values = closure_.values();
            end_.last_irreversible = last_irreversible_;
            for (const NodeId node : network_.nodes.ids()) {
                end_.is_in_reach[node] = closure_.has_reached(node) ? 1 : 0;
            }
        }
        return is_new;
    }

    const Analysis& analysis_;
    const Network& network_;
    Closure closure_;
    Pool<Move, int> times_chosen_;
    Flags<Move> was_made_;
    std::size_t steps_seen_ = 0;
    MoveId last_irreversible_;
    Standstill& end_;
};

} // namespace

Network network_from(const Model& model, const State& state) {
    Network network = model.network;
    network.start = state;
    std::vector<VariableId> tested;
    for_each_condition(network, [&](const Condition& condition) {
        condition.for_each_test([&](Test test) { tested.push_back(test.variable); });
    });
    return unlock_in_place(slice(std::move(network), tested));
}

Standstill play_to_standstill(const Analysis& analysis) {
    const Network& network = analysis.network;
    Standstill end{network.start.values, Flags<Node>(network.nodes.size()), Flags<Node>(network.nodes.size())};
    Budget(100'000).try_within(100'000, [&](Budget& budget) { Explorer(analysis, budget, end).run(); });
    return end;
}

Standstill standstill_after(const Model& model, const State& state) {
    return play_to_standstill(Analysis(network_from(model, state)));
}

} // namespace lintel::prove
