#pragma once

#include <algorithm>

namespace lintel::support {

/// How many of a test's seeds or random cases to run. Under the sanitizers, where code is some thirty times slower,
/// it is a sample: they look for faults of memory, which the first cases meet as well as the last.
constexpr int trials(int count) {
#ifdef LINTEL_SANITIZED
    return std::max(count / 30, std::min(count, 2));
#else
    return count;
#endif
}

} // namespace lintel::support
