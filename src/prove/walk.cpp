#include "prove/walk.hpp"

#include <algorithm>
#include <functional>

namespace lintel::prove {
namespace {

/// Shortening a walk stops after trying this many moves. What it has by then is a true walk all the same.
constexpr std::int64_t most_moves_tried = 40'000'000;

using Plan = std::vector<Deed>;

Plan plan_of(const std::vector<Deed>& deeds) {
    Plan plan = deeds;
    std::erase_if(plan, [](const Deed& deed) { return !deed.is_choice && !deed.has_effect; });
    return plan;
}

/// Follows a plan: the choices in order, and between two of them the other deeds, nearest first.
/// A deed that cannot be got to is left out.
class Walker {
public:
    explicit Walker(const Analysis& analysis)
        : analysis_(analysis), network_(analysis.network), is_wanted_(network_.moves.size()),
          is_welcome_(network_.variable_count()), searched_in_(network_.nodes.size()), came_by_(network_.nodes.size()),
          stood_in_(network_.nodes.size()) {}

    std::int64_t moves_tried() const { return moves_tried_; }

    Walk follow(const Plan& plan, bool then_win) {
        walk_ = {.end = network_.start};
        stood_in_[walk_.end.at] = ++era_;
        moves_tried_ += network_.variable_count() / 8;
        for (auto first = plan.begin(); first != plan.end();) {
            const auto last =
                first->is_choice ? first + 1 : std::find_if(first, plan.end(), std::mem_fn(&Deed::is_choice));
            want({first, last}, 1);
            if (first->is_choice) {
                go_to_nearest(true, false);
            } else {
                gather({first, last});
            }
            want({first, last}, 0);
            first = last;
        }
        if (then_win) {
            go_to_nearest(false, true);
        }
        return std::move(walk_);
    }

private:
    enum class Effect { none, welcome, unwelcome };

    void want(std::span<const Deed> deeds, std::uint8_t wanted) {
        for (const Deed& deed : deeds) {
            is_wanted_[deed.move] = wanted;
            for (const VariableId raised : analysis_.traits.moves[deed.move].may_raise) {
                is_welcome_[raised] = deed.is_choice ? 0 : wanted;
            }
        }
    }

    void gather(std::span<const Deed> deeds) {
        for (const Deed& deed : deeds) {
            const Move& move = network_.moves[deed.move];
            while ((!move.once || walk_.end.values[move.once] == 0) && effect_of(deed.move) != Effect::none) {
                if (!go_to_nearest(false, false)) {
                    return;
                }
            }
        }
    }

    /// A room's contents are welcome by whichever way the party comes in.
    Effect effect_of(MoveId move) {
        if (analysis_.traits.moves[move].kind == MoveKind::travel) {
            return Effect::none;
        }
        if (perform(network_, network_.moves[move], walk_.end.values, journal_) != network_.moves[move].to) {
            roll_back(walk_.end.values, journal_, 0);
            return Effect::unwelcome;
        }
        const bool is_welcome =
            analysis_.traits.moves[move].kind == MoveKind::gain &&
            std::ranges::all_of(journal_, [&](auto change) { return is_welcome_[change.first] != 0; });
        const Effect effect = journal_.empty() ? Effect::none : is_welcome ? Effect::welcome : Effect::unwelcome;
        roll_back(walk_.end.values, journal_, 0);
        return effect;
    }

    bool go_to_nearest(bool is_choice, bool to_win) {
        const Values& values = walk_.end.values;
        if (network_.is_won(walk_.end.at, values)) {
            return false;
        }
        searched_in_[walk_.end.at] = ++search_;
        queue_.assign(1, walk_.end.at);
        for (std::size_t next = 0; next < queue_.size(); ++next) {
            const std::vector<MoveId>& moves = network_.nodes[queue_[next]].moves;
            moves_tried_ += std::ssize(moves);
            for (const MoveId id : moves) {
                const Move& move = network_.moves[id];
                // The way back from a reversible move need not be reversible itself.
                const bool is_safe = analysis_.reversible[id] != 0 || (move.careful && stood_in_[move.to] == era_);
                const bool leads_on = is_safe && searched_in_[move.to] != search_;
                if ((is_wanted_[id] == 0 && !leads_on) || !network_.allows(move, values)) {
                    continue;
                }
                const bool wins = network_.nodes[move.to].wins.holds(values);
                const Effect effect = effect_of(id);
                if ((is_choice ? is_wanted_[id] != 0 : effect == Effect::welcome) || (wins && to_win)) {
                    go_by(id, is_choice);
                    return true;
                }
                if (leads_on && !wins && effect == Effect::none) {
                    searched_in_[move.to] = search_;
                    came_by_[move.to] = id;
                    queue_.push_back(move.to);
                }
            }
        }
        return false;
    }

    void go_by(MoveId last, bool is_choice) {
        const auto first = std::ssize(walk_.deeds);
        for (NodeId at = network_.moves[last].from; at != walk_.end.at; at = network_.moves[came_by_[at]].from) {
            walk_.deeds.push_back({.move = came_by_[at]});
            stood_in_[at] = era_;
        }
        std::reverse(walk_.deeds.begin() + first, walk_.deeds.end());
        walk_.end.at = perform(network_, network_.moves[last], walk_.end.values, journal_);
        walk_.deeds.push_back({.move = last, .is_choice = is_choice, .has_effect = !journal_.empty()});
        era_ += is_choice && analysis_.is_cut(last) ? 1 : 0;
        stood_in_[walk_.end.at] = era_;
        journal_.clear();
    }

    const Analysis& analysis_;
    const Network& network_;
    Walk walk_;
    Journal journal_;
    Flags<Move> is_wanted_;
    Flags<Variable> is_welcome_;
    int search_ = 0;
    Pool<Node, int> searched_in_;
    Pool<Node, MoveId> came_by_;
    int era_ = 0; ///< counts the cuts
    Pool<Node, int> stood_in_;
    std::vector<NodeId> queue_;
    std::int64_t moves_tried_ = 0;
};

/// Takes deeds out of a plan for as long as its walk has the outcome: all at once if it can, else by halves.
class Trimmer {
public:
    using Outcome = std::function<bool(const Walk&)>;
    using Necessity = std::function<bool(const Deed&)>;

    Trimmer(const Analysis& analysis, bool then_win, Outcome has_outcome)
        : walker_(analysis), then_win_(then_win), has_outcome_(std::move(has_outcome)) {}

    std::optional<Walk> run(const std::vector<Deed>& deeds, const Necessity& is_needed) {
        best_ = walker_.follow(plan_of(deeds), then_win_);
        if (!has_outcome_(best_)) {
            return std::nullopt;
        }
        for (std::size_t length = deeds.size() + 1; plan_of(best_.deeds).size() < length;) {
            plan_ = plan_of(best_.deeds);
            length = plan_.size();
            is_dropped_.assign(length, false);
            std::vector<std::size_t> doubtful;
            for (std::size_t index = 0; index < length; ++index) {
                if (!is_needed(plan_[index])) {
                    doubtful.push_back(index);
                }
            }
            drop(doubtful);
        }
        return std::move(best_);
    }

private:
    void drop(std::span<const std::size_t> indices) {
        if (indices.empty() || walker_.moves_tried() > most_moves_tried) {
            return;
        }
        const auto mark = [&](bool dropped) {
            std::ranges::for_each(indices, [&](std::size_t index) { is_dropped_[index] = dropped; });
        };
        mark(true);
        Plan shorter;
        for (std::size_t index = 0; index < plan_.size(); ++index) {
            if (!is_dropped_[index]) {
                shorter.push_back(plan_[index]);
            }
        }
        if (Walk walk = walker_.follow(shorter, then_win_); has_outcome_(walk)) {
            best_ = std::move(walk);
            return;
        }
        mark(false);
        if (indices.size() > 1) {
            drop(indices.subspan(indices.size() / 2));
            drop(indices.first(indices.size() / 2));
        }
    }

    Walker walker_;
    bool then_win_;
    Outcome has_outcome_;
    Plan plan_;
    std::vector<bool> is_dropped_;
    Walk best_;
};

State state_after(const Network& network, std::span<const Deed> deeds) {
    State state = network.start;
    Journal journal;
    for (const Deed& deed : deeds) {
        state.at = perform(network, network.moves[deed.move], state.values, journal);
    }
    return state;
}

} // namespace

std::optional<Walk> walk_to_win(const Analysis& analysis, const std::vector<Deed>& deeds) {
    const auto wins = [&](const Walk& walk) { return analysis.network.is_won(walk.end.at, walk.end.values); };
    Pool<Variable, int> raisers(analysis.network.variable_count());
    for (const Deed& deed : plan_of(deeds)) {
        for (const VariableId raised : analysis.traits.moves[deed.move].may_raise) {
            ++raisers[raised];
        }
    }
    return Trimmer(analysis, true, wins).run(deeds, [&](const Deed& deed) {
        return std::ranges::any_of(analysis.traits.moves[deed.move].may_raise, [&](VariableId raised) {
            return raisers[raised] == 1 && analysis.landmarks.is_needed_to_win(raised);
        });
    });
}

std::optional<Walk> walk_to_loss(const Analysis& analysis, const std::vector<Deed>& deeds, Budget& budget) {
    WinFinder finder(analysis, budget);
    std::optional<Walk> walk = Walker(analysis).follow(plan_of(deeds), false);
    if (finder.can_win(walk->end)) {
        return std::nullopt;
    }
    // The verdict is now sure. A state that is hard to judge only costs a longer counterexample.
    Budget spare(20'000);
    WinFinder quick(analysis, spare);
    const auto is_lost = [&](const State& state) {
        try {
            return !quick.can_win(state);
        } catch (const OutOfBudget&) {
            return false;
        }
    };
    const auto cut_short = [&] {
        std::size_t winning = 0;
        std::size_t lost = walk->deeds.size();
        while (winning + 1 < lost) {
            const std::size_t middle = (winning + lost) / 2;
            (is_lost(state_after(analysis.network, std::span(walk->deeds).first(middle))) ? lost : winning) = middle;
        }
        walk->deeds.resize(lost);
        walk->end = state_after(analysis.network, walk->deeds);
    };
    cut_short();
    Trimmer trimmer(analysis, false, [&](const Walk& tried) { return is_lost(tried.end); });
    if (auto shorter = trimmer.run(walk->deeds, [](const Deed& /*deed*/) { return false; })) {
        walk = std::move(shorter);
        cut_short();
    }
    return walk;
}

} // namespace lintel::prove
