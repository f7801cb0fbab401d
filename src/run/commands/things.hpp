#pragma once

#include "run/world/world.hpp"

namespace lintel::run {

/// Whether the command `use` is what does it.
bool is_for_using(const rules::Action& action);
/// For a button: "Pull".
std::string label_of(const rules::Action& action);
/// What `use` would do on the party's square, if anything.
rules::ActionId usable_here(const World& world);
/// Does an action and tells of it, wherever the party is.
void use_thing(World& world, rules::ActionId id);
/// The ids of the parts, and the kinds of the small keys, that an action gives.
std::vector<std::string> items_gained(const World& world, const rules::Action& action);

} // namespace lintel::run
