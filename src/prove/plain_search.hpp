#pragma once

#include "prove/solve.hpp"

namespace lintel::prove {

/// Visits every state, with no reduction. It is the last resort, for when the deeds that a reduced search found cannot
/// be played out as they stand: the only way back from somewhere may set off a trigger, for one.
Solution solve_plainly(const Network& network, const Options& options, Budget& budget);

} // namespace lintel::prove
