#pragma once

#include "cards/deck.hpp"

#include <vector>

namespace lintel::cards {

/// Puts a card in a little dungeon of its own, which the checker must prove without a warning. So a card obeys every
/// rule that a sheet does, and one that passes cannot spoil a dungeon. Also warns of a card that could never be dealt.
Diagnostics try_out(const Card& card, const Deck& deck);

/// Proves that the party can always come back to each of the card's areas, so that no card can spoil another.
Diagnostics try_mission(const MissionCard& card);

/// The faults of some definitions, taken by themselves.
Diagnostics try_definitions(std::vector<model::Thing> definitions);

} // namespace lintel::cards
