#include "prove/model/regions.hpp"

#include "rules/barriers.hpp"

#include <algorithm>
#include <cassert>

namespace lintel::prove {

Regions::Regions(const rules::Index& index, Place start, const Values& values) : index_(index) {
    const rules::Rules& rules = index.rules();
    for (const rules::AreaId area : rules.areas.ids()) {
        seeds_.add(rules::place_of(area));
    }
    Flags<rules::Ground> is_solid;
    for (const rules::Ground& ground : rules.grounds) {
        is_solid.add(ground.is_solid() ? 1 : 0);
    }
    for (const Grid<rules::Cell>& cells : rules.floors) {
        std::ranges::transform(cells.cells(), spots_.emplace_back(cells.width(), cells.height()).cells().begin(),
                               [&](const rules::Cell& cell) {
                                   return Spot{.is_passable =
                                                   cell.open && !(cell.ground && is_solid[cell.ground] != 0)};
                               });
    }
    if (rules.cell(start).open && !rules::footing_on(rules, start).holds(values)) {
        add_region(start, true);
    }
    for (int floor = 1; floor <= std::ssize(spots_); ++floor) {
        const Grid<Spot>& spots = spots_[floor - 1];
        for (int offset = 0; const Spot& spot : spots.cells()) {
            if (spot.is_passable && !spot.node) {
                add_region({floor, {offset % spots.width(), offset / spots.width()}}, false);
            }
            ++offset;
        }
    }
}

void Regions::add_region(Place seed, bool stands_apart) {
    const Grid<rules::Cell>& cells = index_.rules().floors[seed.floor - 1];
    Grid<Spot>& spots = spots_[seed.floor - 1];
    const NodeId node = spots[seed.square].node = seeds_.add(seed);
    queue_.assign(1, seed.square);
    for (std::size_t next = 0; next < queue_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        const Place from{seed.floor, queue_[next]};
        const std::uint8_t gated_edges = cells[from.square].gated_edges;
        for (const Direction toward : all_directions) {
            const Square to = step(from.square, toward);
            if (!spots.contains(to) || !spots[to].is_passable) {
                continue;
            }
            Spot& there = spots[to];
            if (!there.node && !stands_apart && rules::is_joined(index_, from, toward)) {
                there = {node, spots[from.square].depth + 1U, static_cast<std::uint32_t>(toward), true};
                queue_.push_back(to);
            } else if (there.node != node || (gated_edges & rules::side_bit(toward)) != 0) {
                borders_.push_back({from, toward});
            }
        }
    }
}

std::vector<Direction> Regions::way_within(Place from, Place to) const {
    assert(at(from) == at(to));
    if (from == to) { // as it is in an area
        return {};
    }
    std::vector<Direction> up;
    std::vector<Direction> down;
    up.reserve(spot(from).depth + spot(to).depth);
    down.reserve(spot(to).depth);
    while (from != to) {
        if (spot(from).depth >= spot(to).depth) {
            up.push_back(opposite(static_cast<Direction>(spot(from).came_by)));
            from = step(from, up.back());
        } else {
            down.push_back(static_cast<Direction>(spot(to).came_by));
            to = step(to, opposite(down.back()));
        }
    }
    up.insert(up.end(), down.rbegin(), down.rend());
    return up;
}

} // namespace lintel::prove
