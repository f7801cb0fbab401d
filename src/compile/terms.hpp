#pragma once

#include "model/dungeon.hpp"
#include "scene/scene.hpp"

#include <string>

/// Conditions, costs and effects, in the words of the referee's notes.
namespace lintel::compile {

/// "water != low" gives "water is not low".
std::string spoken(std::string_view expression);

/// Sentences on a thing's `when`, `costs`, `does` and the like. Empty if it has none.
std::string terms_of(const model::Thing& thing);
std::string terms_of(const model::RoomContent& room);

/// What the referee must keep track of.
scene::Section state_of(const model::Dungeon& dungeon);

} // namespace lintel::compile
