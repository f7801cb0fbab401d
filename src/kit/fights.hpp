#pragma once

#include "prove/prove.hpp"

#include <string>
#include <vector>

namespace lintel::kit {

/// The proof takes it that the party overcomes any monster. These are the ones that its verdict rests on. With a
/// peaceful monster that holds something, it is a bargain.
std::vector<rules::Assumption> fights_assumed(const rules::Rules& rules, const prove::Proof& proof,
                                              prove::Options options);

} // namespace lintel::kit
