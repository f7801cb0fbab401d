#include "generate/stock/gateways.hpp"

#include <algorithm>
#include <utility>

namespace lintel::generate {
namespace {

/// The gateway at a passage square that leads on into a room, if a door can hang there.
std::optional<Gateway> gateway_at(const Site& site, Square doorway, Square inside) {
    const Square before{2 * doorway.x - inside.x, 2 * doorway.y - inside.y};
    const bool is_empty = site.plan().is_doorway(doorway) ? !site.is_drawn() : !site.has(doorway, Site::taken);
    const bool suits = is_empty && site.region(doorway) != 0 && site.region(before) == site.region(doorway) &&
                       !site.has(doorway, Site::off_limits | Site::delicate | Site::on_race) &&
                       !site.plan().is_doorway(before) && site.plan().frame_of(doorway);
    return suits ? std::optional(Gateway{doorway, before}) : std::nullopt;
}

/// Tarjan's search for bridges, as if all doors stood open. Each room is one node, and so is each passage square.
class BridgeSearch {
public:
    explicit BridgeSearch(const Site& site)
        : site_(site), plan_(site.plan()), found_(plan_.spots().width(), plan_.spots().height()) {}

    std::vector<Gateway> run(Square from) {
        for (enter(from, from); !path_.empty();) {
            Visit& here = path_.back();
            const std::optional<Square> next = next_neighbour(here);
            if (!next) {
                leave();
            } else if (const int found = found_[node_of(*next)]; found == 0) {
                enter(*next, here.square);
            } else if (node_of(*next) != node_of(here.from) || std::exchange(here.has_seen_way_in, true)) {
                here.lowest = std::min(here.lowest, found);
            }
        }
        return std::move(gateways_);
    }

private:
    struct Visit {
        Square square;
        Square from;
        int lowest = 0; ///< the earliest node that this one's part of the search touches
        bool has_arrival = false;
        bool has_seen_way_in = false;
        std::size_t neighbours_seen = 0;
    };

    Square node_of(Square square) const {
        const compile::FloorPlan::Room* room = plan_.room_at(square);
        return room != nullptr ? room->first : square;
    }

    std::optional<Square> next_neighbour(Visit& visit) const {
        if (const Site::Chamber* chamber = site_.chamber_at(visit.square)) {
            const std::size_t index = visit.neighbours_seen++;
            return index < chamber->entrances.size() ? std::optional(chamber->entrances[index]) : std::nullopt;
        }
        while (visit.neighbours_seen < all_directions.size()) {
            if (const Direction side = all_directions.at(visit.neighbours_seen++); plan_.adjoins(visit.square, side)) {
                return step(visit.square, side);
            }
        }
        return std::nullopt;
    }

    void enter(Square square, Square from) {
        const Site::Chamber* chamber = site_.chamber_at(square);
        found_[node_of(square)] = ++count_;
        path_.push_back(
            {square, from, count_, chamber != nullptr ? chamber->has_arrival : site_.has(square, Site::arrival)});
    }

    void leave() {
        const Visit done = path_.back();
        path_.pop_back();
        if (path_.empty()) {
            return;
        }
        Visit& parent = path_.back();
        const bool is_bridge = done.lowest > found_[node_of(parent.square)];
        if (is_bridge && !done.has_arrival && site_.chamber_at(done.square) != nullptr) {
            if (const std::optional<Gateway> gateway = gateway_at(site_, parent.square, done.square)) {
                gateways_.push_back(*gateway);
            }
        }
        parent.lowest = std::min(parent.lowest, done.lowest);
        parent.has_arrival = parent.has_arrival || done.has_arrival;
    }

    const Site& site_;
    const compile::FloorPlan& plan_;
    Grid<int> found_; ///< the order in which the search came to each node, from 1
    int count_ = 0;
    std::vector<Visit> path_;
    std::vector<Gateway> gateways_;
};

} // namespace

std::vector<Gateway> find_gateways(const Site& site) {
    const auto& things = site.floor().things;
    const auto first =
        std::ranges::find_if(things, [&](const auto& thing) { return site.has(thing.at, Site::arrival); });
    return first != things.end() ? BridgeSearch(site).run(first->at) : std::vector<Gateway>{};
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
