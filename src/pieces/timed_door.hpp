#pragma once

#include "pieces/pieces.hpp"

/// What a door with `closes_after` adds to a door and to its lever.
namespace lintel::pieces {

void check_timer(const Thing& door, Inspection& inspection);
/// Adds the countdown, and the latch on the far side.
void lower_timer(const Thing& door, Lowering& lowering, rules::Gate& gate);

bool works_timed_door(const Thing& lever, const Overview& overview);
/// Set while a timed door's lever is down.
rules::VariableId thrown_variable(std::string_view lever_id, Lowering& lowering);

/// Gives a timed door's look its note and its far side. The door may have faults.
void describe_timer(const Thing& door, Staging& staging, scene::Look& look);

} // namespace lintel::pieces
