#pragma once

#include "run/wire/wire.hpp"

/// The extensions that every game has, one for each file.
namespace lintel::run {

Extension clock_extension();
Extension movement_extension();
Extension travel_extension();
Extension party_extension();
Extension doors_extension();
Extension things_extension();
Extension search_extension();
Extension referee_extension();
Extension traps_extension();
Extension hazards_extension();
Extension puzzles_extension();
Extension ice_extension();
Extension lines_extension();
Extension state_extension();
Extension light_extension();
Extension report_extension();

/// One of the referee's.
CommandType complete_command();

} // namespace lintel::run
