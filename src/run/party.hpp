#pragma once

#include "run/world.hpp"

namespace lintel::run {

std::vector<Member> default_party();

/// Null if there is none.
Member* find_member(World& world, std::string_view id);
Member* first_living(World& world);
bool is_party_alive(const World& world);
/// Rejects a member who is unknown or dead.
Outcome check_member(World& world, const std::string& id);

/// Harms a member drawn from the living. The last death ends the game.
void harm_party(World& world, const rules::Harm& harm);
void harm_member(World& world, Member& member, const rules::Harm& harm);
void kill_party(World& world, std::string_view damage_type);
/// Brings everyone, the dead too, back to full health. Emits nothing.
void restore_party(World& world);

/// Nothing if the game has no such item.
std::optional<std::string> item_name(const World& world, std::string_view id);
int count_item(const World& world, const std::string& id);
/// Emits `item.acquired`.
void give_items(World& world, Member& member, const std::vector<std::string>& ids, int coins_gp = 0);
/// Takes one from the first member who has one, and emits `item.consumed`. False if nobody has.
bool consume_item(World& world, const std::string& id);

} // namespace lintel::run
