#pragma once

#include "scene/scene.hpp"

namespace lintel::scene {

/// Turns all of a floor to rock but one room and the squares just outside its exits.
/// Throws a `Refusal` if there is no such room.
void keep_one_room(Scene& scene, int floor, int room);

/// These two hide more from the players: every goal; and levers, with all that tells one kind of door from another.
void hide_goals(Scene& scene);
void hide_mechanisms(Scene& scene);

} // namespace lintel::scene
