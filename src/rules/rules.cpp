#include "rules/rules.hpp"

#include <algorithm>

namespace lintel::rules {
namespace {

void mark_edge(Rules& rules, Place at, Direction side, std::uint8_t Cell::* edges) {
    Grid<Cell>& cells = rules.floors[at.floor - 1];
    for (const auto& [square, edge] : {std::pair{at.square, side}, std::pair{step(at.square, side), opposite(side)}}) {
        if (cells.contains(square)) {
            cells[square].*edges |= side_bit(edge);
        }
    }
}

} // namespace

Condition Ground::safe() const {
    Condition all;
    for (const Hazard& hazard : hazards) {
        all &= hazard.safe;
    }
    return all;
}

bool Ground::is_solid() const {
    return std::ranges::any_of(hazards, &Hazard::is_solid);
}

bool Gate::is_unlocked_by(const Latch& latch) const {
    return unlocked && std::ranges::find(latch.changes, Change::set(unlocked)) != latch.changes.end();
}

bool Rules::adjoins(Place from, Direction direction) const {
    const Cell here = cell(from);
    return here.open && (here.walls & side_bit(direction)) == 0 && cell(step(from, direction)).open;
}

bool Rules::is_cliff(Place from, Direction direction) const {
    return lintel::is_cliff(cell(step(from, direction)).height - cell(from).height);
}

GateId Rules::gate_on_edge(Place from, Direction direction) const {
    return (cell(from).gated_edges & side_bit(direction)) != 0 ? edge_gates.at({from, direction}) : GateId{};
}

std::span<const Hazard> Rules::hazards_at(Place place) const {
    const GroundId ground = cell(place).ground;
    return ground ? std::span(grounds[ground].hazards) : std::span<const Hazard>();
}

Changes Rules::crossing(Place from, Place to) const {
    Changes changes;
    const auto add = [&](const Changes& more) { changes.insert(changes.end(), more.begin(), more.end()); };
    const RoomId room_entered = cell(to).room;
    if (from == nowhere) { // the party may have died anywhere
        for (const auto& [place, sensor] : sensors) {
            add(sensor.on_leaving);
        }
        for (const RoomId room : rooms.ids()) {
            add(room != room_entered ? rooms[room].on_leaving : Changes{});
        }
    } else if (const RoomId room = cell(from).room; room && room != room_entered) {
        add(rooms[room].on_leaving);
    }
    if (const auto left = sensors.find(from); left != sensors.end() && from != to) {
        add(left->second.on_leaving);
    }
    if (const auto entered = sensors.find(to); entered != sensors.end() && from != to) {
        add(entered->second.on_entering);
    }
    return changes;
}

std::vector<Approach> Rules::approaches(GateId gate_id) const {
    const Gate& gate = gates[gate_id];
    std::vector<Approach> found;
    for (const Direction side : all_directions) {
        if (gate.side.value_or(side) == side && adjoins(gate.at, side)) {
            found.push_back({step(gate.at, side), opposite(side)});
            if (gate.side) {
                found.push_back({gate.at, side});
            }
        }
    }
    return found;
}

GateId Rules::add_gate(Gate gate) {
    const Place at = gate.at;
    const std::optional<Direction> side = gate.side;
    const GateId added = gates.add(std::move(gate));
    if (side) {
        mark_edge(*this, at, *side, &Cell::gated_edges);
        edge_gates[{at, *side}] = added;
        edge_gates[{step(at, *side), opposite(*side)}] = added;
    } else {
        floors[at.floor - 1][at.square].gate = added;
    }
    return added;
}

void Rules::add_wall(Place at, Direction side) {
    mark_edge(*this, at, side, &Cell::walls);
}

} // namespace lintel::rules
