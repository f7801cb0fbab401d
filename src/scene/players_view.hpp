#pragma once

#include "scene/scene.hpp"

#include <vector>

namespace lintel::scene {

/// What the players may see. Hidden things are gone, and with them all that would give them away: the rooms behind
/// secret doors, the blind passages that lead up to those doors, badges, notes, and the names and numbers of rooms.
struct PlayersView {
    /// Every floor in its place. One that lies wholly behind a secret door is as the party finds it when it gets there.
    Scene scene;
    std::vector<int> known_floors;  ///< the numbers of those that the party reaches by no secret door
    std::vector<int> secret_floors; ///< and of the rest
};

PlayersView players_view(const Scene& scene);

/// The known floors, and then the floor `wanted` if it is a secret one. Neither a gap in the floors' numbers nor a
/// blank part of the paper shows that something is missing: the known floors are numbered from 1, the secret ones after
/// them, and all are cropped alike. `wanted` is changed to its floor's new number.
Scene handout(PlayersView view, std::optional<int>& wanted);

} // namespace lintel::scene
