#include "prove/loss_search.hpp"

#include "prove/key_search.hpp"
#include "prove/shortcuts.hpp"

#include <algorithm>
#include <deque>

namespace lintel::prove {
namespace {

/// To stand where a move can be made.
class Opening final : public Aim {
public:
    Opening(MoveId move, NodeId from) : move_(move), from_(from) {}

    bool is_met(const Explorer& explorer, const Explorer::Mark& /*since*/) override {
        return explorer.has_reached(from_) && explorer.is_open(move_);
    }
    bool is_in(const Prospect& prospect, const Explorer& explorer) const override {
        return explorer.has_reached(from_) || std::ranges::find(prospect.nodes, from_) != prospect.nodes.end();
    }

private:
    MoveId move_;
    NodeId from_;
};

/// Visits every settled state that has a cut ahead, and hands the others to the search for wasted keys.
class LossSearch {
public:
    LossSearch(const Analysis& analysis, Budget& budget)
        : analysis_(analysis), budget_(budget), wins_(analysis, budget), calm_(analysis, budget),
          free_(analysis.free_for_losing()) {}

    /// Heads straight for each cut with as little in hand as will do. Most softlocks are that simple.
    std::optional<std::vector<Deed>> probe() {
        Explorer explorer(analysis_.network, analysis_.traits, free_, budget_);
        for (const MoveId cut : analysis_.cuts()) {
            budget_.count_work(analysis_.network.size());
            allow_only_the_way_to(cut, explorer);
            explorer.begin(analysis_.network.start);
            Opening aim(cut, analysis_.network.moves[cut].from);
            if (search_play(analysis_, explorer, aim, budget_)) {
                const NodeId landing = explorer.choose(cut);
                if (!wins_.can_win({landing, explorer.values()})) {
                    return explorer.deeds();
                }
            }
        }
        return std::nullopt;
    }

    std::optional<std::vector<Deed>> run() {
        Explorer explorer(analysis_.network, analysis_.traits, free_, budget_);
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
                const NodeId landing = explorer.choose(choice);
                // Unlocking keeps all that was reached, which free moves may not reach again from the door.
                const bool stays = analysis_.traits.moves[choice].kind == MoveKind::spend;
                Pending next{static_cast<int>(visits_.size()), {stays ? pending.state.at : landing, explorer.values()}};
                if (!seen.insert(explorer.key()).second) {
                    continue;
                }
                budget_.count_state();
                budget_.count_work(std::int64_t{2} * next.state.values.size());
                visits_.push_back({pending.visit, choice});
                if (!explorer.can_win() && !wins_.can_win(next.state)) {
                    return retrace(explorer, {});
                }
                const Calm calm = calm_.examine(next.state);
                if (calm == Calm::wasteful) {
                    return retrace(explorer, calm_.deeds());
                }
                if (calm == Calm::no) {
                    // What lies beyond a cut is looked at first, while the party has least in hand.
                    queue.insert(analysis_.is_cut(choice) ? queue.begin() : queue.end(), std::move(next));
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

    void allow_only_the_way_to(MoveId cut, Explorer& explorer) const {
        const std::vector<VariableId> needed = analysis_.landmarks.after(cut);
        for (const MoveId id : analysis_.network.moves.ids()) {
            const MoveTraits& move = analysis_.traits.moves[id];
            const bool is_extra = free_[id] == 0 && id != cut && move.kind == MoveKind::gain &&
                                  std::ranges::none_of(move.may_raise, [&](VariableId raised) {
                                      return std::ranges::binary_search(needed, raised);
                                  });
            explorer.ban(id, is_extra);
        }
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
    WinFinder wins_;
    CalmJudge calm_;
    Flags<Move> free_;
    std::vector<Visit> visits_;
};

/// Whether the network is safe in a simpler form, which may have ways to lose that it has not.
bool is_safe_when_simplified(const Analysis& analysis, Budget& budget) {
    if (const std::optional<Network> propped = prop_needless_doors(analysis, budget)) {
        const Analysis simpler(*propped);
        if (simpler.cuts().empty()) {
            const Calm calm = CalmJudge(simpler, budget).examine(propped->start);
            return calm == Calm::no ? is_safe_when_simplified(simpler, budget) : calm == Calm::safe;
        }
    }
    const std::optional<Network> unlocked = unlock_affordable_doors(analysis, budget);
    if (!unlocked) {
        return false;
    }
    const Analysis simpler(*unlocked);
    return find_loss(simpler, budget).is_ruled_out;
}

/// Tries the quick ways to an answer before the search of every state. Each may give up, having spent its share.
class LossFinder {
public:
    LossFinder(const Analysis& analysis, Budget& budget) : original_(analysis), budget_(budget) {}

    Loss run() {
        if (settles_if_calm(original_)) {
            return std::move(loss_);
        }
        std::optional<Network> sealed;
        within_share([&](Budget& share) { sealed = seal_safe_cuts(original_, share); });
        if (!sealed || !settles(Analysis(*sealed))) {
            settles(original_);
        }
        return std::move(loss_);
    }

private:
    template <typename Work>
    void within_share(Work work) {
        Budget share(budget_.states_left() / 4);
        try {
            work(share);
        } catch (const OutOfBudget&) {
            budget_.absorb(share);
            return;
        }
        budget_.absorb(share);
    }

    /// Whatever network the deeds were found in, they count only if they lose in the original.
    bool confirm(const std::optional<std::vector<Deed>>& deeds) {
        loss_.walk = deeds ? walk_to_loss(original_, *deeds, budget_) : std::nullopt;
        return loss_.walk.has_value();
    }

    bool settles_if_calm(const Analysis& analysis) {
        CalmJudge judge(analysis, budget_);
        const Calm calm = judge.examine(analysis.network.start);
        loss_.is_ruled_out = calm == Calm::safe;
        return loss_.is_ruled_out || (calm == Calm::wasteful && confirm(judge.deeds()));
    }

    bool settles(const Analysis& analysis) {
        if (&analysis != &original_ && settles_if_calm(analysis)) {
            return true;
        }
        within_share([&](Budget& share) { loss_.is_ruled_out = is_safe_when_simplified(analysis, share); });
        if (loss_.is_ruled_out) {
            return true;
        }
        std::optional<std::vector<Deed>> found;
        within_share([&](Budget& share) {
            const Network sealed = seal_every_cut(analysis);
            const Analysis before_any_cut(sealed);
            CalmJudge judge(before_any_cut, share);
            found = judge.examine(sealed.start) == Calm::wasteful ? judge.deeds() : LossSearch(analysis, share).probe();
        });
        if (confirm(found)) {
            return true;
        }
        found = LossSearch(analysis, budget_).run();
        loss_.is_ruled_out = !found;
        return !found || confirm(found);
    }

    const Analysis& original_;
    Budget& budget_;
    Loss loss_;
};

} // namespace

Loss find_loss(const Analysis& analysis, Budget& budget) {
    return LossFinder(analysis, budget).run();
}

} // namespace lintel::prove
