#pragma once

#include "osrlib/adventure.hpp"
#include "run/world/world.hpp"

namespace lintel::osrlib {

/// These take the place of the runtime's own commands in an adventure.
run::Outcome open_door(run::World& world, const Table& command);
run::Outcome take_transition(run::World& world, const Adventure::Transition& transition);

/// The commands that only an adventure has any use for, and their events.
std::vector<run::CommandType> commands();
std::vector<run::EventType> command_events();

} // namespace lintel::osrlib
