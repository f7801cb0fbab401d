#pragma once

#include "cards/drawing.hpp"
#include "generate/plan.hpp"

#include <optional>
#include <span>
#include <vector>

namespace lintel::generate {

/// One of a card's maps, which a room might take.
struct Offer {
    const cards::RoomCard* card = nullptr;
    const cards::Drawing* drawing = nullptr;
    int weight = 0;
};

struct Fitted {
    const cards::RoomCard* card = nullptr;
    cards::Placing placing;
};

/// How much of a plot a map covers, in hundredths; 0 if it is too large whichever way it is turned.
int percent_filled(const cards::Drawing& drawing, Rect plot);

/// Whether a map could be laid in the room, turned some way.
bool can_fit(const Offer& offer, const FloorPlan& floor, RoomId room);

/// Draws an offer by its weight, which is then 0. Null if none has any left.
const Offer* draw_offer(std::span<Offer> offers, Random& random);

/// Draws offers by their weights until one fits the room, and claims the room for it. Each is tried at most once.
std::optional<Fitted> claim_for_one_of(std::vector<Offer> offers, FloorPlan& floor, RoomId room, Random& random);

} // namespace lintel::generate
