#include "generate/furnish/fitting.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

/// Whether a party that comes in here has the boss, if there is one, between it and the goal.
bool is_before_boss(const cards::Drawing& drawing, Square exit) {
    const auto boss = std::ranges::find(drawing.spots, cards::Role::boss, &cards::Drawing::Spot::role);
    return boss == drawing.spots.end() || steps_between(exit, boss->at) < steps_between(exit, drawing.prize);
}

/// Stairs anywhere but on the square for the prize could stop a crate, and no card is tried with them there.
std::vector<Square> footings_of(const cards::Placing& placing) {
    const cards::Drawing& drawing = *placing.drawing;
    std::vector<Square> footings{placing(drawing.prize)};
    const auto is_crate = [](const model::Thing& thing) { return cards::traits_of(thing).has(Trait::crate); };
    if (std::ranges::none_of(drawing.floor.things, is_crate)) {
        for (const Square square : drawing.free) {
            if (grown(drawing.floor.tiles.bounds(), -1).contains(square)) {
                footings.push_back(placing(square));
            }
        }
    }
    return footings;
}

Footprint footprint_of(const cards::Placing& placing, const Room& room) {
    const cards::Drawing& drawing = *placing.drawing;
    const bool has_a_front =
        room.use == Use::boss &&
        std::ranges::any_of(drawing.exits, [&](cards::Drawing::Exit exit) { return is_before_boss(drawing, exit.at); });
    const Rect bounds = placing.bounds();
    Footprint footprint{bounds.width, bounds.height};
    if (room.stairs) {
        footprint.footings = footings_of(placing);
    }
    for (const cards::Drawing::Exit& exit : drawing.exits) {
        if (has_a_front && !is_before_boss(drawing, exit.at)) {
            continue;
        }
        const Direction side = placing.orientation(exit.side);
        const Square at = placing(exit.at);
        const int along = side == Direction::north || side == Direction::south ? at.x : at.y;
        footprint.exits[static_cast<std::size_t>(side)] |= std::uint32_t{1} << static_cast<unsigned>(along);
    }
    return footprint;
}

std::optional<cards::Placing> claim_for(const Offer& offer, FloorPlan& floor, RoomId room, Random& random) {
    std::vector<cards::Orientation> orientations = cards::orientations_of(*offer.card);
    random.shuffle(orientations);
    const Rect plot = floor.rooms[room].plot;
    for (const cards::Orientation orientation : orientations) {
        cards::Placing placing{offer.drawing, orientation};
        if (placing.bounds().width > plot.width || placing.bounds().height > plot.height) {
            continue;
        }
        const Footprint footprint = footprint_of(placing, floor.rooms[room]);
        if (const std::optional<Square> origin = fit(floor, room, footprint)) {
            claim(floor, room, footprint, *origin);
            placing.origin = *origin;
            return placing;
        }
    }
    return std::nullopt;
}

} // namespace

int percent_filled(const cards::Drawing& drawing, Rect plot) {
    const int width = drawing.width();
    const int height = drawing.height();
    const bool fits = (width <= plot.width && height <= plot.height) || (height <= plot.width && width <= plot.height);
    return fits ? std::max(1, 100 * width * height / (plot.width * plot.height)) : 0;
}

bool can_fit(const Offer& offer, const FloorPlan& floor, RoomId room) {
    return std::ranges::any_of(cards::orientations_of(*offer.card), [&](cards::Orientation orientation) {
        return fit(floor, room, footprint_of({offer.drawing, orientation}, floor.rooms[room])).has_value();
    });
}

const Offer* draw_offer(std::span<Offer> offers, Random& random) {
    std::uint64_t total = 0;
    for (const Offer& offer : offers) {
        total += offer.weight;
    }
    if (total == 0) {
        return nullptr;
    }
    auto offer = offers.begin();
    for (auto rest = static_cast<std::int64_t>(random.next() % total); rest >= offer->weight; ++offer) {
        rest -= offer->weight;
    }
    offer->weight = 0;
    return &*offer;
}

std::optional<Fitted> claim_for_one_of(std::vector<Offer> offers, FloorPlan& floor, RoomId room, Random& random) {
    while (const Offer* offer = draw_offer(offers, random)) {
        if (const std::optional<cards::Placing> placing = claim_for(*offer, floor, room, random)) {
            return Fitted{offer->card, *placing};
        }
    }
    return std::nullopt;
}

} // namespace lintel::generate
