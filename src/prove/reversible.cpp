#include "prove/reversible.hpp"

#include "prove/explorer.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// A move that is not shown to be reversible is only searched more slowly, so the showing may give up.
constexpr std::int64_t states_for_showing = 200'000;

class ReversibleFinder {
public:
    ReversibleFinder(const Network& network, const Traits& traits, const Landmarks& landmarks,
                     const Flags<Move>& usable)
        : network_(network), traits_(traits), landmarks_(landmarks), usable_(usable), sure_(network.moves.size()) {}

    Flags<Move> run() && {
        find_twins();
        try {
            find_ways_back();
            find_circuits();
            find_ways_back();
        } catch (const OutOfBudget&) {
            return std::move(sure_);
        }
        return std::move(sure_);
    }

private:
    /// Whether `back` is open whenever `move` has just been made.
    bool follows_from(const Move& back, const Move& move) const {
        const auto has = [](const Condition& condition, const Condition& clause) {
            return std::ranges::count(condition.conjuncts(), clause) > 0;
        };
        return !back.race && std::ranges::all_of(back.needs.conjuncts(), [&](const Condition& clause) {
            bool lasts = clause.is_monotone();
            clause.for_each_test([&](Test test) { lasts = lasts && !traits_.variables[test.variable].may_fall; });
            return has(move.needs, clause) || (lasts && has(network_.nodes[move.from].entered_with, clause));
        });
    }

    /// Most moves are one half of a two-way passage.
    void find_twins() {
        std::vector<std::pair<std::pair<NodeId, NodeId>, MoveId>> crossings;
        for (const MoveId id : network_.moves.ids()) {
            const Move& move = network_.moves[id];
            if (usable_[id] == 0) {
                continue;
            }
            if (move.from == move.to || network_.nodes[move.to].wins.is_always()) {
                sure_[id] = 1;
            } else {
                crossings.push_back({std::minmax(move.from, move.to), id});
            }
        }
        std::ranges::sort(crossings);
        for (auto first = crossings.begin(); first != crossings.end();) {
            const auto last =
                std::find_if(first, crossings.end(), [&](auto& each) { return each.first != first->first; });
            for (auto out = first; out != last; ++out) {
                const Move& move = network_.moves[out->second];
                const bool has_twin = std::any_of(first, last, [&](const auto& each) {
                    const Move& back = network_.moves[each.second];
                    return back.from == move.to && follows_from(back, move);
                });
                if (has_twin) {
                    sure_[out->second] = 1;
                } else {
                    doubtful_.push_back(out->second);
                }
            }
            first = last;
        }
    }

    bool comes_back(Explorer& explorer, MoveId id) const {
        const Move& move = network_.moves[id];
        return explorer.leads(landmarks_.after(id), move.to, move.from);
    }

    /// A way back may gather what it needs, as by throwing a timed door's lever, along moves known to be reversible.
    void find_ways_back() {
        if (doubtful_.empty()) {
            return;
        }
        Explorer explorer(network_, traits_, sure_, budget_, Explorer::Outlook::wary);
        const auto is_shown = [&](MoveId id) {
            sure_[id] = comes_back(explorer, id) ? 1 : 0;
            return sure_[id] != 0;
        };
        while (std::erase_if(doubtful_, is_shown) > 0) {
        }
    }

    /// One-way moves in a ring are each other's way back. What such a way gathers in a dead end could not be brought
    /// out again, so it may gather nothing.
    void find_circuits() {
        if (doubtful_.empty()) {
            return;
        }
        Traits gainless = traits_;
        for (MoveTraits& move : gainless.moves) {
            move.may_raise.clear();
        }
        Flags<Move> hoped = sure_;
        std::vector<MoveId> ring = doubtful_;
        for (const MoveId id : ring) {
            hoped[id] = 1;
        }
        Explorer explorer(network_, gainless, hoped, budget_, Explorer::Outlook::wary);
        const auto is_refuted = [&](MoveId id) {
            hoped[id] = comes_back(explorer, id) ? 1 : 0;
            return hoped[id] == 0;
        };
        while (std::erase_if(ring, is_refuted) > 0) {
        }
        sure_ = hoped;
        std::erase_if(doubtful_, [&](MoveId id) { return sure_[id] != 0; });
    }

    const Network& network_;
    const Traits& traits_;
    const Landmarks& landmarks_;
    const Flags<Move>& usable_;
    Budget budget_{states_for_showing};
    Flags<Move> sure_;
    std::vector<MoveId> doubtful_;
};

} // namespace

Flags<Move> find_reversible(const Network& network, const Traits& traits, const Landmarks& landmarks,
                            const Flags<Move>& usable) {
    return ReversibleFinder(network, traits, landmarks, usable).run();
}

} // namespace lintel::prove
