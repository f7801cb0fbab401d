#pragma once

#include "prove/fast/analysis.hpp"
#include "prove/model/model.hpp"

namespace lintel::prove {

/// The end of one play that makes every choice that it can. It explains a verdict, and never decides one.
struct Standstill {
    Values values;
    Flags<Node> was_reached;
    Flags<Node> is_in_reach; ///< at the end
    MoveId last_irreversible;
};

/// The network from a state, with every test left in, so that it can be said which one fails.
Network network_from(const Model& model, const State& state);

Standstill play_to_standstill(const Analysis& analysis);
Standstill standstill_after(const Model& model, const State& state);

} // namespace lintel::prove
