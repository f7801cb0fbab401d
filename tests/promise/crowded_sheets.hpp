#pragma once

#include "base/random.hpp"

#include <string>

namespace lintel::promise {

/// A sheet of about a dozen squares, on which monsters, hazards, chutes, timers and shutting doors lie close
/// together. A third of them also have state, crates, ice and the like. Many break a rule, or are not proven.
std::string crowded_sheet(Random& random);

} // namespace lintel::promise
