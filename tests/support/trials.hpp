#pragma once

#include <algorithm>

namespace lintel::support {

/// Under the sanitizers, where code is some thirty times slower, a test runs a sample of its seeds or random cases:
/// they look for faults of memory, which the first cases meet as well as the last.
#ifdef LINTEL_SANITIZED
inline constexpr bool is_sampled = true;
#else
inline constexpr bool is_sampled = false;
#endif

constexpr int trials(int count) {
    return is_sampled ? std::max(count / 30, std::min(count, 2)) : count;
}

} // namespace lintel::support
