#include "prove/fast/goal_search.hpp"

#include <algorithm>
#include <map>

namespace lintel::prove {
namespace {

class GoalSearch {
public:
    GoalSearch(const Analysis& analysis, Closure& closure, Target& target, Budget& budget, ClosureSet* good)
        : analysis_(analysis), closure_(closure), target_(target), budget_(budget), good_(good) {}

    bool run() {
        bool is_met = arrive({});
        while (!is_met && !forks_.empty()) {
            Fork& fork = forks_.back();
            closure_.roll_back(fork.mark);
            // The relaxation costs a pass over the dungeon, so it waits until the first guess has failed.
            const bool is_hopeless =
                fork.next == 1 && fork.choices.size() > 1 && !target_.is_in(closure_.relax(true), closure_);
            if (is_hopeless || fork.next == fork.choices.size()) {
                forks_.pop_back();
                continue;
            }
            const Closure::Mark before = fork.mark;
            closure_.choose(fork.choices[fork.next++]);
            is_met = arrive(before);
        }
        if (is_met && good_ != nullptr) {
            for (const Fork& fork : forks_) {
                good_->insert(*fork.key);
            }
        }
        return is_met;
    }

private:
    struct Fork {
        Closure::Mark mark;
        const std::string* key = nullptr;
        std::vector<MoveId> choices;
        std::size_t next = 0;
    };

    bool is_spend(MoveId move) const { return analysis_.traits.moves[move].kind == MoveKind::spend; }

    bool arrive(const Closure::Mark& since) {
        budget_.count_state();
        if (target_.is_met(closure_, since) || open_paying_doors()) {
            return true;
        }
        std::vector<MoveId> choices = closure_.open_choices(true);
        if (choices.empty()) {
            return false;
        }
        const auto [key, is_new] = seen_.insert(closure_.key());
        if (good_ != nullptr && good_->contains(*key)) {
            return true;
        }
        if (is_new) {
            std::ranges::stable_sort(choices, {}, [&](MoveId move) { return rank(move); });
            forks_.push_back({.mark = closure_.mark(), .key = &*key, .choices = std::move(choices)});
        }
        return false;
    }

    /// Doors that seem to cost nothing or that every win opens come first, and those that may be a waste last.
    int rank(MoveId move) const {
        if (!is_spend(move)) {
            return 2;
        }
        if (keys_lost_.at(move) <= 0) {
            return 0;
        }
        return analysis_.landmarks.is_needed_to_win(analysis_.network.moves[move].once) ? 1 : 3;
    }

    /// Whether the door that was just opened gave its key back, by one that cannot be had any other way.
    bool has_paid(const Move& unlock, const Closure::Mark& before) const {
        return std::ranges::any_of(std::span(closure_.journal()).subspan(before.journal), [&](const auto& change) {
            return analysis_.traits.variables[change.first].gives == key_of(unlock) &&
                   analysis_.landmarks.of(change.first).has(unlock.once);
        });
    }

    /// A door that pays leaves the party no worse off, so there is no need to try leaving it shut.
    bool open_paying_doors() {
        for (bool has_opened = true; std::exchange(has_opened, false);) {
            budget_.count_work(std::ssize(closure_.frontier()) / 4);
            for (std::size_t index = 0; index < closure_.frontier().size(); ++index) {
                const MoveId move = closure_.frontier()[index];
                if (!is_spend(move) || !closure_.is_open(move)) {
                    continue;
                }
                const VariableId key = key_of(analysis_.network.moves[move]);
                const int keys = closure_.values()[key];
                const Closure::Mark before = closure_.mark();
                closure_.choose(move);
                if (target_.is_met(closure_, before)) {
                    return true;
                }
                keys_lost_[move] = keys - closure_.values()[key];
                if (has_paid(analysis_.network.moves[move], before)) {
                    has_opened = true;
                } else {
                    closure_.roll_back(before);
                }
            }
        }
        return false;
    }

    const Analysis& analysis_;
    Closure& closure_;
    Target& target_;
    Budget& budget_;
    ClosureSet* good_;
    ClosureSet seen_;
    std::map<MoveId, int> keys_lost_; ///< when each door was last tried
    std::vector<Fork> forks_;
};

class Winning final : public Target {
public:
    explicit Winning(const Analysis& analysis) : analysis_(analysis) {}

    bool is_met(const Closure& closure, const Closure::Mark& /*since*/) override { return closure.can_win(); }

    bool is_in(const Relaxation& relaxation, const Closure& closure) const override {
        return relaxation.wins && !lacks_keys(relaxation, closure);
    }

private:
    /// Whether all the keys that are left fall short of the doors that every win opens.
    bool lacks_keys(const Relaxation& relaxation, const Closure& closure) const {
        std::map<VariableId, VariableId> needed_doors;
        for (const MoveId id : relaxation.choices) {
            const MoveKind kind = analysis_.traits.moves[id].kind;
            const Move& move = analysis_.network.moves[id];
            if (kind == MoveKind::other) {
                return false; // it may hand out keys without end
            }
            if (kind == MoveKind::spend && analysis_.landmarks.is_needed_to_win(move.once)) {
                needed_doors[move.once] = key_of(move);
            }
        }
        std::map<VariableId, int> wanted;
        for (const auto& [door, key] : needed_doors) {
            ++wanted[key];
        }
        for (const VariableId raised : relaxation.raised) {
            if (const VariableTraits& traits = analysis_.traits.variables[raised]; traits.gives) {
                wanted[traits.gives] -= traits.amount_given;
            }
        }
        return std::ranges::any_of(wanted,
                                   [&](const auto& each) { return each.second > closure.values()[each.first]; });
    }

    const Analysis& analysis_;
};

} // namespace

bool search_for(Target& target, const Analysis& analysis, Closure& closure, Budget& budget, ClosureSet* good) {
    return GoalSearch(analysis, closure, target, budget, good).run();
}

WinFinder::WinFinder(const Analysis& analysis, Budget& budget)
    : analysis_(analysis), budget_(budget), closure_(analysis.network, analysis.traits, analysis.reversible, budget) {}

bool WinFinder::can_win(const State& state) {
    Winning target(analysis_);
    closure_.begin(state);
    return search_for(target, analysis_, closure_, budget_, &winning_);
}

std::optional<Trace> WinFinder::find_win(const State& state) {
    Winning target(analysis_);
    closure_.begin(state);
    return search_for(target, analysis_, closure_, budget_) ? std::optional(closure_.trace()) : std::nullopt;
}

} // namespace lintel::prove
