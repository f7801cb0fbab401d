#pragma once

#include "rules/bestiary.hpp"
#include "run/world/world.hpp"

namespace lintel::creatures {

run::Extension monsters_extension();
run::Extension combat_extension();
run::Extension belongings_extension();
run::Extension allies_extension();
run::Extension tally_extension();
run::Extension tactics_extension();

run::CommandType use_item_command();

/// An empty one, if the dungeon has none.
const rules::Bestiary& bestiary_of(const run::World& world);

} // namespace lintel::creatures
