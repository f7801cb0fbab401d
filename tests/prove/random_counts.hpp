#pragma once

#include "base/random.hpp"
#include "prove/model/network.hpp"

namespace lintel::toy {

/// A small metroidvania: items, two counts that are spent and refilled, doors that cost, drops, and perhaps a switch.
prove::Network random_counts(Random& random);

} // namespace lintel::toy
