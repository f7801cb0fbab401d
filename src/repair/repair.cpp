#include "repair/repair.hpp"

#include "repair/edits/proposals.hpp"
#include "repair/ranking.hpp"
#include "repair/relaxation.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace lintel::repair {
namespace {

/// How far a dungeon is from being proven, as far as one proof shows.
struct Symptoms {
    prove::Verdict verdict{};
    int missing = 0;
    int squares = 0; ///< for an unfinishable one: those within reach, or the areas
    std::string complaint;
    std::vector<Place> steps; ///< of the counterexample

    friend bool operator==(const Symptoms&, const Symptoms&) = default;
};

int count_reachable(const rules::Rules& rules) {
    const prove::Model model(rules, rules::assumed_start(rules));
    return Relaxation(model, {}).count_places();
}

Symptoms symptoms_of(const Trial& trial) {
    const prove::Proof& proof = trial.proof;
    Symptoms symptoms{proof.verdict, static_cast<int>(trial.missing.size()),
                      proof.verdict == prove::Verdict::unfinishable ? count_reachable(trial.rules) : 0,
                      proof.diagnostics.empty() ? "" : proof.diagnostics.front().message};
    std::ranges::transform(proof.counterexample, std::back_inserter(symptoms.steps), &prove::Step::at);
    return symptoms;
}

/// A guess at what the edits that are still needed will cost. Nothing if the last edit has not helped.
std::optional<int> estimate(const Symptoms& before, const Symptoms& after, const Edit& last) {
    constexpr int one_edit = cost::moved_thing + cost::each_edit;
    const bool was_unfinishable = before.verdict == prove::Verdict::unfinishable;
    const bool is_unfinishable = after.verdict == prove::Verdict::unfinishable;
    if (before.verdict == prove::Verdict::sequence_break && is_unfinishable && last.is_new_lock) {
        return one_edit; // its key lies behind it, and has only to be moved
    }
    if (after == before || (is_unfinishable && (!was_unfinishable || after.squares < before.squares))) {
        return std::nullopt;
    }
    const bool has_moved_on = after.verdict != before.verdict || after.missing < before.missing ||
                              (is_unfinishable ? after.squares > before.squares
                                               : !after.steps.empty() && after.steps.back() != before.steps.back());
    return one_edit * (after.missing + (is_unfinishable ? 2 : 1) + (has_moved_on ? 0 : 1));
}

/// Some edits that have helped, but are not enough.
struct Partial {
    std::vector<Edit> edits;
    int estimate = 0;
};

/// A beam search. Each round diagnoses a few dungeons, and tries one more edit on each.
class Search {
public:
    Search(const Trial& original, const compile::Catalog& catalog, Trials& trials, int most)
        : catalog_(catalog), trials_(trials), ranking_(original, trials), most_(most) {}

    std::vector<Fix> run(const Trial& original) {
        extend({}, original);
        for (int depth = 1; depth < most_edits && !partials_.empty(); ++depth) {
            for (const Partial& partial : take_most_promising()) {
                const std::optional<Trial> trial = cost_of(partial.edits) + cheapest_edit < ranking_.score_of_best(1)
                                                       ? trials_.run(partial.edits, prove::Detail::paths)
                                                       : std::nullopt;
                if (trial) {
                    extend(partial.edits, *trial);
                }
            }
        }
        return ranking_.best(most_);
    }

private:
    static constexpr int most_edits = 8;
    static constexpr std::size_t beam_width = 5;
    static constexpr int cheapest_edit = cost::longer_timer + cost::each_edit;
    static constexpr int passes_to_diagnose = 6;

    /// Several edits are offered only if no single one is better. A single gentle one is always tried, since it may
    /// show that the others leave a lock needless.
    int bound_for(const std::vector<Edit>& edits) const {
        const int best = ranking_.score_of_best(1);
        return edits.size() > 1 || edits.back().cost >= cost::last_resort
                   ? best
                   : std::max(ranking_.score_of_best(most_), cost::removed_ledge);
    }

    void extend(std::vector<Edit> edits, const Trial& trial) {
        trials_.charge(passes_to_diagnose);
        const Symptoms before = symptoms_of(trial);
        std::vector<Edit> candidates =
            edits_for(Diagnosis(trial.dungeon, catalog_, trial.rules, trial.proof, trial.missing));
        edits.emplace_back();
        for (Edit& candidate : candidates) {
            edits.back() = std::move(candidate);
            if (trials_.is_spent() || cost_of(edits) >= bound_for(edits)) {
                break;
            }
            std::optional<Trial> result = ranking_.has_flawless(edits) || is_undoing(edits) || is_reopening(edits)
                                              ? std::nullopt
                                              : trials_.run(edits);
            if (result && result->is_mended()) {
                keep_what_is_needed(edits, std::move(*result));
            } else if (const std::optional<int> rest =
                           result ? estimate(before, symptoms_of(*result), edits.back()) : std::nullopt) {
                partials_.push_back({edits, *rest});
            }
        }
    }

    /// Whether the last edit changes a thing that an earlier one put there. One edit could have done both.
    static bool is_undoing(std::span<const Edit> edits) {
        const auto swaps_of = [](std::span<const Edit> some) {
            std::vector<const Swap*> swaps;
            for (const Edit& edit : some) {
                std::ranges::transform(edit.changes, std::back_inserter(swaps),
                                       [](const Change& each) { return std::get_if<Swap>(&each); });
            }
            std::erase(swaps, nullptr);
            return swaps;
        };
        const std::vector<const Swap*> earlier = swaps_of(edits.first(edits.size() - 1));
        return std::ranges::any_of(swaps_of(edits.last(1)), [&](const Swap* last) {
            return last->before && std::ranges::any_of(earlier, [&](const Swap* each) {
                       return each->after && each->after->at == last->before->at &&
                              each->after->thing.piece == last->before->thing.piece &&
                              each->after->thing.fields == last->before->thing.fields;
                   });
        });
    }

    /// Whether the last edit digs through a square that an earlier one filled in.
    static bool is_reopening(std::span<const Edit> edits) {
        const auto is_filled = [&](Place at) {
            const auto fills = [&](const Change& change) {
                const auto* reshape = std::get_if<Reshape>(&change);
                return reshape != nullptr && reshape->at == at && reshape->shape == model::Shape::rock;
            };
            return std::ranges::any_of(edits.first(edits.size() - 1),
                                       [&](const Edit& edit) { return std::ranges::any_of(edit.changes, fills); });
        };
        return std::ranges::any_of(edits.back().changes, [&](const Change& change) {
            const auto* reshape = std::get_if<Reshape>(&change);
            return reshape != nullptr && is_filled(reshape->at);
        });
    }

    /// An early edit may have been made needless by a later one.
    void keep_what_is_needed(std::vector<Edit> edits, Trial mended) {
        for (std::size_t index = edits.size() - 1; index-- > 0;) {
            std::vector<Edit> fewer = edits;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
            if (std::optional<Trial> trial = trials_.run(fewer); trial && trial->is_mended()) {
                edits = std::move(fewer);
                mended = std::move(*trial);
            }
        }
        ranking_.add(std::move(edits), std::move(mended));
    }

    /// Most are those that promise the cheapest fix. The rest are the nearest to any fix, so that one is found.
    std::vector<Partial> take_most_promising() {
        std::vector<Partial> partials = std::exchange(partials_, {});
        std::vector<Partial> beam;
        std::set<std::multiset<std::string>> taken;
        const auto take = [&](std::size_t until, const auto& rank) {
            std::ranges::stable_sort(partials, {}, rank);
            for (const Partial& partial : partials) {
                std::multiset<std::string> ideas;
                std::ranges::transform(partial.edits, std::inserter(ideas, ideas.end()), &Edit::idea);
                if (beam.size() < until && taken.insert(std::move(ideas)).second) {
                    beam.push_back(partial);
                }
            }
        };
        take(beam_width - 2, [](const Partial& each) { return cost_of(each.edits) + each.estimate; });
        take(beam_width - 1, [](const Partial& each) { return std::pair(each.estimate, cost_of(each.edits)); });
        take(beam_width, [](const Partial& each) { return std::pair(each.estimate, -cost_of(each.edits)); });
        return beam;
    }

    const compile::Catalog& catalog_;
    Trials& trials_;
    Ranking ranking_;
    int most_;
    std::vector<Partial> partials_;
};

} // namespace

std::vector<Fix> find_fixes(const model::Dungeon& dungeon, const compile::Catalog& catalog, const Options& options) {
    Trials trials(dungeon, catalog, options);
    const std::optional<Trial> original = trials.run({}, prove::Detail::paths);
    if (!original || original->is_mended()) {
        return {};
    }
    return Search(*original, catalog, trials, options.most).run(*original);
}

} // namespace lintel::repair
