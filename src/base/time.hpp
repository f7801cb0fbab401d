#pragma once

#include <cstdint>

namespace lintel {

/// Game time. It moves only with commands; nothing in the core reads a wall clock.
using Milliseconds = std::int64_t;

} // namespace lintel
