#pragma once

#include "prove/fast/walker.hpp"

#include <optional>

/// A search's trace includes all that there was to take. These leave out each step that the outcome does not need.
namespace lintel::prove {

/// Nothing, if the trace cannot be played to a win.
std::optional<Play> play_that_wins(const Analysis& analysis, const Trace& trace, bool shortens);
/// It ends with the move that loses the game. Nothing, if the trace cannot be played to a state that is lost.
std::optional<Play> play_that_loses(const Analysis& analysis, const Trace& trace, Budget& budget);

/// The same for the plays of an exact engine, which are kept as they are if nothing shorter is found.
void shorten(const Analysis& analysis, Solution& solution, Question question);

} // namespace lintel::prove
