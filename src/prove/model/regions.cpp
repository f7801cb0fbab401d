#include "prove/model/regions.hpp"

#include "rules/barriers.hpp"

#include <cassert>

namespace lintel::prove {

Regions::Regions(const rules::Index& index, Place start, const Values& values) : index_(index) {
    const rules::Rules& rules = index.rules();
    for (const rules::AreaId area : rules.areas.ids()) {
        seeds_.add(rules::place_of(area));
    }
    for (const rules::Ground& ground : rules.grounds) {
        is_solid_.add(ground.is_solid() ? 1 : 0);
    }
    for (const Grid<rules::Cell>& cells : rules.floors) {
        spots_.emplace_back(cells.width(), cells.height());
    }
    if (rules.cell(start).open && !rules::footing_on(rules, start).holds(values)) {
        add_region(start, true);
    }
    for (int floor = 1; floor <= std::ssize(spots_); ++floor) {
        const Grid<rules::Cell>& cells = rules.floors[floor - 1];
        for (const Square square : cells.squares()) {
            if (cells[square].open && !spots_[floor - 1][square].node && !is_solid(cells[square])) {
                add_region({floor, square}, false);
            }
        }
    }
}

NodeId Regions::at(Place place) const {
    const bool is_square = place.floor >= 1 && place.floor <= std::ssize(spots_);
    return is_square ? spots_[place.floor - 1].get(place.square).node : node_of(place);
}

void Regions::add_region(Place seed, bool stands_apart) {
    const Grid<rules::Cell>& cells = index_.rules().floors[seed.floor - 1];
    Grid<Spot>& spots = spots_[seed.floor - 1];
    const NodeId node = spots[seed.square].node = seeds_.add(seed);
    queue_.assign(1, seed.square);
    for (std::size_t next = 0; next < queue_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        const Place from{seed.floor, queue_[next]};
        for (const Direction toward : all_directions) {
            const Square to = step(from.square, toward);
            if (!cells.contains(to) || !cells[to].open || is_solid(cells[to])) {
                continue;
            }
            if (!spots[to].node && !stands_apart && rules::is_joined(index_, from, toward)) {
                spots[to].node = node;
                spots[to].depth = spots[from.square].depth + 1;
                spots[to].came_by = static_cast<std::uint32_t>(toward);
                queue_.push_back(to);
            } else if (spots[to].node != node || (cells[from.square].gated_edges & rules::side_bit(toward)) != 0) {
                borders_.push_back({from, toward});
            }
        }
    }
}

std::vector<Direction> Regions::way_within(Place from, Place to) const {
    assert(at(from) == at(to));
    std::vector<Direction> up;
    std::vector<Direction> down;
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
