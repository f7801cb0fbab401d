#pragma once

#include "creatures/monsters.hpp"

namespace lintel::creatures {

/// The `damage_type` of a monster's blow.
inline constexpr std::string_view melee = "melee";

/// How the party stands with its god: 0 at first, and below that once it has given offence.
int favour_of(const run::World& world);

/// Rejects a monster that cannot be beaten yet, by any means.
run::Outcome check_beatable(const run::World& world, MonsterId id);

/// Harms a monster as the party's own deed, which witnesses and the god may mind. Its armour has had its say.
void assail(run::World& world, MonsterId id, int amount);

/// Of those in reach that are after the party and can be harmed, the one nearest to death.
MonsterId weakest_foe(const run::World& world);

/// Whether `camp` would be accepted.
bool can_camp(const run::World& world);

/// The living member who lacks the most hit points, or null if none lacks any.
const run::Member* most_hurt(const run::World& world);
void heal(run::World& world, const std::string& member_id, int amount);

} // namespace lintel::creatures
