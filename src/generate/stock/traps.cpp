#include "generate/stock/steps.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

bool can_hold_trap(const Site& site, Square square) {
    return site.is_free(square) && !site.has(square, Site::on_race) && !site.plan().blind_approach(square);
}

/// Rock on both sides, and corridor or room ahead and behind.
bool is_straight_stretch(const Site& site, Square square) {
    const std::optional<Direction> along = site.plan().frame_of(square);
    return along && site.has(step(square, *along), Site::walkable) &&
           site.has(step(square, *along, -1), Site::walkable);
}

/// Takes squares at random until one will hold a trap. None that is passed over could do so later.
std::optional<Square> draw_corridor_square(const Site& site, std::vector<Square>& squares, Random& random) {
    while (!squares.empty()) {
        std::swap(squares[random.below(static_cast<int>(squares.size()))], squares.back());
        const Square square = squares.back();
        squares.pop_back();
        if (!site.has(square, Site::delicate) && is_straight_stretch(site, square) && can_hold_trap(site, square)) {
            return square;
        }
    }
    return std::nullopt;
}

/// Out on the floor of a room, if a few tries find such a square.
std::optional<Square> draw_room_square(const Site& site, Random& random) {
    for (int tries = 0; tries < 30 && !site.chambers().empty(); ++tries) {
        const Site::Chamber& chamber = random.pick(site.chambers());
        const int x = chamber.bounds.x + random.below(chamber.bounds.width);
        const Square square{x, chamber.bounds.y + random.below(chamber.bounds.height)};
        if (!chamber.has_start && site.chamber_at(square) == &chamber && !site.has(square, Site::delicate) &&
            !site.is_against_wall(square) && can_hold_trap(site, square) && site.is_avoidable(square)) {
            return square;
        }
    }
    return std::nullopt;
}

/// Two steps straight in from one entrance, and not touching any, even at a corner.
std::vector<Square> grating_squares(const Site& site, const Site::Chamber& chamber) {
    const auto touches_entrance = [&](Square square) {
        for (const Square near : squares_of({square.x - 1, square.y - 1, 3, 3})) {
            if (site.floor().is_open(near) && site.chamber_at(near) != &chamber) {
                return true;
            }
        }
        return false;
    };
    std::vector<Square> squares;
    for (const Square entrance : chamber.entrances) {
        for (const Direction inward : all_directions) {
            const Square square = step(entrance, inward, 2);
            if (site.chamber_at(step(entrance, inward)) == &chamber && site.chamber_at(square) == &chamber &&
                !touches_entrance(square) && can_hold_trap(site, square) && site.is_avoidable(square)) {
                squares.push_back(square);
            }
        }
    }
    return squares;
}

} // namespace

void stock_spikes(Stocking& stocking) {
    Site& site = stocking.site;
    const int budget = stocking.settings().spikes;
    const model::Thing spikes{.piece = "spikes"};
    const auto present = std::ranges::count(site.floor().things, spikes.piece, &model::Thing::piece);
    const int wanted = stocking.random.between((budget + 1) / 2, budget) - static_cast<int>(present);
    std::vector<Square> passages = site.passages();
    for (int laid = 0; laid < wanted; ++laid) {
        std::optional<Square> square =
            stocking.random.chance(2, 5) ? draw_room_square(site, stocking.random) : std::nullopt;
        square = square ? square : draw_corridor_square(site, passages, stocking.random);
        square = square ? square : draw_room_square(site, stocking.random);
        if (!square) {
            return;
        }
        if (site.chamber_at(*square) == nullptr) {
            site.corridor_traps.push_back(static_cast<int>(site.floor().things.size()));
        }
        site.place(spikes, *square);
    }
}

/// Corridor traps lie only on straight stretches, so any of them can become one.
void stock_bolt_guns(Stocking& stocking) {
    for (const int trap : stocking.site.corridor_traps) {
        if (stocking.roll(stocking.settings().bolt_gun)) {
            stocking.site.floor().things[trap].piece = "bolt_gun";
        }
    }
}

void stock_gas_trap(Stocking& stocking) {
    if (!stocking.roll(stocking.settings().gas_trap)) {
        return;
    }
    constexpr int largest_room = 150; // gas that fills a cavern could not be outrun
    std::vector<const Site::Chamber*> chambers = stocking.open_chambers();
    const auto with_stops = std::ranges::stable_partition(
        chambers, [](const Site::Chamber* chamber) { return !chamber->has_arrival && !chamber->has_stop; });
    // A drawn floor may have no other room.
    if (!stocking.site.is_drawn()) {
        chambers.erase(with_stops.begin(), with_stops.end());
    }
    for (const Site::Chamber* chamber : chambers) {
        if (chamber->has_start || chamber->has_gas_trap || chamber->squares > largest_room ||
            std::min(chamber->bounds.width, chamber->bounds.height) < 3) {
            continue;
        }
        if (const std::vector<Square> squares = grating_squares(stocking.site, *chamber); !squares.empty()) {
            stocking.site.place({.piece = "gas_trap"}, stocking.random.pick(squares));
            return;
        }
    }
}

} // namespace lintel::generate
