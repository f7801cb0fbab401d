#include "generate/stock/gateways.hpp"

#include <algorithm>
#include <utility>

namespace lintel::generate {
namespace {

bool can_take_door(const Site& site, Gateway gateway) {
    const Square doorway = gateway.doorway;
    const Square beyond{2 * doorway.x - gateway.before.x, 2 * doorway.y - gateway.before.y};
    if (site.region(doorway) == 0 || site.region(gateway.before) != site.region(doorway) ||
        site.has(doorway, Site::off_limits | Site::delicate | Site::on_race) || site.chamber_at(doorway) != nullptr ||
        site.chamber_at(beyond) == nullptr || site.plan().is_doorway(gateway.before) ||
        !site.plan().frame_of(doorway)) {
        return false;
    }
    return site.plan().is_doorway(doorway) ? !site.is_drawn() : !site.has(doorway, Site::taken);
}

} // namespace

/// Tarjan's search for bridges, over every square as if all doors stood open.
std::vector<Gateway> find_gateways(const Site& site) {
    struct Visit {
        Square square;
        int lowest = 0; ///< the earliest square that this one's part of the search touches
        int next_side = 0;
        bool has_arrival = false;
    };
    const compile::FloorPlan& plan = site.plan();
    const auto& things = site.floor().things;
    const auto first =
        std::ranges::find_if(things, [&](const auto& thing) { return site.has(thing.at, Site::arrival); });
    if (first == things.end()) {
        return {};
    }
    Grid<int> found(plan.spots().width(), plan.spots().height());
    int count = 0;
    std::vector<Gateway> gateways;
    std::vector<Visit> path;
    const auto enter = [&](Square square) {
        found[square] = ++count;
        path.push_back({square, count, 0, site.has(square, Site::arrival)});
    };
    for (enter(first->at); path.size() > 1 || path.back().next_side < 4;) {
        Visit& here = path.back();
        if (here.next_side == 4) {
            const Visit done = here;
            path.pop_back();
            Visit& parent = path.back();
            if (done.lowest > found[parent.square] && !done.has_arrival &&
                can_take_door(site, {done.square, parent.square})) {
                gateways.push_back({done.square, parent.square});
            }
            parent.lowest = std::min(parent.lowest, done.lowest);
            parent.has_arrival = parent.has_arrival || done.has_arrival;
            continue;
        }
        const auto side = static_cast<Direction>(here.next_side++);
        const Square next = step(here.square, side);
        if (!plan.adjoins(here.square, side) || (path.size() > 1 && next == path[path.size() - 2].square)) {
            continue;
        }
        if (found[next] == 0) {
            enter(next);
        } else {
            here.lowest = std::min(here.lowest, found[next]);
        }
    }
    return gateways;
}

Stroll::Stroll(const Site& site, Gateway gateway, int most_steps) : stops{{gateway.before, 1}} {
    Grid<std::uint8_t> seen(2 * most_steps + 1, 2 * most_steps + 1);
    const auto is_new = [&](Square square) {
        const Square local{square.x - gateway.doorway.x + most_steps, square.y - gateway.doorway.y + most_steps};
        return std::exchange(seen[local], 1) == 0;
    };
    is_new(gateway.doorway);
    is_new(gateway.before);
    for (int index = 0; index < std::ssize(stops) && stops[index].steps < most_steps; ++index) {
        const Stop stop = stops[index];
        for (const Direction side : all_directions) {
            if (site.leads(stop.square, side) && is_new(step(stop.square, side))) {
                stops.push_back({step(stop.square, side), stop.steps + 1, index});
            }
        }
    }
}

std::vector<Square> Stroll::walk_from(int stop) const {
    std::vector<Square> walk;
    for (; stop >= 0; stop = stops[stop].previous) {
        walk.push_back(stops[stop].square);
    }
    return walk;
}

} // namespace lintel::generate
