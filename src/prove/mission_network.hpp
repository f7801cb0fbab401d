#pragma once

#include "prove/network.hpp"
#include "rules/mission.hpp"

namespace lintel::prove {

/// A mission graph as a network. Each room is the node of the same number.
struct MissionNetwork {
    explicit MissionNetwork(const rules::Mission& subject);

    const rules::Mission& mission;
    Network network;
    Pool<Variable, std::string> labels;
};

} // namespace lintel::prove
