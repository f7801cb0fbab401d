#include "generate/span.hpp"
#include "generate/stock/steps.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

/// Each square is covered only if the party can walk close round it, so the ground cuts nothing off.
bool cover(Site& site, const Site::Chamber& chamber, Square square, const model::Thing& terrain) {
    const bool fits = site.is_free(square) && site.chamber_at(square) == &chamber &&
                      !site.has(square, Site::delicate) && site.is_avoidable(square);
    if (fits) {
        site.paint(square, terrain);
    }
    return fits;
}

/// Grows outward from a corner.
bool spill(Site& site, const Site::Chamber& chamber, const model::Thing& terrain, int squares, Random& random) {
    const Square corner{edge_of(chamber.bounds, random.chance(1, 2) ? Direction::west : Direction::east), 0};
    const Square source{corner.x, edge_of(chamber.bounds, random.chance(1, 2) ? Direction::north : Direction::south)};
    std::vector<std::pair<int, Square>> by_distance;
    for (const Square square : site.free_squares_of(chamber)) {
        const int x = square.x - source.x;
        const int y = square.y - source.y;
        by_distance.emplace_back((x * x + y * y) * random.between(80, 120), square);
    }
    const auto last = by_distance.begin() + std::min<std::ptrdiff_t>(squares, std::ssize(by_distance));
    std::ranges::partial_sort(by_distance, last);
    by_distance.erase(last, by_distance.end());
    int covered = 0;
    for (const auto& [distance, square] : by_distance) {
        covered += cover(site, chamber, square, terrain) ? 1 : 0;
    }
    return covered > 0;
}

/// A built pool in the middle of the room, with a walk all round it.
bool sink_basin(Site& site, const Site::Chamber& chamber, const model::Thing& terrain) {
    const Rect basin = grown(chamber.bounds, std::min(chamber.bounds.width, chamber.bounds.height) >= 7 ? -2 : -1);
    for (const Square square : squares_of(grown(basin, 1))) {
        const bool is_clear = site.is_free(square) && !site.has(square, Site::delicate);
        if (site.chamber_at(square) != &chamber || !(basin.contains(square) ? is_clear : site.region(square) != 0)) {
            return false;
        }
    }
    for (const Square square : squares_of(basin)) {
        cover(site, chamber, square, terrain);
    }
    return true;
}

/// In about one room of ten.
template <typename Lay>
void cover_some_rooms(Stocking& stocking, int least_side, Lay lay) {
    const std::vector<const Site::Chamber*> chambers = stocking.open_chambers();
    int wanted = 1 + static_cast<int>(chambers.size()) * stocking.random.between(0, 15) / 100;
    int tries = 4 * wanted + 8; // a drawn floor may be one maze of rooms whose bounds all overlap
    for (const Site::Chamber* chamber : chambers) {
        const bool suits = !chamber->has_ground && !chamber->has_start && chamber->squares <= 400 &&
                           area_of(chamber->bounds) <= 2 * chamber->squares &&
                           std::min(chamber->bounds.width, chamber->bounds.height) >= least_side;
        if (suits && wanted > 0 && tries-- > 0 && lay(*chamber)) {
            --wanted;
        }
    }
}

} // namespace

void stock_water(Stocking& stocking) {
    if (!stocking.roll(stocking.settings().water)) {
        return;
    }
    const model::Thing water{.piece = "water"};
    cover_some_rooms(stocking, 4, [&](const Site::Chamber& chamber) {
        return sink_basin(stocking.site, chamber, water) ||
               spill(stocking.site, chamber, water, chamber.squares / 4, stocking.random);
    });
}

void stock_rubble(Stocking& stocking) {
    if (!stocking.roll(stocking.settings().rubble)) {
        return;
    }
    const model::Thing rubble{.piece = "rubble"};
    cover_some_rooms(stocking, 3, [&](const Site::Chamber& chamber) {
        return spill(stocking.site, chamber, rubble, std::clamp(chamber.squares / 7, 2, 8), stocking.random);
    });
}

} // namespace lintel::generate
