#pragma once

#include "prove/fast/loss_search.hpp"

namespace lintel::prove {

/// Plays at random until a play loses, or the budget runs out. It never rules a loss out, but in a vast state space it
/// may come on one long before a search would. The same network always gets the same plays.
Loss find_loss_by_chance(const Analysis& analysis, Budget& budget);

} // namespace lintel::prove
