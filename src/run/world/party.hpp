#pragma once

#include "run/world/world.hpp"

namespace lintel::run {

std::vector<Member> default_party();

/// Null if there is none.
Member* find_member(World& world, std::string_view id);
Member* first_living(World& world);
/// Who acts when no one is named: the first who lives, or else the first.
Member& leader(World& world);
bool is_party_alive(const World& world);
Rejection unknown_member(const std::string& id);
/// Rejects a member who is unknown or dead.
Outcome check_member(World& world, const std::string& id);

/// Harms a member drawn from the living. The last death ends the game.
void harm_party(World& world, const rules::Harm& harm);
void harm_member(World& world, Member& member, const rules::Harm& harm);
void kill_party(World& world, std::string_view damage_type);
/// Brings everyone, the dead too, back to full health. Emits nothing.
void restore_party(World& world);

/// The one item that every game has. One wedges one door.
inline constexpr const char* iron_spikes = "iron_spikes";

/// Nothing if the game has no such item.
std::optional<std::string> item_name(const World& world, std::string_view id);
int count_item(const World& world, const std::string& id);
/// Emits `item.acquired`.
void give_items(World& world, Member& member, const std::vector<std::string>& ids, int coins_gp = 0);
/// The event alone, for what is held in a variable, as a key is. `source` is the id of the thing that gave it.
void announce_acquired(World& world, const Member& member, const std::vector<std::string>& ids, int coins_gp,
                       std::string text, const std::string& source = {});
/// Takes one from the first member who has one, and emits `item.consumed`. False if nobody has.
bool consume_item(World& world, const std::string& id);

} // namespace lintel::run
