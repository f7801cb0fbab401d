#pragma once

#include "cards/deck.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// The setting `beats`: an order of play that the deck's author has fixed.
namespace lintel::generate {

struct Beat {
    enum class Kind : std::uint8_t { entrance, rooms, lock, miniboss, tool, stairs, boss_key, boss, card };

    Kind kind = Kind::rooms;
    int fewest = 1; ///< of `rooms`
    int most = 1;
    std::string card; ///< the id of a mission card
};

/// A list of beats, or one text with commas, as the setting keeps it. Throws a `Refusal` that names a bad one.
std::string beats_text(const Value& value);

/// The beats between the entrance and the boss, floor by floor. Without `stairs` they are spread over the floors.
/// Throws a `Refusal` for a card that the deck lacks, or for beats that cannot be in this order or on so many floors.
std::vector<std::vector<Beat>> beats_by_floor(std::string_view text, int floors, const cards::Deck& deck);

/// One more than there are `stairs`.
int floors_in(std::string_view beats);

/// The deck's mission card, or the built-in one, or null.
const cards::MissionCard* mission_named(const cards::Deck& deck, std::string_view id);

/// Whether one of the beats names the card, or may be drawn as it.
bool beats_call_for(std::string_view beats, const cards::MissionCard& card);

/// As many rooms as a floor may come to need, for its own beats and for those of the floor below.
int most_rooms_for(const std::vector<std::vector<Beat>>& by_floor, int floor, const cards::Deck& deck);

} // namespace lintel::generate
