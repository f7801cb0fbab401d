#include "prove/play_search.hpp"

#include <algorithm>
#include <map>

namespace lintel::prove {
namespace {

class PlaySearch {
public:
    PlaySearch(const Analysis& analysis, Explorer& explorer, Aim& aim, Budget& budget, StateSet* good)
        : analysis_(analysis), explorer_(explorer), aim_(aim), budget_(budget), good_(good) {}

    bool run() {
        bool is_met = arrive({});
        while (!is_met && !forks_.empty()) {
            Fork& fork = forks_.back();
            explorer_.roll_back(fork.mark);
            // Looking ahead costs a pass over the dungeon, so it waits until the first guess has failed.
            const bool is_hopeless =
                fork.next == 1 && fork.choices.size() > 1 && !aim_.is_in(explorer_.look_ahead(true), explorer_);
            if (is_hopeless || fork.next == fork.choices.size()) {
                forks_.pop_back();
                continue;
            }
            const Explorer::Mark before = fork.mark;
            explorer_.choose(fork.choices[fork.next++]);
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
        Explorer::Mark mark;
        const std::string* key = nullptr;
        std::vector<MoveId> choices;
        std::size_t next = 0;
    };

    bool is_spend(MoveId move) const { return analysis_.traits.moves[move].kind == MoveKind::spend; }

    bool arrive(const Explorer::Mark& since) {
        budget_.count_state();
        if (aim_.is_met(explorer_, since) || open_paying_doors()) {
            return true;
        }
        std::vector<MoveId> choices = explorer_.open_choices(true);
        if (choices.empty()) {
            return false;
        }
        const auto [key, is_new] = seen_.insert(explorer_.key());
        if (good_ != nullptr && good_->contains(*key)) {
            return true;
        }
        if (is_new) {
            std::ranges::stable_sort(choices, {}, [&](MoveId move) { return rank(move); });
            forks_.push_back({.mark = explorer_.mark(), .key = &*key, .choices = std::move(choices)});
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
    bool has_paid(const Move& unlock, const Explorer::Mark& before) const {
        return std::ranges::any_of(std::span(explorer_.journal()).subspan(before.journal), [&](const auto& change) {
            return analysis_.traits.variables[change.first].gives == key_of(unlock) &&
                   analysis_.landmarks.is_needed_for(unlock.once, change.first);
        });
    }

    /// A door that pays leaves the party no worse off, so there is no need to try leaving it shut.
    bool open_paying_doors() {
        for (bool has_opened = true; std::exchange(has_opened, false);) {
            budget_.count_work(std::ssize(explorer_.frontier()) / 4);
            for (std::size_t index = 0; index < explorer_.frontier().size(); ++index) {
                const MoveId move = explorer_.frontier()[index];
                if (!is_spend(move) || !explorer_.is_open(move)) {
                    continue;
                }
                const VariableId key = key_of(analysis_.network.moves[move]);
                const int keys = explorer_.values()[key];
                const Explorer::Mark before = explorer_.mark();
                explorer_.choose(move);
                if (aim_.is_met(explorer_, before)) {
                    return true;
                }
                keys_lost_[move] = keys - explorer_.values()[key];
                if (has_paid(analysis_.network.moves[move], before)) {
                    has_opened = true;
                } else {
                    explorer_.roll_back(before);
                }
            }
        }
        return false;
    }

    const Analysis& analysis_;
    Explorer& explorer_;
    Aim& aim_;
    Budget& budget_;
    StateSet* good_;
    StateSet seen_;
    std::map<MoveId, int> keys_lost_; ///< when each door was last tried
    std::vector<Fork> forks_;
};

class Winning final : public Aim {
public:
    explicit Winning(const Analysis& analysis) : analysis_(analysis) {}

    bool is_met(const Explorer& explorer, const Explorer::Mark& /*since*/) override { return explorer.can_win(); }

    bool is_in(const Prospect& prospect, const Explorer& explorer) const override {
        return prospect.wins && !lacks_keys(prospect, explorer);
    }

private:
    /// Whether all the keys that are left fall short of the doors that every win opens.
    bool lacks_keys(const Prospect& prospect, const Explorer& explorer) const {
        std::map<VariableId, VariableId> needed_doors;
        for (const MoveId id : prospect.choices) {
            const MoveKind kind = analysis_.traits.moves[id].kind;
            const Move& move = analysis_.network.moves[id];
            if (kind == MoveKind::upset) {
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
        for (const VariableId raised : prospect.raised) {
            if (const VariableTraits& traits = analysis_.traits.variables[raised]; traits.gives) {
                wanted[traits.gives] -= traits.amount_given;
            }
        }
        return std::ranges::any_of(wanted,
                                   [&](const auto& each) { return each.second > explorer.values()[each.first]; });
    }

    const Analysis& analysis_;
};

} // namespace

bool search_play(const Analysis& analysis, Explorer& explorer, Aim& aim, Budget& budget, StateSet* good) {
    return PlaySearch(analysis, explorer, aim, budget, good).run();
}

WinFinder::WinFinder(const Analysis& analysis, Budget& budget)
    : analysis_(analysis), budget_(budget), explorer_(analysis.network, analysis.traits, analysis.reversible, budget) {}

bool WinFinder::can_win(const State& state) {
    Winning aim(analysis_);
    explorer_.begin(state);
    return search_play(analysis_, explorer_, aim, budget_, &winning_);
}

std::optional<std::vector<Deed>> WinFinder::find_win(const State& state) {
    Winning aim(analysis_);
    explorer_.begin(state);
    return search_play(analysis_, explorer_, aim, budget_) ? std::optional(explorer_.deeds()) : std::nullopt;
}

} // namespace lintel::prove
