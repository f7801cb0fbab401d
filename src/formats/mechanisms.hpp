#pragma once

#include "rules/rules.hpp"

#include <string_view>
#include <vector>

namespace lintel::formats {

/// Something that a format of keys and locks has no way to say.
struct Mechanism {
    std::string_view what; ///< "a crate"
    Place at;              ///< of the first
};

/// Each kind once. Triggers are not among them, and nor is a yes or no that is only ever set: that is as a key.
std::vector<Mechanism> mechanisms_of(const rules::Rules& rules);

} // namespace lintel::formats
