#pragma once

#include "prove/prove.hpp"

#include <string>
#include <vector>

namespace lintel::kit {

/// The proof takes it that the party overcomes any monster. These are the ones that its verdict rests on, as entries
/// of `assumes`: "fight:1:4,2", or "bargain:1:4,2" for a peaceful monster that holds something.
std::vector<std::string> fights_assumed(const rules::Rules& rules, const prove::Proof& proof, prove::Options options);

} // namespace lintel::kit
