#pragma once

#include "run/world/world.hpp"

/// Floors and areas in events and states, by the names that the scenario gives them.
namespace lintel::run {

Rejection unknown_location(const std::string& dungeon_id);

/// The town, or a level with a position and a facing.
Table location_of(const World& world);

/// `level_number`, `x` and `y`, for an event. `where_fields` declares them.
Table where(const World& world, Place place);
std::vector<Field> where_fields(std::vector<Field> more = {});
/// The same with the `id` of the thing that the event is about, if it has one. `about_fields` declares them.
Table about(const World& world, Place place, const std::string& id);
std::vector<Field> about_fields(std::vector<Field> more = {});
/// `floor`, `x`, `y` and `thing`, for `get_state`: what a front end needs to find the thing in the scene.
Table thing_at(Place place, rules::Origin origin);

/// These emit `location.entered` for where the party is.
void announce_town(World& world);
void announce_level(World& world, bool is_new_dungeon, const std::string& narrative = {});
/// Unless it is in no area, or in the one that holds `from`.
void announce_area(World& world, Place from);

} // namespace lintel::run
