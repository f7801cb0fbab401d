#pragma once

#include "prove/fast/landmarks.hpp"

namespace lintel::prove {

/// Of the `usable` moves, which only travel or gain: those after which the party is sure to be able to come back by
/// others of the result. A move that wins at once counts too.
Flags<Move> find_reversible(const Network& network, const Traits& traits, const Landmarks& landmarks,
                            const Flags<Move>& usable);

} // namespace lintel::prove
