#include "prove/prove.hpp"

#include "prove/expectations.hpp"
#include "prove/explain/findings.hpp"
#include "prove/explain/narration.hpp"
#include "prove/explain/warnings.hpp"
#include "prove/prizes.hpp"
#include "prove/solve.hpp"

#include <array>
#include <cassert>

namespace lintel::prove {
namespace {

rules::State starting_state(const rules::Rules& rules, const std::optional<Situation>& from) {
    rules::State start = rules::assumed_start(rules);
    if (from) {
        start.at = from->at;
        for (const VariableId id : rules.variables.ids()) {
            start.values[id] = std::max(from->values[id], rules.variables[id].story ? 1 : 0);
        }
    }
    return start;
}

/// A play counts only once the rules themselves have made it.
Proof told(const Model& model, const Solution& solution, Detail detail) {
    if (solution.verdict == Verdict::undecided || (model.is_partial && solution.verdict != Verdict::proven)) {
        return {};
    }
    if (solution.verdict == Verdict::unfinishable) {
        return {.verdict = solution.verdict, .diagnostics = {report_unfinishable(model)}};
    }
    auto walkthrough = narrate(model, solution.win, Ending::win, detail);
    auto counterexample = solution.verdict == Verdict::softlock ? narrate(model, solution.loss, Ending::loss, detail)
                                                                : std::vector<Step>{};
    assert(walkthrough && counterexample);
    if (!walkthrough || !counterexample) {
        return {};
    }
    Proof proof{.verdict = solution.verdict,
                .walkthrough = std::move(*walkthrough),
                .counterexample = std::move(*counterexample)};
    if (proof.verdict == Verdict::softlock) {
        proof.diagnostics.push_back(report_softlock(model, solution.loss, proof.counterexample));
    }
    return proof;
}

std::vector<const rules::Prize*> prizes_of(const Model& model, bool are_required) {
    std::vector<const rules::Prize*> prizes;
    for (const rules::Prize& prize : model.rules.prizes) {
        if (prize.is_required == are_required && model.start.values[prize.had] == 0) {
            prizes.push_back(&prize);
        }
    }
    return prizes;
}

/// A dungeon that can be won is proven only if it also keeps each required prize within reach.
void examine_required(const Model& model, Detail detail, Budget& budget, Proof& proof) {
    const std::vector<const rules::Prize*> required = prizes_of(model, true);
    for (const LostPrize& lost : find_lost(model, required, static_cast<int>(required.size()), budget)) {
        const auto play =
            lost.verdict == Verdict::softlock ? narrate(model, lost.loss, Ending::loss, detail) : std::nullopt;
        if (lost.verdict == Verdict::unfinishable && !model.is_partial) {
            proof = {.verdict = lost.verdict, .diagnostics = {report_lost(model, lost, {})}};
            return;
        }
        if (play && !model.is_partial) {
            proof.diagnostics.push_back(report_lost(model, lost, *play));
            proof.counterexample = proof.verdict == Verdict::softlock ? proof.counterexample : *play;
            proof.verdict = Verdict::softlock;
        } else if (proof.verdict == Verdict::proven) {
            proof = {};
            return;
        }
    }
}

void note_missable(const Model& model, const Options& options, Proof& proof) {
    constexpr int most_notes = 20;
    // A vast dungeon takes that much just to be looked at, and would otherwise be tried by one engine after another.
    const std::int64_t for_its_size =
        std::min<std::int64_t>(options.budget / 4, std::int64_t{4} * model.network.size());
    Budget budget(options.budget / 8 + 1000 + for_its_size);
    for (const LostPrize& lost : find_lost(model, prizes_of(model, false), most_notes, budget)) {
        const auto play =
            lost.verdict == Verdict::softlock ? narrate(model, lost.loss, Ending::loss, Detail::verdict) : std::nullopt;
        if (lost.verdict == Verdict::undecided || (play && !model.is_partial)) {
            proof.diagnostics.push_back(report_lost(model, lost, play.value_or(std::vector<Step>{})));
        }
    }
}

/// A dungeon that is otherwise proven must also keep to its intended order.
void examine_expectations(const Model& model, Detail detail, Budget& budget, Proof& proof) {
    constexpr int most_reported = 20;
    Diagnostics errors;
    const rules::Expectation* undecided = nullptr;
    for (const Breach& breach : find_breaches(model, most_reported, budget)) {
        std::optional<std::vector<Step>> steps =
            breach.play ? narrate_breach(model, *breach.play, *breach.expectation, detail) : std::nullopt;
        if (!steps) {
            undecided = undecided != nullptr ? undecided : breach.expectation;
            continue;
        }
        errors.push_back(report_breach(model, breach, *steps));
        if (std::exchange(proof.verdict, Verdict::sequence_break) == Verdict::proven) {
            proof.counterexample = std::move(*steps);
        }
    }
    proof.diagnostics.insert(proof.diagnostics.begin(), errors.begin(), errors.end());
    if (errors.empty() && undecided != nullptr) {
        proof = {.diagnostics = {report_undecided(*undecided)}};
    }
}

Model restarted(const Model& model, rules::State start) {
    return model.can_start_from(start) ? Model(model, std::move(start)) : Model(model.rules, std::move(start));
}

Proof prove_from(const Model& model, const Options& options, Budget& budget) {
    const rules::Rules& rules = model.rules;
    const Analysis analysis(
        reduce(model.network, options.warnings ? variables_warned_of(rules) : std::vector<VariableId>{}));
    const Question question{.only_winning = options.only_winning, .wants_short_win = options.detail != Detail::verdict};
    Solution solution;
    Proof proof;
    try {
        solution = solve(model.network, analysis, question, budget);
        proof = told(model, solution, options.detail);
    } catch (const OutOfBudget&) {
        proof = {}; // triggers fire each other without end
    }
    if (!options.only_winning && (proof.verdict == Verdict::proven || proof.verdict == Verdict::softlock)) {
        examine_required(model, options.detail, budget, proof);
    }
    if (proof.verdict == Verdict::proven && options.warnings && options.detail != Detail::verdict) {
        note_missable(model, options, proof);
    }
    if (proof.verdict == Verdict::undecided) {
        proof.diagnostics.push_back(report_undecided(model, analysis, options.budget));
    } else if (options.warnings) {
        std::ranges::move(find_warnings(model, analysis, solution.win, options), std::back_inserter(proof.diagnostics));
    }
    return proof;
}

/// The careful party never enters smoke, but a player may cross it on one breath. That game must be safe too.
void examine_held_breath(const Model& model, Options options, Budget& budget, Proof& proof) {
    options.warnings = false;
    Proof daring = prove_from(model, options, budget);
    if (daring.verdict != Verdict::proven) {
        proof.verdict = daring.verdict;
        proof.counterexample = std::move(daring.counterexample);
        proof.diagnostics.insert(proof.diagnostics.begin(), daring.diagnostics.begin(), daring.diagnostics.end());
    }
    if (daring.verdict == Verdict::undecided) {
        proof.walkthrough.clear();
    }
}

Proof prove_model(const Model& model, const Options& options) {
    const rules::Rules& rules = model.rules;
    Budget budget(options.budget);
    Proof proof = prove_from(model, options, budget);
    const auto examine_order = [&](const Model& boldest) {
        if (proof.verdict == Verdict::proven && !options.from && !rules.expectations.empty()) {
            examine_expectations(boldest, options.detail, budget, proof);
        }
    };
    if (proof.verdict == Verdict::proven && !options.only_winning) {
        if (rules.holds_breath && model.start.values[rules.holds_breath] == 0) {
            rules::State start = model.start;
            start.values[rules.holds_breath] = 1;
            const Model daring = restarted(model, std::move(start)); // it has every play of the careful party too
            examine_held_breath(daring, options, budget, proof);
            examine_order(daring);
        } else {
            examine_order(model);
        }
    }
    proof.assumes = list_assumptions(rules, proof.walkthrough);
    proof.states = std::min(budget.states(), options.budget);
    return proof;
}

} // namespace

std::string_view name_of(Verdict verdict) {
    constexpr std::array<std::string_view, 5> names{"proven", "softlock", "unfinishable", "undecided",
                                                    "sequence_break"};
    return names.at(static_cast<std::size_t>(verdict));
}

Proof prove(const rules::Rules& rules, const Options& options) {
    return prove_model(Model(rules, starting_state(rules, options.from)), options);
}

Prover::Prover(const rules::Rules& rules) : model_(std::make_shared<Model>(rules, rules::assumed_start(rules))) {}

Proof Prover::prove(const Options& options) const {
    return prove_model(restarted(*model_, starting_state(model_->rules, options.from)), options);
}

} // namespace lintel::prove
