#include "prove/fast/loss_search.hpp"

#include "prove/explain/shortening.hpp"
#include "prove/fast/goal_search.hpp"
#include "prove/fast/key_search.hpp"
#include "prove/fast/shortcuts.hpp"
#include "prove/model/slicing.hpp"

#include <algorithm>
#include <deque>

namespace lintel::prove {
namespace {

/// To stand where a move can be made.
class Opening final : public Target {
public:
    Opening(MoveId move, NodeId from) : move_(move), from_(from) {}

    bool is_met(const Closure& closure, const Closure::Mark& /*since*/) override {
        return closure.has_reached(from_) && closure.is_open(move_);
    }
    bool is_in(const Relaxation& relaxation, const Closure& closure) const override {
        return closure.has_reached(from_) || std::ranges::find(relaxation.nodes, from_) != relaxation.nodes.end();
    }

private:
    MoveId move_;
    NodeId from_;
};

/// Heads straight for each irreversible move with as little in hand as will do. Most softlocks are that simple.
std::optional<Trace> probe(const Analysis& analysis, Budget& budget) {
    const Network& network = analysis.network;
    Closure closure(network, analysis.traits, analysis.free_for_losing(), budget);
    WinFinder wins(analysis, budget);
    for (const MoveId tried : analysis.irreversible_moves()) {
        budget.count_work(network.size());
        const Landmarks::Known needed = analysis.landmarks.after(tried);
        for (const MoveId id : network.moves.ids()) {
            const MoveTraits& move = analysis.traits.moves[id];
            closure.ban(id,
                        analysis.free_for_losing()[id] == 0 && id != tried && move.kind == MoveKind::gain &&
                            std::ranges::none_of(move.may_raise, [&](VariableId each) { return needed.has(each); }));
        }
        closure.begin(network.start);
        Opening target(tried, network.moves[tried].from);
        if (search_for(target, analysis, closure, budget)) {
            const NodeId landing = closure.choose(tried);
            if (!wins.can_win({landing, closure.values()})) {
                return closure.trace();
            }
        }
    }
    return std::nullopt;
}

/// Visits every closure that has an irreversible move ahead, and hands the others to the key check.
class ClosureSearch {
public:
    ClosureSearch(const Analysis& analysis, Budget& budget)
        : analysis_(analysis), budget_(budget), wins_(analysis, budget), keys_(analysis, budget),
          closure_(analysis.network, analysis.traits, analysis.free_for_losing(), budget) {}

    /// Nothing, if there is no way to lose.
    std::optional<Trace> run() {
        visits_.emplace_back();
        std::deque<Pending> queue{{0, analysis_.network.start}};
        ClosureSet seen;
        while (!queue.empty()) {
            const Pending pending = std::move(queue.front());
            queue.pop_front();
            closure_.begin(pending.state);
            const Closure::Mark here = closure_.mark();
            for (const MoveId choice : closure_.open_choices(false)) {
                closure_.roll_back(here);
                const NodeId landing = closure_.choose(choice);
                if (!seen.insert(closure_.key()).second) {
                    continue;
                }
                // Unlocking keeps all that was reached, which free moves may not reach again from the door.
                const bool stays = closure_.mark().era == here.era;
                Pending next{static_cast<int>(visits_.size()), {stays ? pending.state.at : landing, closure_.values()}};
                budget_.count_state();
                budget_.count_work(std::int64_t{2} * next.state.values.size());
                visits_.push_back({pending.visit, choice});
                if (!closure_.can_win() && !wins_.can_win(next.state)) {
                    return retrace({});
                }
                const KeyCheck::Result result = keys_.examine(next.state);
                if (result == KeyCheck::Result::stranded) {
                    return retrace(keys_.trace());
                }
                if (result == KeyCheck::Result::declined) {
                    // What lies beyond an irreversible move is looked at first, while the party has least in hand.
                    queue.insert(analysis_.is_irreversible(choice) ? queue.begin() : queue.end(), std::move(next));
                }
            }
        }
        return std::nullopt;
    }

private:
    struct Visit {
        int parent = -1;
        MoveId choice;
    };
    struct Pending {
        int visit = 0;
        State state;
    };

    /// Makes the choices that led to the latest visit again, and adds what came after.
    Trace retrace(const Trace& rest) {
        std::vector<MoveId> choices;
        for (Visit visit = visits_.back(); visit.parent >= 0; visit = visits_[visit.parent]) {
            choices.push_back(visit.choice);
        }
        closure_.begin(analysis_.network.start);
        std::for_each(choices.rbegin(), choices.rend(), [&](MoveId choice) { closure_.choose(choice); });
        Trace trace = closure_.trace();
        trace.insert(trace.end(), rest.begin(), rest.end());
        return trace;
    }

    const Analysis& analysis_;
    Budget& budget_;
    WinFinder wins_;
    KeyCheck keys_;
    Closure closure_;
    std::vector<Visit> visits_;
};

/// Tries the quick ways to an answer first. Each may give up, having spent its share of the budget.
class LossFinder {
public:
    LossFinder(const Analysis& analysis, std::int64_t most_closures, Budget& budget)
        : whole_(analysis), most_closures_(most_closures), budget_(budget) {}

    Loss run() && {
        std::optional<Network> summarised;
        within_share([&](Budget& share) { summarised = summarise_safe_parts(whole_, share); });
        if (!summarised || !settles(Analysis(std::move(*summarised)))) {
            settles(whole_);
        }
        return std::move(loss_);
    }

    /// False if it finds out nothing.
    bool check_keys(const Analysis& analysis) {
        KeyCheck keys(analysis, budget_);
        const KeyCheck::Result result = keys.examine(analysis.network.start);
        loss_.is_ruled_out = result == KeyCheck::Result::safe;
        return loss_.is_ruled_out || (result == KeyCheck::Result::stranded && confirm(keys.trace()));
    }

    Loss result() && { return std::move(loss_); }

private:
    template <typename Work>
    void within_share(const Work& work) {
        budget_.try_within(budget_.states_left() / 4, work);
    }

    /// Whatever summary a trace was found in, it counts only if it can be played, and loses, in the whole.
    bool confirm(const std::optional<Trace>& trace) {
        const std::optional<Play> play = trace ? play_that_loses(whole_, *trace, budget_) : std::nullopt;
        if (play) {
            loss_.play = original_play(whole_.network, *play);
        }
        return play.has_value();
    }

    bool settles(const Analysis& analysis) {
        if (check_keys(analysis)) {
            return true;
        }
        within_share([&](Budget& share) {
            if (std::optional<Network> unlocked = unlock_affordable_doors(analysis, share)) {
                loss_.is_ruled_out =
                    find_loss(Analysis(slice(std::move(*unlocked))), most_closures_, share).is_ruled_out;
            }
        });
        if (loss_.is_ruled_out) {
            return true;
        }
        std::optional<Trace> found;
        budget_.try_within(std::min(budget_.states_left() / 4, 4 * most_closures_),
                           [&](Budget& share) { found = probe(analysis, share); });
        if (confirm(found)) {
            return true;
        }
        const auto search = [&](Budget& share) { found = ClosureSearch(analysis, share).run(); };
        if (!budget_.try_within(most_closures_, search)) {
            return true;
        }
        loss_.is_ruled_out = !found;
        return !found || confirm(found);
    }

    const Analysis& whole_;
    std::int64_t most_closures_;
    Budget& budget_;
    Loss loss_;
};

} // namespace

Loss find_loss(const Analysis& analysis, std::int64_t most_closures, Budget& budget) {
    if (LossFinder finder(analysis, most_closures, budget); finder.check_keys(analysis)) {
        return std::move(finder).result();
    }
    const Analysis sliced(slice_dead_ends(analysis.network, budget));
    return LossFinder(sliced, most_closures, budget).run();
}

} // namespace lintel::prove
