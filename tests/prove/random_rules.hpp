#pragma once

#include "base/random.hpp"
#include "rules/rules.hpp"

#include <string>

namespace lintel::toy {

/// A few areas, a few squares or both, with all that the rules can say, whether or not a piece says it yet: counts
/// that fill up, switches, tolls, effects that take without asking, triggers that fire each other or carry the party
/// off by chance, and timed doors.
rules::Rules random_rules(Random& random);

/// For the message of a test that fails.
std::string spell(const rules::Rules& rules);

} // namespace lintel::toy
