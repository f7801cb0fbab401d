#pragma once

#include "prove/landmarks.hpp"

namespace lintel::prove {

/// Of the `usable` moves, those after which the party is sure to be able to come back by others of the result.
Flags<Move> find_reversible(const Network& network, const Traits& traits, const Landmarks& landmarks,
                            const Flags<Move>& usable);

} // namespace lintel::prove
