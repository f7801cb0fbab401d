#pragma once

#include "run/world.hpp"

/// Floors and areas by the names that the wire gives them. Floor n of a sheet is level n of its one dungeon.
namespace lintel::run {

/// These take any floor but a town.
const std::string& dungeon_id_of(const World& world, int floor);
int level_number_of(const World& world, int floor);
/// 0 if there is no such level.
int floor_named(const World& world, std::string_view dungeon_id, std::int64_t level_number);
Rejection unknown_location(const std::string& dungeon_id);

/// osrlib's location: the town, or a level with a position and a facing.
Table location_of(const World& world);

/// `level_number`, `x` and `y`, for an event. `where_fields` declares them.
Table where(const World& world, Place place);
std::vector<Field> where_fields(std::vector<Field> more = {});
/// `floor`, `x`, `y` and `thing`, for `get_state`: what a front end needs to find the thing in the scene.
Table thing_at(Place place, rules::Origin origin);

/// These emit `location.entered` for where the party is.
void announce_town(World& world);
void announce_level(World& world, bool is_new_dungeon, const std::string& narrative = {});
/// Unless it is in no area, or in the one that holds `from`. A sheet's areas are its rooms that have an id or a name.
void announce_area(World& world, Place from);

} // namespace lintel::run
