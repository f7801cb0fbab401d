#include "prove/regions.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// A door that anyone opens from either side is no obstacle, and no step of a walkthrough.
bool is_plain(const rules::Gate& gate) {
    return !gate.secret && !gate.countdown && !gate.is_lock &&
           std::ranges::any_of(gate.latches, [](const rules::Latch& latch) {
               return !latch.from && latch.needs.is_always() && latch.changes.empty() && latch.text.empty();
           });
}

} // namespace

Regions::Regions(const rules::Rules& rules, const std::vector<Place>& apart) : rules_(rules) {
    for (const rules::Gate& gate : rules.gates) {
        is_plain_.add(is_plain(gate) ? 1 : 0);
    }
    for (const rules::Ground& ground : rules.grounds) {
        is_solid_.add(ground.safe().is_never() ? 1 : 0);
    }
    for (const rules::TriggerId trigger : rules.triggers.ids()) {
        for (const Place place : rules.triggers[trigger].on_entering) {
            if (auto& zones = zones_[place]; zones.empty() || zones.back() != trigger) {
                zones.push_back(trigger);
            }
        }
    }
    for (const Grid<rules::Cell>& cells : rules.floors) {
        nodes_.emplace_back(cells.width(), cells.height());
    }
    for (const Place place : apart) {
        if (rules.cell(place).open && !at(place)) {
            nodes_[place.floor - 1][place.square] = seeds_.add(place);
        }
    }
    apart_count_ = seeds_.size();
    for (const NodeId node : seeds_.ids()) {
        fill(seeds_[node]);
    }
    for (int floor = 1; floor <= std::ssize(nodes_); ++floor) {
        const Grid<rules::Cell>& cells = rules.floors[floor - 1];
        Grid<NodeId>& nodes = nodes_[floor - 1];
        for (const Square square : cells.squares()) {
            if (cells[square].open && !nodes[square]) {
                nodes[square] = seeds_.add({floor, square});
                fill({floor, square});
            }
        }
    }
}

NodeId Regions::at(Place place) const {
    const bool exists = place.floor >= 1 && place.floor <= std::ssize(nodes_);
    return exists ? nodes_[place.floor - 1].get(place.square) : NodeId{};
}

const std::vector<rules::TriggerId>& Regions::zones_at(Place place) const {
    static const std::vector<rules::TriggerId> none;
    const auto found = zones_.find(place);
    return found != zones_.end() ? found->second : none;
}

std::vector<rules::TriggerId> Regions::woken(std::optional<Place> from, Place to) const {
    std::vector<rules::TriggerId> triggers = zones_at(to);
    if (from) {
        std::erase_if(triggers,
                      [&](rules::TriggerId each) { return std::ranges::binary_search(zones_at(*from), each); });
    }
    return triggers;
}

bool Regions::is_parted(Place from, Direction toward) const {
    const auto is_obstacle = [&](rules::GateId gate) { return gate && is_plain_[gate] == 0; };
    const Place to = step(from, toward);
    const rules::Cell here = rules_.cell(from);
    const rules::Cell there = rules_.cell(to);
    return here.ground != there.ground || is_obstacle(here.gate) || is_obstacle(there.gate) ||
           is_obstacle(rules_.gate_on_edge(from, toward)) || rules_.is_cliff(from, toward) ||
           zones_at(from) != zones_at(to);
}

void Regions::fill(Place seed) {
    const Grid<rules::Cell>& cells = rules_.floors[seed.floor - 1];
    Grid<NodeId>& nodes = nodes_[seed.floor - 1];
    const NodeId node = nodes[seed.square];
    const bool is_apart = node.index < apart_count_;
    const auto is_solid = [&](const rules::Cell& cell) { return cell.ground && is_solid_[cell.ground] != 0; };
    if (!is_apart && is_solid(cells[seed.square])) {
        return;
    }

    pending_.assign(1, seed.square);
    while (!pending_.empty()) {
        const Place from{seed.floor, pending_.back()};
        pending_.pop_back();
        const rules::Cell& here = cells[from.square];
        for (const Direction toward : all_directions) {
            const Square to = step(from.square, toward);
            if (!cells.contains(to) || !cells[to].open || nodes[to] == node ||
                (here.walls & rules::side_bit(toward)) != 0 || is_solid(cells[to])) {
                continue;
            }
            const rules::Cell& there = cells[to];
            const bool is_alike = here.ground == there.ground && here.height == there.height && !here.gate &&
                                  !there.gate && here.gated_edges == 0 && zones_.empty();
            if (is_apart || nodes[to] || (!is_alike && is_parted(from, toward))) {
                borders_.push_back({from, toward});
            } else {
                nodes[to] = node;
                pending_.push_back(to);
            }
        }
    }
}

} // namespace lintel::prove
