#include "prove/explain/shortening.hpp"

#include "prove/fast/goal_search.hpp"

#include <algorithm>
#include <functional>

namespace lintel::prove {
namespace {

/// Takes steps out of a plan for as long as its walk has the outcome: all at once if it can, else by halves.
class Trimmer {
public:
    using Outcome = std::function<bool(const Walk&)>;
    using StepTest = std::function<bool(const TraceStep&)>;

    Trimmer(const Analysis& analysis, bool then_win, Outcome has_outcome)
        : analysis_(analysis), walker_(analysis), then_win_(then_win), has_outcome_(std::move(has_outcome)) {}

    std::optional<Walk> run(const Trace& trace, const StepTest& is_needed) {
        best_ = walker_.follow(plan_of(trace), then_win_);
        if (!has_outcome_(best_)) {
            return std::nullopt;
        }
        // The effort grows only in step with the dungeon. What it has by then is a true play all the same.
        most_moves_tried_ = 1'000'000 + 8 * walker_.moves_tried();
        if (walker_.moves_tried() > 10'000) {
            // A long play gets few tries, so it starts with the likeliest: all but the keys and their doors.
            trim([&](const TraceStep& step) { return is_needed(step) || concerns_keys(step); }, false);
        }
        while (trim(is_needed, true)) {
        }
        return std::move(best_);
    }

private:
    bool concerns_keys(const TraceStep& step) const {
        const MoveTraits& move = analysis_.traits.moves[step.move];
        const auto is_key = [&](VariableId each) { return analysis_.traits.variables[each].may_fall; };
        return step.is_choice || std::ranges::any_of(move.may_raise, is_key);
    }

    /// True if the plan got shorter.
    bool trim(const StepTest& is_needed, bool by_halves) {
        plan_ = plan_of(best_.steps);
        is_dropped_.assign(plan_.size(), false);
        std::vector<std::size_t> doubtful;
        for (std::size_t index = 0; index < plan_.size(); ++index) {
            if (!is_needed(plan_[index])) {
                doubtful.push_back(index);
            }
        }
        drop(doubtful, by_halves);
        return plan_of(best_.steps).size() < plan_.size();
    }

    void drop(std::span<const std::size_t> indices, bool by_halves) {
        if (indices.empty() || walker_.moves_tried() > most_moves_tried_) {
            return;
        }
        const auto mark = [&](bool dropped) {
            std::ranges::for_each(indices, [&](std::size_t index) { is_dropped_[index] = dropped; });
        };
        mark(true);
        Trace shorter;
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
        if (indices.size() > 1 && by_halves) {
            drop(indices.subspan(indices.size() / 2), true);
            drop(indices.first(indices.size() / 2), true);
        }
    }

    const Analysis& analysis_;
    Walker walker_;
    bool then_win_;
    Outcome has_outcome_;
    std::int64_t most_moves_tried_ = 0;
    Trace plan_;
    std::vector<bool> is_dropped_;
    Walk best_;
};

Trace trace_of(const Analysis& analysis, const Play& play) {
    Values values = analysis.network.start.values;
    Trace trace;
    for (const MoveId move : play) {
        Journal journal;
        perform(analysis.network, analysis.network.moves[move], values, journal);
        trace.push_back({.move = move, .is_choice = analysis.reversible[move] == 0, .has_effect = !journal.empty()});
    }
    return trace;
}

/// The play must end in a state that is lost. A state that is hard to judge only costs a longer result.
Play shorten_loss(const Analysis& analysis, Play play) {
    Budget budget(20'000);
    WinFinder finder(analysis, budget);
    const auto is_lost = [&](const State& state) {
        try {
            return !finder.can_win(state);
        } catch (const OutOfBudget&) {
            return false;
        }
    };
    const auto cut_short = [&] {
        const auto is_lost_after = [&](std::size_t moves) {
            return is_lost(state_after(analysis.network, std::span(play).first(moves)));
        };
        // Only a move that is not careful can save a party that is lost, so halving works up to the first that does.
        std::size_t lost = 0;
        while (lost < play.size() && (analysis.network.moves[play[lost]].is_careful || !is_lost_after(lost))) {
            ++lost;
        }
        std::size_t winning = 0;
        while (winning + 1 < lost) {
            const std::size_t middle = (winning + lost) / 2;
            (is_lost_after(middle) ? lost : winning) = middle;
        }
        play.resize(lost);
    };
    cut_short();
    Trimmer trimmer(analysis, false, [&](const Walk& tried) { return is_lost(tried.end); });
    if (const auto shorter = trimmer.run(trace_of(analysis, play), [](const TraceStep& /*step*/) { return false; })) {
        play = shorter->play();
        cut_short();
    }
    return play;
}

} // namespace

std::optional<Play> play_that_wins(const Analysis& analysis, const Trace& trace, bool shortens) {
    const auto wins = [&](const Walk& walk) { return analysis.network.is_won(walk.end.at, walk.end.values); };
    Pool<Variable, int> raisers(analysis.network.variable_count());
    for (const TraceStep& step : plan_of(trace)) {
        std::ranges::for_each(analysis.traits.moves[step.move].may_raise,
                              [&](VariableId raised) { ++raisers[raised]; });
    }
    const std::optional<Walk> walk = Trimmer(analysis, true, wins).run(trace, [&](const TraceStep& step) {
        return !shortens || std::ranges::any_of(analysis.traits.moves[step.move].may_raise, [&](VariableId raised) {
            return raisers[raised] == 1 && analysis.landmarks.is_needed_to_win(raised);
        });
    });
    return walk ? std::optional(walk->play()) : std::nullopt;
}

std::optional<Play> play_that_loses(const Analysis& analysis, const Trace& trace, Budget& budget) {
    const Walk walk = Walker(analysis).follow(plan_of(trace), false);
    return WinFinder(analysis, budget).can_win(walk.end) ? std::nullopt
                                                         : std::optional(shorten_loss(analysis, walk.play()));
}

void shorten(const Analysis& analysis, Solution& solution, Question question) {
    if (!solution.win.empty() && question.wants_short_win) {
        solution.win = play_that_wins(analysis, trace_of(analysis, solution.win), true).value_or(solution.win);
    }
    if (!solution.loss.empty()) {
        solution.loss = shorten_loss(analysis, std::move(solution.loss));
    }
}

} // namespace lintel::prove
