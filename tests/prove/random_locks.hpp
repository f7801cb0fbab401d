#pragma once

#include "base/random.hpp"
#include "prove/model/network.hpp"

namespace lintel::toy {

/// Rooms behind many locks, with about as many keys as it takes and a one-way passage or two. So most are one key or
/// one door away from another verdict, which is where a shortcut could go wrong.
prove::Network random_locks(Random& random);

} // namespace lintel::toy
