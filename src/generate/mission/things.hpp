#pragma once

#include "generate/furnish/furnish.hpp"
#include "generate/names.hpp"

/// Puts what the mission's areas hold into their rooms.
namespace lintel::generate {

/// Before furnishing: gives each area's room its prize and its extras, and each arena its champion.
void hand_out_things(Plan& plan, const Furnisher& furnisher, Ids& ids);

/// After digging: finds a square for each extra. Throws a `Misfit` if a room has too few.
void place_extras(Plan& plan);

/// After populating: lays the prizes, the extras and the stairs, and gives each area's room its id and its seal.
void lay_things(Plan& plan);

/// Writes the mission's intended order into the dungeon as `[[expect]]`, so that the proof holds the map to it, now
/// and after it is edited.
void add_expectations(Plan& plan, const Furnisher& furnisher);

} // namespace lintel::generate
