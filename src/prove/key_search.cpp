#include "prove/key_search.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

class KeySearch {
public:
    KeySearch(const Analysis& analysis, const Doors& doors, Explorer& explorer, VariableId key, Budget& budget)
        : analysis_(analysis), doors_(doors), explorer_(explorer), key_(key), budget_(budget) {}

    bool run() {
        do {
            budget_.count_state();
            if (!explorer_.can_win() && explorer_.values()[key_] == 0) {
                for (const Decision& decision : decisions_) {
                    ban(decision.unlock, false);
                }
                return true;
            }
        } while (decide() || reconsider());
        return false;
    }

private:
    struct Decision {
        Explorer::Mark before;
        MoveId unlock;
        bool opens = false;
        bool is_last_resort = false;
    };

    VariableId door_of(MoveId unlock) const { return analysis_.network.moves[unlock].once; }

    void ban(MoveId unlock, bool banned) {
        for (const MoveId side : doors_[door_of(unlock)].unlocks) {
            explorer_.ban(side, banned);
        }
    }

    void carry_out(const Decision& decision) {
        ban(decision.unlock, !decision.opens);
        if (decision.opens) {
            explorer_.choose(decision.unlock);
        }
    }

    /// The one found last, so that a counterexample finishes with one wing before it goes to the next.
    MoveId next_wasteful(const std::vector<MoveId>& unlocks) const {
        const auto found = std::find_if(unlocks.rbegin(), unlocks.rend(), [&](MoveId unlock) {
            return std::ranges::binary_search(wasteful_, door_of(unlock));
        });
        return found != unlocks.rend() ? *found : MoveId{};
    }

    /// Settles one more door, unless the keys cannot run out from here.
    bool decide() {
        const std::vector<MoveId> unlocks = explorer_.can_win() ? std::vector<MoveId>{} : explorer_.open_choices(true);
        if (unlocks.empty()) {
            return false;
        }
        // Leaving shut a door that every win opens walls off the rest of the dungeon, so both halves are smaller.
        const auto needed = std::ranges::find_if(
            unlocks, [&](MoveId unlock) { return analysis_.landmarks.is_needed_to_win(door_of(unlock)); });
        if (needed != unlocks.end() && needed_ones_shut_ == 0) {
            push({.unlock = *needed, .opens = false});
            return true;
        }
        if (!next_wasteful(unlocks)) {
            KeyBound bound = bound_keys(analysis_, doors_, explorer_, explorer_.look_ahead(true).raised, key_, true);
            if (bound.most_lost < explorer_.values()[key_]) {
                return false;
            }
            wasteful_ = std::move(bound.wasted);
            std::ranges::sort(wasteful_);
        }
        const MoveId chosen = next_wasteful(unlocks);
        push({.unlock = chosen ? chosen : unlocks.front(), .opens = true});
        return true;
    }

    int count_if_needed_and_shut(const Decision& decision) const {
        return !decision.opens && analysis_.landmarks.is_needed_to_win(door_of(decision.unlock)) ? 1 : 0;
    }

    void push(Decision decision) {
        decision.before = explorer_.mark();
        decisions_.push_back(decision);
        needed_ones_shut_ += count_if_needed_and_shut(decision);
        carry_out(decision);
    }

    /// Goes back to the last door that has been tried only one way, and tries the other.
    bool reconsider() {
        wasteful_.clear();
        while (!decisions_.empty()) {
            const Decision last = decisions_.back();
            decisions_.pop_back();
            needed_ones_shut_ -= count_if_needed_and_shut(last);
            explorer_.roll_back(last.before);
            ban(last.unlock, false);
            if (!last.is_last_resort) {
                push({.unlock = last.unlock, .opens = !last.opens, .is_last_resort = true});
                return true;
            }
        }
        return false;
    }

    const Analysis& analysis_;
    const Doors& doors_;
    Explorer& explorer_;
    VariableId key_;
    Budget& budget_;
    std::vector<Decision> decisions_;
    std::vector<VariableId> wasteful_; ///< the doors of the last bound, which is followed until it fails
    int needed_ones_shut_ = 0;
};

} // namespace

CalmJudge::CalmJudge(const Analysis& analysis, Budget& budget)
    : analysis_(analysis), budget_(budget), doors_(find_doors(analysis, analysis.reversible)),
      explorer_(analysis.network, analysis.traits, analysis.reversible, budget) {}

Calm CalmJudge::examine(const State& state) {
    explorer_.begin(state);
    VariableId key;
    bool kinds_differ = false;
    for (const MoveId choice : explorer_.look_ahead(false).choices) {
        if (analysis_.is_cut(choice)) {
            return Calm::no;
        }
        if (analysis_.traits.moves[choice].kind == MoveKind::spend) {
            const VariableId spent = key_of(analysis_.network.moves[choice]);
            kinds_differ |= key && key != spent;
            key = spent;
        }
    }
    if (!key || explorer_.can_win()) {
        return Calm::safe;
    }
    if (kinds_differ) {
        return Calm::no;
    }
    return KeySearch(analysis_, doors_, explorer_, key, budget_).run() ? Calm::wasteful : Calm::safe;
}

} // namespace lintel::prove
