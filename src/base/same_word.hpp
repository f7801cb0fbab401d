#pragma once

#include <string_view>

namespace lintel {

/// `one == other`, for a few letters. Names are looked up so often that the calls to `memcmp` would show.
constexpr bool is_same_word(std::string_view one, std::string_view other) {
    if (one.size() != other.size()) {
        return false;
    }
    return one.empty() || (one.front() == other.front() && one == other);
}

} // namespace lintel
