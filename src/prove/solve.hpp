#pragma once

#include "prove/budget.hpp"
#include "prove/fast/analysis.hpp"

/// Puts the engines to work. The plays of each `Solution` here are plays of the original network.
namespace lintel::prove {

/// The network as the fast path takes it. Each node and `observed` variable is reached if it is in the original.
Network reduce(const Network& original, std::span<const VariableId> observed = {});

/// `reduced` is the analysis of what `reduce` gave. The fast path has the first try, and the exact engines answer
/// what it declines. A softlock is confirmed by an engine other than the one that found it, if that is quick.
Solution solve(const Network& original, const Analysis& reduced, Question question, Budget& budget);

/// The fast path alone. It may throw `OutOfBudget`, or answer `undecided`.
Solution solve_by_closures(const Analysis& reduced, Question question, std::int64_t most_closures, Budget& budget);
/// The same, with random play in place of its search for a loss.
Solution solve_by_chance(const Analysis& reduced, Question question, Budget& budget);
/// The search over worst cases alone. It may throw `OutOfBudget`, or answer `undecided`.
Solution solve_by_worst_cases(const Network& original, Question question, Budget& budget);
/// The symbolic engine alone, after the reductions that help it. It may throw `OutOfBudget`.
Solution solve_by_diagrams(const Network& original, Question question, Budget& budget);

} // namespace lintel::prove
