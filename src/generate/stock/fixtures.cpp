#include "generate/stock/steps.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::generate {
namespace {

constexpr int least_floors_for_lift = 6;

/// Stands the thing against the middle of a wall, in the first of the rooms that has such a square.
void install(Site& site, const std::vector<const Site::Chamber*>& chambers, model::Thing thing) {
    for (const Site::Chamber* chamber : chambers) {
        std::vector<Square> squares = site.free_squares_of(*chamber);
        std::erase_if(squares, [&](Square square) { return !site.is_against_wall(square); });
        if (!squares.empty()) {
            const Square middle = chamber->bounds.centre();
            site.place(std::move(thing), std::ranges::min(squares, {}, [&](Square square) {
                           return std::min(std::abs(square.x - middle.x), std::abs(square.y - middle.y));
                       }));
            return;
        }
    }
}

bool has_any(const Site& site, Trait trait) {
    return std::ranges::any_of(site.floor().things,
                               [&](const model::Thing& thing) { return site.traits_of(thing).has(trait); });
}

} // namespace

void stock_rest_station(Stocking& stocking) {
    const bool would_change_graph =
        stocking.plan.request.has_graph() && stocking.plan.dungeon.settings.respawn == model::Respawn::rest_station;
    if (!stocking.roll(stocking.settings().rest_station) || has_any(stocking.site, Trait::rest) || would_change_graph) {
        return;
    }
    std::vector<const Site::Chamber*> chambers = stocking.open_chambers();
    std::ranges::stable_partition(chambers, [](const Site::Chamber* chamber) {
        return !chamber->has_monsters && !chamber->has_start && chamber->entrances.size() > 1;
    });
    install(stocking.site, chambers, {.piece = "rest_station"});
}

/// A stop only ever takes the party to one that it has already woken, so the lift is no way past a lock.
void stock_lift(Stocking& stocking) {
    const int floors = stocking.plan.dungeon.floor_count();
    const Rate rate = stocking.settings().lift;
    const bool is_terminus = rate != Rate{} && (stocking.floor == 1 || stocking.floor == floors);
    if (floors < least_floors_for_lift || !(stocking.roll(rate) || is_terminus) ||
        has_any(stocking.site, Trait::lift)) {
        return;
    }
    std::vector<const Site::Chamber*> chambers = stocking.open_chambers();
    std::ranges::stable_partition(chambers, &Site::Chamber::has_arrival);
    install(stocking.site, chambers, {.piece = "lift", .fields = {{"line", "express"}}});
}

} // namespace lintel::generate
