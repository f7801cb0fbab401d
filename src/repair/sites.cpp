#include "repair/sites.hpp"

#include "repair/relaxation.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>

namespace lintel::repair {

Sites::Sites(const Diagnosis& diagnosis)
    : diagnosis_(diagnosis), is_puzzle_(diagnosis.rules.rooms.size()), depths_(diagnosis.model.network.nodes.size()) {
    for (const compile::Placed& placed : diagnosis.overview.things()) {
        if (const rules::RoomId room = diagnosis.rules.cell(placed.at).room; room && placed.is(Trait::puzzle)) {
            is_puzzle_[room] = 1;
        }
        if (placed.is(Trait::drop)) {
            std::ranges::copy(compile::places_in(placed.thing->fields["to"]),
                              std::inserter(landings_, landings_.end()));
        }
    }
    const Relaxation anyhow(diagnosis.model, {});
    const Relaxation openly(diagnosis.model, {.shuns_secrets = true});
    for (const prove::NodeId node : diagnosis.model.network.nodes.ids()) {
        depths_[node] = openly.stage_of(node) >= 0 ? anyhow.stage_of(node) : -1;
    }
    for (int area = 0; area < std::ssize(diagnosis.overview.areas()); ++area) {
        const Place at = rules::place_of({area});
        sites_.push_back({.at = at, .node = {area}, .is_by_goal = diagnosis.model.index.has_goal(at)});
    }
    for (int floor = 1; floor <= diagnosis.dungeon.floor_count(); ++floor) {
        add_floor(floor);
    }
}

void Sites::add_floor(int floor) {
    const rules::Rules& rules = diagnosis_.rules;
    const std::size_t first = sites_.size();
    Pool<rules::Room, int> exits(rules.rooms.size());
    for (const Square square : rules.floors[floor - 1].squares()) {
        const Place at{floor, square};
        const rules::Cell cell = rules.cell(at);
        if (!cell.open) {
            continue;
        }
        bool is_by_door = cell.gated_edges != 0;
        for (const Direction toward : all_directions) {
            const rules::Cell next = rules.cell(step(at, toward));
            is_by_door = is_by_door || next.gate;
            if (cell.room && next.room != cell.room && rules.adjoins(at, toward)) {
                ++exits[cell.room];
            }
        }
        if (const prove::NodeId node = diagnosis_.model.regions.at(at); node && is_bare(at)) {
            sites_.push_back(
                {at, node,
                 (cell.room ? 0 : 2) + (is_by_door ? 1 : 0) + (cell.crate || landings_.contains(at) ? 4 : 0)});
        }
    }
    for (Site& site : std::span(sites_).subspan(first)) {
        const rules::RoomId room = rules.cell(site.at).room;
        site.is_in_dead_end = room && exits[room] == 1;
        site.is_by_goal = room && std::ranges::any_of(rules.goals, [&](const rules::Goal& goal) {
                              return rules.cell(goal.at).room == room;
                          });
    }
}

bool Sites::is_bare(Place place) const {
    const rules::Cell cell = diagnosis_.rules.cell(place);
    return cell.open && !(cell.room && is_puzzle_[cell.room] != 0) && diagnosis_.overview.thing_at(place) == nullptr &&
           diagnosis_.overview.terrain_at(place) == nullptr;
}

Grid<int> Sites::distances_from(Place anchor) const {
    if (!diagnosis_.rules.cell(anchor).open) {
        return {};
    }
    const compile::FloorPlan& plan = diagnosis_.overview.plan(anchor.floor);
    Grid<int> distances(plan.spots().width(), plan.spots().height(), -1);
    distances[anchor.square] = 0;
    std::vector<Square> queue{anchor.square};
    for (std::size_t next = 0; next < queue.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        const Square from = queue[next];
        for (const Direction toward : all_directions) {
            if (const Square to = step(from, toward); plan.adjoins(from, toward) && distances[to] < 0) {
                distances[to] = distances[from] + 1;
                queue.push_back(to);
            }
        }
    }
    return distances;
}

/// `rank(site, distance)` orders the sites that are as many floors from the anchor.
template <typename Rank>
std::vector<Place> Sites::best(Place anchor, const Nodes& within, int most, const Rank& rank) const {
    using Key = std::tuple<int, decltype(rank(Site{}, 0)), Place>;
    const Grid<int> distances = distances_from(anchor);
    std::map<prove::NodeId, Key> of_regions;
    for (const Site& site : sites_) {
        if (within[site.node] == 0) {
            continue;
        }
        const int walked = site.at.floor == anchor.floor ? distances.get(site.at.square, -1) : -1;
        const int distance = walked >= 0 ? walked : steps_between(site.at.square, anchor.square);
        const Key key{std::abs(site.at.floor - anchor.floor), rank(site, distance), site.at};
        Key& known = of_regions.try_emplace(site.node, key).first->second;
        known = std::min(known, key);
    }
    std::vector<Key> keys;
    keys.reserve(of_regions.size());
    for (const auto& [node, key] : of_regions) {
        keys.push_back(key);
    }
    std::ranges::sort(keys);
    std::vector<Place> places;
    for (const Key& key : std::span(keys).first(std::min<std::size_t>(keys.size(), most))) {
        places.push_back(std::get<Place>(key));
    }
    return places;
}

std::vector<Place> Sites::near(Place anchor, const Nodes& within, int most) const {
    return best(anchor, within, most, [](const Site& site, int distance) {
        return std::pair(site.at.floor == 0 && site.is_by_goal, distance + 2 * site.awkwardness);
    });
}

std::vector<Place> Sites::away_from(Place anchor, const Nodes& within, int most) const {
    return best(anchor, within, most, [&](const Site& site, int distance) {
        return std::tuple(site.is_by_goal, -depths_[site.node], !site.is_in_dead_end, site.awkwardness, -distance);
    });
}

} // namespace lintel::repair
