#pragma once

#include "scene/plan.hpp"

#include <vector>

namespace lintel::pictures {

struct Exit {
    Direction side{};
    Square at;                           ///< the first square outside the room
    const scene::Sprite* door = nullptr; ///< null for an opening
    bool by_corridor = false;
    std::vector<int> rooms; ///< the other rooms that it leads to: the first few, if they are many
    int more_rooms = 0;
};

/// The ways out of each room of a floor. A wide opening counts once.
std::vector<std::vector<Exit>> exits_of(const scene::Plan& plan);

} // namespace lintel::pictures
