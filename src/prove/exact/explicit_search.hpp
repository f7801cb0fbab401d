#pragma once

#include "prove/budget.hpp"
#include "prove/model/network.hpp"

#include <functional>
#include <optional>
#include <string>

/// Searches that visit one state at a time, and assume nothing about the network.
namespace lintel::prove {

/// Lists every state that can be reached, and works back from the wins. Its plays have the fewest moves.
Solution solve_explicitly(const Network& network, Question question, Budget& budget);

using StateTest = std::function<bool(const State&)>;

/// A play from the start to a state that `is_end`, through states that `is_allowed`. It is depth first, so it is quick
/// if each allowed state leads to an end, but the play may be long.
std::optional<Play> find_play(const Network& network, bool only_careful, const StateTest& is_allowed,
                              const StateTest& is_end, Budget& budget);

/// Equal only for equal values. It takes one bit for each flag.
std::string pack(const Values& values);

} // namespace lintel::prove
