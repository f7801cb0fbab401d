#include "prove/narration.hpp"
#include "prove/obstacles.hpp"
#include "prove/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace lintel::prove {
namespace {

std::vector<std::string> list_assumptions(const rules::Rules& rules, const std::vector<Step>& walkthrough) {
    std::vector<std::string> assumed;
    std::set<std::string> seen;
    const auto assume = [&](const std::string& text) {
        if (!text.empty() && seen.insert(text).second) {
            assumed.push_back(text);
        }
    };
    std::ranges::for_each(rules.assumes, assume);
    for (const rules::Variable& variable : rules.variables) {
        if (variable.story) {
            assume(variable.name());
        }
    }
    // A lock that the walkthrough avoids may still be the way out of somewhere, so the verdict rests on each.
    for (const rules::Gate& gate : rules.gates) {
        for (const rules::Latch& latch : gate.latches) {
            assume(latch.assumes);
        }
    }
    for (const Step& step : walkthrough) {
        if (step.gate && rules.gates[step.gate].secret) {
            const Place at = rules.gates[step.gate].at;
            assume(fmt::format("secret_door:{}:{},{}", at.floor, at.square.x, at.square.y));
        }
    }
    return assumed;
}

} // namespace

Proof prove(const rules::Rules& rules, const Options& options) {
    const DungeonNetwork dungeon(rules, options.from);
    const Analysis analysis(dungeon.network);
    const Solution solution = solve(analysis, options);
    Proof proof{.verdict = solution.verdict, .states = solution.states};
    if (solution.win) {
        proof.walkthrough = narrate(dungeon, *solution.win, options.detail);
    }
    if (solution.loss) {
        proof.counterexample = narrate(dungeon, *solution.loss, options.detail);
        const Step last =
            proof.counterexample.empty() ? Step{.text = "Begin.", .at = dungeon.start} : proof.counterexample.back();
        proof.diagnostics.push_back(report_softlock(last, last.kind == Step::Kind::open,
                                                    obstacles_after(dungeon, analysis, solution.loss->end)));
        proof.diagnostics.back().place = last.gate ? rules.gates[last.gate].at : last.at;
    }
    if (proof.verdict == Verdict::unfinishable) {
        proof.diagnostics.push_back(report_unfinishable(obstacles_after(dungeon, analysis, dungeon.network.start)));
        std::optional<Place>& place = proof.diagnostics.back().place;
        place = place.value_or(rules.goals.empty() ? dungeon.start : rules.goals.front().at);
    }
    if (proof.verdict == Verdict::undecided) {
        proof.diagnostics.push_back(report_undecided(options.budget));
    } else if (options.warnings) {
        const Diagnostics warnings = find_warnings(dungeon, analysis, options);
        proof.diagnostics.insert(proof.diagnostics.end(), warnings.begin(), warnings.end());
    }
    proof.assumes = list_assumptions(rules, proof.walkthrough);
    return proof;
}

} // namespace lintel::prove
