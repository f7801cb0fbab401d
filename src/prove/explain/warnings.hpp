#pragma once

#include "prove/fast/analysis.hpp"
#include "prove/model/model.hpp"

namespace lintel::prove {

/// The variables that the warnings ask about, and that a reduction must therefore keep.
std::vector<VariableId> variables_warned_of(const rules::Rules& rules);

/// Rooms and parts that no careful play reaches and, unless only the verdict is wanted, locks with a way round.
Diagnostics find_warnings(const Model& model, const Analysis& analysis, const Play& win, const Options& options);

} // namespace lintel::prove
