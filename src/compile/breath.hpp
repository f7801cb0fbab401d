#pragma once

#include "rules/rules.hpp"

namespace lintel::compile {

/// Sets `Cell::is_within_breath` on each square of smoke that a player could run over, unharmed, on the way from fresh
/// air to fresh air or to a thing. It may mark a few more, never fewer. True if it marked any.
bool mark_within_breath(rules::Rules& rules);

} // namespace lintel::compile
