#pragma once

#include "prove/expectations.hpp"
#include "prove/fast/analysis.hpp"
#include "prove/model/model.hpp"
#include "prove/prizes.hpp"

/// The diagnostics that go with each verdict.
namespace lintel::prove {

/// Names the things that multiply the states.
Diagnostic report_undecided(const Model& model, const Analysis& analysis, std::int64_t budget);
/// `play` is the one that loses it, if it can be lost.
Diagnostic report_lost(const Model& model, const LostPrize& lost, const std::vector<Step>& play);
Diagnostic report_undecided(const rules::Expectation& expectation);
Diagnostic report_breach(const Model& model, const Breach& breach, const std::vector<Step>& play);
Diagnostic report_unfinishable(const Model& model);
Diagnostic report_softlock(const Model& model, const Play& loss, const std::vector<Step>& counterexample);

/// All that the verdict takes on trust.
std::vector<rules::Assumption> list_assumptions(const rules::Rules& rules, const std::vector<Step>& walkthrough);

} // namespace lintel::prove
