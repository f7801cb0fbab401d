#pragma once

#include "prove/prove.hpp"
#include "prove/regions.hpp"

namespace lintel::prove {

/// A dungeon of squares as a network. Its first variables are those of the rules.
struct DungeonNetwork {
    DungeonNetwork(const rules::Rules& subject, const std::optional<Situation>& from);

    const rules::Rules& rules;
    Place start;
    Regions regions;
    Network network;
};

/// The squares from which a gate is opened, each with the way that the party faces to do it.
using Approaches = std::vector<std::pair<Place, Direction>>;
Approaches approaches(const rules::Rules& rules, const rules::Gate& gate);

} // namespace lintel::prove
