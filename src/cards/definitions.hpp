#pragma once

#include "base/random.hpp"
#include "cards/deck.hpp"
#include "model/dungeon.hpp"

#include <span>
#include <string>
#include <string_view>

/// How monster and player cards come to stand on a sheet, so that it can be played without them.
namespace lintel::cards {

/// Where definitions come from, and what their monsters drop.
struct Supply {
    const Deck& deck;
    std::string_view seed;
    int drop_percent = 50; ///< of monsters
};

/// Defines each kind of monster and each item that a dungeon names and does not define, from the deck or else from
/// the built-in cards. One that neither has stays undefined.
void add_definitions(model::Dungeon& dungeon, const Supply& supply);

/// Draws a player card of one of these kinds, or of any if none is named: many potions, few great swords.
/// Null if the deck has none.
const PlayerCard* draw_loot(const Deck& deck, Random& random, std::span<const std::string> kinds = {},
                            int least_quality = 1);

/// The monster, boss or tool card that a kind of monster comes from, or null.
const Card* card_of_kind(const Deck& deck, std::string_view kind);

} // namespace lintel::cards
