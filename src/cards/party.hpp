#pragma once

#include "cards/collection.hpp"
#include "model/dungeon.hpp"

#include <string>
#include <string_view>

namespace lintel::cards {

/// Gives the party what a party file lists, or all the player cards of a collection. They become part of the
/// dungeon, so a save needs neither file. Throws a `Refusal`, and changes nothing, if the file has a fault.
void bring_party(model::Dungeon& dungeon, std::string_view bytes);

/// A party file that brings all the player cards of a collection.
std::string write_party(const Collection& collection);

} // namespace lintel::cards
