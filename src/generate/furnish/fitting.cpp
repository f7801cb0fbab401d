#include "generate/furnish/fitting.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

Footprint footprint_of(const cards::Placing& placing) {
    const Rect bounds = placing.bounds();
    Footprint footprint{bounds.width, bounds.height};
    for (const cards::Drawing::Exit& exit : placing.drawing->exits) {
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
        const Footprint footprint = footprint_of(placing);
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
        return fit(floor, room, footprint_of({offer.drawing, orientation})).has_value();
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
