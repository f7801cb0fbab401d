#include "prove/loss_search.hpp"

#include "prove/key_search.hpp"

#include <algorithm>
#include <deque>

namespace lintel::prove {
namespace {

/// Visits every settled state that has a cut ahead, and hands the others to the search for wasted keys.
class LossSearch {
public:
    LossSearch(const Analysis& analysis, Budget& budget)
        : analysis_(analysis), budget_(budget), doors_(find_doors(analysis)), wins_(analysis, budget),
          calm_(analysis.network, analysis.traits, analysis.reversible, budget) {}

    std::optional<std::vector<Deed>> run() {
        const State& start = analysis_.network.start;
        switch (examine(start)) {
        case Finding::safe:
            return std::nullopt;
        case Finding::wasteful:
            return calm_.deeds();
        default:
            return search(analysis_.free_for_losing());
        }
    }

private:
    enum class Finding { safe, wasteful, open };

    struct Visit {
        int parent = -1;
        MoveId choice;
    };
    struct Pending {
        int visit = 0;
        State state;
    };

    /// Decides a state that can win, if no cut and at most one kind of key lie ahead of it.
    Finding examine(const State& state) {
        calm_.begin(state);
        VariableId key;
        bool kinds_differ = false;
        for (const MoveId choice : calm_.look_ahead(false).choices) {
            if (analysis_.is_cut(choice)) {
                return Finding::open;
            }
            if (analysis_.traits.moves[choice].kind == MoveKind::spend) {
                const VariableId spent = key_of(analysis_.network.moves[choice]);
                kinds_differ |= key && key != spent;
                key = spent;
            }
        }
        if (kinds_differ && !calm_.can_win()) {
            return Finding::open;
        }
        return key && find_wasted_keys(analysis_, doors_, calm_, key, budget_) ? Finding::wasteful : Finding::safe;
    }

    std::optional<std::vector<Deed>> search(const Flags<Move>& free) {
        Explorer explorer(analysis_.network, analysis_.traits, free, budget_);
        visits_.emplace_back();
        std::deque<Pending> queue{{0, analysis_.network.start}};
        StateSet seen;
        while (!queue.empty()) {
            const Pending pending = std::move(queue.front());
            queue.pop_front();
            explorer.begin(pending.state);
            const Explorer::Mark here = explorer.mark();
            for (const MoveId choice : explorer.open_choices(false)) {
                explorer.roll_back(here);
                Pending next{static_cast<int>(visits_.size()), {explorer.choose(choice), explorer.values()}};
                if (!seen.insert(explorer.key()).second) {
                    continue;
                }
                budget_.count_state();
                budget_.count_work(std::int64_t{2} * next.state.values.size());
                visits_.push_back({pending.visit, choice});
                if (!explorer.can_win() && !wins_.can_win(next.state)) {
                    return retrace(explorer, {});
                }
                const Finding finding = examine(next.state);
                if (finding == Finding::wasteful) {
                    return retrace(explorer, calm_.deeds());
                }
                if (finding == Finding::open) {
                    // What lies beyond a cut is looked at first, while the party has least in hand.
                    queue.insert(analysis_.is_cut(choice) ? queue.begin() : queue.end(), std::move(next));
                }
            }
        }
        return std::nullopt;
    }

    /// Plays the choices that led to the latest visit again, and adds what came after.
    std::vector<Deed> retrace(Explorer& explorer, const std::vector<Deed>& rest) const {
        std::vector<MoveId> choices;
        for (Visit visit = visits_.back(); visit.parent >= 0; visit = visits_[visit.parent]) {
            choices.push_back(visit.choice);
        }
        explorer.begin(analysis_.network.start);
        std::for_each(choices.rbegin(), choices.rend(), [&](MoveId choice) { explorer.choose(choice); });
        std::vector<Deed> deeds = explorer.deeds();
        deeds.insert(deeds.end(), rest.begin(), rest.end());
        return deeds;
    }

    const Analysis& analysis_;
    Budget& budget_;
    Doors doors_;
    WinFinder wins_;
    Explorer calm_;
    std::vector<Visit> visits_;
};

} // namespace

std::optional<std::vector<Deed>> find_loss(const Analysis& analysis, Budget& budget) {
    return LossSearch(analysis, budget).run();
}

} // namespace lintel::prove
