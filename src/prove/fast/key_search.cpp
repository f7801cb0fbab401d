#include "prove/fast/key_search.hpp"

#include "prove/fast/goal_search.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// Each set of kinds that might be the ones to run out takes a search of its own.
constexpr std::size_t most_kinds = 6;

/// To have opened each of some doors.
class OpeningAll final : public Target {
public:
    explicit OpeningAll(const std::vector<VariableId>& doors) : doors_(doors) {}

    bool is_met(const Closure& closure, const Closure::Mark& /*since*/) override {
        return std::ranges::all_of(doors_, [&](VariableId door) { return closure.is_set(door); });
    }
    bool is_in(const Relaxation& /*relaxation*/, const Closure& /*closure*/) const override { return true; }

private:
    const std::vector<VariableId>& doors_;
};

/// Looks for a set of doors that leaves the party short of a win, with no key of the `exhausted` kinds, and with no
/// door of the other kinds left to open.
///
/// It opens the doors in any order, so with several kinds it may run into debt on the way. The closure has been lent
/// `loan` keys of each kind for that, and a set that it finds counts only if some order of opening needs no loan.
class KeySearch {
public:
    struct Task {
        const State& from;
        std::span<const VariableId> kinds;
        std::vector<VariableId> exhausted;
        int loan = 0;
    };

    KeySearch(const Analysis& analysis, const Doors& doors, Closure& closure, Task task, Budget& budget)
        : analysis_(analysis), doors_(doors), closure_(closure), task_(std::move(task)), budget_(budget) {}

    std::optional<Trace> run() {
        std::optional<Trace> found;
        do {
            budget_.count_state();
            unlocks_ = closure_.can_win() ? std::vector<MoveId>{} : closure_.open_choices(true);
            found = is_stuck() ? without_loan() : std::nullopt;
        } while (!found && (decide() || reconsider()));
        for (const Decision& decision : decisions_) {
            ban(closure_, decision.unlock, false);
        }
        return found;
    }

private:
    struct Decision {
        Closure::Mark before;
        MoveId unlock;
        bool opens = false;
        bool is_last_resort = false;
    };

    VariableId door_of(MoveId unlock) const { return analysis_.network.moves[unlock].once; }
    int in_hand(VariableId kind) const { return closure_.values()[kind] - task_.loan; }
    bool is_exhausted(VariableId kind) const { return std::ranges::count(task_.exhausted, kind) > 0; }
    bool must_open(MoveId unlock) const { return !is_exhausted(doors_[door_of(unlock)].key); }
    bool is_needed(MoveId unlock) const { return analysis_.landmarks.is_needed_to_win(door_of(unlock)); }

    void ban(Closure& closure, MoveId unlock, bool banned) const {
        for (const MoveId side : doors_[door_of(unlock)].unlocks) {
            closure.ban(side, banned);
        }
    }

    bool is_stuck() const {
        const auto fits = [&](VariableId kind) { return is_exhausted(kind) ? in_hand(kind) == 0 : in_hand(kind) >= 0; };
        return !closure_.can_win() && std::ranges::all_of(task_.kinds, fits) &&
               std::ranges::none_of(unlocks_, [&](MoveId unlock) { return must_open(unlock); });
    }

    std::optional<Trace> without_loan() const {
        if (task_.loan == 0) {
            return closure_.trace();
        }
        budget_.count_work(analysis_.network.size());
        Closure honest(analysis_.network, analysis_.traits, analysis_.reversible, budget_);
        std::vector<VariableId> opened;
        for (const VariableId door : doors_.ids()) {
            if (doors_[door].key && closure_.is_set(door)) {
                opened.push_back(door);
            } else if (doors_[door].key) {
                ban(honest, doors_[door].unlocks.front(), true);
            }
        }
        honest.begin(task_.from);
        OpeningAll target(opened);
        return search_for(target, analysis_, honest, budget_) ? std::optional(honest.trace()) : std::nullopt;
    }

    /// The one found last, so that a counterexample finishes with one wing before it goes to the next.
    MoveId next_wasteful() const {
        const auto found = std::find_if(unlocks_.rbegin(), unlocks_.rend(), [&](MoveId unlock) {
            return std::ranges::binary_search(wasteful_, door_of(unlock));
        });
        return found != unlocks_.rend() ? *found : MoveId{};
    }

    /// Whether the exhausted kinds might all run out from here: each of them, and all together.
    bool may_run_out() {
        const std::vector<VariableId> ahead = closure_.relax(true).raised;
        int total = 0;
        for (const VariableId& kind : task_.exhausted) {
            total += in_hand(kind);
            if (task_.exhausted.size() > 1 && in_hand(kind) > 0 &&
                bound_keys(analysis_, doors_, closure_, ahead, {&kind, 1}, true).most_lost < in_hand(kind)) {
                return false;
            }
        }
        KeyBound bound = bound_keys(analysis_, doors_, closure_, ahead, task_.exhausted, true);
        wasteful_ = std::move(bound.wasted);
        std::ranges::sort(wasteful_);
        return bound.most_lost >= total;
    }

    /// Settles one more door, unless the keys cannot run out from here.
    bool decide() {
        if (unlocks_.empty()) {
            return false;
        }
        const auto forced = std::ranges::find_if(unlocks_, [&](MoveId unlock) { return must_open(unlock); });
        if (forced != unlocks_.end()) {
            push({.unlock = *forced, .opens = true, .is_last_resort = true});
            return true;
        }
        // Leaving shut a door that every win opens walls off the rest of the dungeon, so both halves are smaller.
        const auto needed = std::ranges::find_if(unlocks_, [&](MoveId unlock) { return is_needed(unlock); });
        if (needed != unlocks_.end() && needed_ones_shut_ == 0) {
            push({.unlock = *needed, .opens = false});
            return true;
        }
        if (!next_wasteful() && !may_run_out()) {
            return false;
        }
        const MoveId chosen = next_wasteful();
        push({.unlock = chosen ? chosen : unlocks_.front(), .opens = true});
        return true;
    }

    void push(Decision decision) {
        decision.before = closure_.mark();
        decisions_.push_back(decision);
        needed_ones_shut_ += !decision.opens && is_needed(decision.unlock) ? 1 : 0;
        ban(closure_, decision.unlock, !decision.opens);
        if (decision.opens) {
            closure_.choose(decision.unlock);
        }
    }

    /// Goes back to the last door that has been tried only one way, and tries the other.
    bool reconsider() {
        wasteful_.clear();
        while (!decisions_.empty()) {
            const Decision last = decisions_.back();
            decisions_.pop_back();
            needed_ones_shut_ -= !last.opens && is_needed(last.unlock) ? 1 : 0;
            closure_.roll_back(last.before);
            ban(closure_, last.unlock, false);
            if (!last.is_last_resort) {
                push({.unlock = last.unlock, .opens = !last.opens, .is_last_resort = true});
                return true;
            }
        }
        return false;
    }

    const Analysis& analysis_;
    const Doors& doors_;
    Closure& closure_;
    Task task_;
    Budget& budget_;
    std::vector<Decision> decisions_;
    std::vector<MoveId> unlocks_;      ///< those that are open now
    std::vector<VariableId> wasteful_; ///< the doors of the last bound, which is followed until it fails
    int needed_ones_shut_ = 0;
};

} // namespace

KeyCheck::KeyCheck(const Analysis& analysis, Budget& budget)
    : analysis_(analysis), budget_(budget), doors_(find_doors(analysis, analysis.reversible)),
      closure_(analysis.network, analysis.traits, analysis.reversible, budget) {}

KeyCheck::Result KeyCheck::examine(const State& state) {
    closure_.begin(state);
    std::vector<VariableId> kinds;
    for (const MoveId choice : closure_.relax(false).choices) {
        if (analysis_.is_irreversible(choice)) {
            return Result::declined;
        }
        if (analysis_.traits.moves[choice].kind == MoveKind::spend &&
            std::ranges::count(kinds, key_of(analysis_.network.moves[choice])) == 0) {
            kinds.push_back(key_of(analysis_.network.moves[choice]));
        }
    }
    if (closure_.can_win()) {
        return Result::safe;
    }
    if (kinds.size() > most_kinds) {
        return Result::declined;
    }
    const int loan = kinds.size() > 1 ? analysis_.network.moves.size() : 0;
    std::ranges::for_each(kinds, [&](VariableId kind) { closure_.lend(kind, loan); });
    for (unsigned subset = 1; subset < 1U << kinds.size(); ++subset) {
        KeySearch::Task task{.from = state, .kinds = kinds, .loan = loan};
        for (std::size_t index = 0; index < kinds.size(); ++index) {
            if (((subset >> index) & 1U) != 0) {
                task.exhausted.push_back(kinds[index]);
            }
        }
        if (std::optional<Trace> found = KeySearch(analysis_, doors_, closure_, std::move(task), budget_).run()) {
            trace_ = std::move(*found);
            return Result::stranded;
        }
    }
    return Result::safe;
}

} // namespace lintel::prove
