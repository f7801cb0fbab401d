#include "prove/explain/warnings.hpp"

#include "base/words.hpp"
#include "prove/explain/obstacles.hpp"
#include "prove/fast/reachability.hpp"
#include "prove/fast/worst_cases.hpp"
#include "prove/model/slicing.hpp"
#include "rules/barriers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::prove {
namespace {

/// The nodes of a room, or none if one of them has been passed.
std::vector<NodeId> nodes_unless_passed(const Model& model, rules::RoomId id, const Flags<Node>& passed) {
    const rules::Room& room = model.rules.rooms[id];
    const Grid<rules::Cell>& cells = model.rules.floors[room.floor - 1];
    std::vector<NodeId> nodes;
    for (const Square square : squares_of(room.bounds)) {
        const NodeId node = cells[square].room == id ? model.regions.at({room.floor, square}) : NodeId{};
        if (node && passed[node] != 0) {
            return {};
        }
        if (node && (nodes.empty() || nodes.back() != node)) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

/// Each room, each area and each side of a lock that is not among those `passed`, as the nodes of which play has to
/// reach one.
std::vector<std::vector<NodeId>> places_warned_of(const Model& model, const Flags<Node>& passed) {
    const rules::Rules& rules = model.rules;
    std::vector<std::vector<NodeId>> places;
    const auto add = [&](Place place) {
        if (const NodeId node = model.regions.at(place); node && passed[node] == 0) {
            places.push_back({node});
        }
    };
    for (const rules::RoomId id : rules.rooms.ids()) {
        if (std::vector<NodeId> nodes = nodes_unless_passed(model, id, passed); !nodes.empty()) {
            places.push_back(std::move(nodes));
        }
    }
    for (const rules::AreaId id : rules.areas.ids()) {
        add(rules::place_of(id));
    }
    for (const rules::GateId id : rules.gates.ids()) {
        if (rules.gates[id].is_lock) {
            std::ranges::for_each(rules.approaches(id), add, &rules::Approach::at);
        }
    }
    return places;
}

/// The fast path is quick to reach what can be reached, but may be slow to show that the rest cannot.
Reached search_for_reached(const Model& model, const Analysis& analysis, std::span<const std::vector<NodeId>> places,
                           std::span<const VariableId> asked, Budget& budget) {
    if (suits_worst_cases(model.network)) {
        const Network sliced = slice(model.network, asked);
        std::optional<Reached> found;
        budget.try_within(budget.states_left() / 2,
                          [&](Budget& share) { found = reach_best_cases(sliced, Dominance(sliced), share); });
        if (found) {
            return std::move(*found);
        }
    }
    Reached reached;
    const auto by_closures = [&](Budget& share) { reached = Reachability(analysis, share).find(places, asked); };
    const auto by_diagrams = [&](Budget& share) { reached = reach_symbolically(slice(model.network, asked), share); };
    if (!budget.try_within(budget.states_left() / 16, by_closures) &&
        !budget.try_within(budget.states_left() / 2, by_diagrams)) {
        by_closures(budget);
    }
    return reached;
}

/// What the walkthrough passes needs no search.
Reached find_reached(const Model& model, const Analysis& analysis, const Play& win, Budget& budget) {
    const Network& network = model.network;
    Reached passed{Flags<Node>(network.nodes.size()), Flags<Variable>(network.variable_count())};
    Values values = network.start.values;
    Journal journal;
    for (const MoveId move : win) {
        passed.nodes[perform(network, network.moves[move], values, journal)] = 1;
        for (const auto& [variable, was] : journal) {
            passed.variables[variable] |= values[variable] > 0 ? 1 : 0;
        }
        journal.clear();
    }
    const std::vector<std::vector<NodeId>> places = places_warned_of(model, passed.nodes);
    std::vector<VariableId> asked = variables_warned_of(model.rules);
    std::erase_if(asked, [&](VariableId variable) { return passed.variables[variable] != 0; });
    Reached reached = search_for_reached(model, analysis, places, asked, budget);
    std::transform(passed.nodes.begin(), passed.nodes.end(), reached.nodes.begin(), reached.nodes.begin(),
                   std::bit_or{});
    std::transform(passed.variables.begin(), passed.variables.end(), reached.variables.begin(),
                   reached.variables.begin(), std::bit_or{});
    return reached;
}

/// The party may never come to rest where a trigger carries it off, so such a place is not judged.
bool is_reached(const Model& model, const Reached& reached, Place place) {
    const NodeId node = model.regions.at(place);
    const auto carries_off = [&](TriggerId id) { return !model.rules.triggers[id].leads_to.empty(); };
    return node && (reached.nodes[node] != 0 || std::ranges::any_of(model.index.triggers_at(place), carries_off));
}

void warn_of_parts(const rules::Rules& rules, const Reached& reached, Diagnostics& out) {
    const auto can_pass = [&](Test test) { return !test.is_lower_bound() || reached.variables[test.variable] != 0; };
    for (const rules::Gate& gate : rules.gates) {
        std::vector<std::string> missing;
        for (const Condition& conjunct : gate.parts.conjuncts()) {
            if (!conjunct.holds_if(can_pass)) {
                missing.push_back(describe_missing(rules, conjunct));
            }
        }
        if (!missing.empty()) {
            out.push_back({.code = "door.part_unreachable",
                           .severity = Severity::warning,
                           .message = fmt::format("This door needs {}, which the party can never get to.",
                                                  listed(missing, "and")),
                           .advice = "Move what it needs to where the party can go first.",
                           .place = gate.at});
        }
    }
}

bool is_room_reached(const Model& model, const Reached& reached, rules::RoomId id) {
    const rules::Room& room = model.rules.rooms[id];
    for (const Square square : squares_of(room.bounds)) {
        if (model.rules.cell({room.floor, square}).room == id && is_reached(model, reached, {room.floor, square})) {
            return true;
        }
    }
    return false;
}

void warn_of_rooms(const Model& model, const Reached& reached, Diagnostics& out) {
    const rules::Rules& rules = model.rules;
    for (const rules::RoomId id : rules.rooms.ids()) {
        if (const rules::Room& room = rules.rooms[id]; !is_room_reached(model, reached, id)) {
            const std::string name = room.name.empty() ? "" : fmt::format(" ({})", room.name);
            out.push_back(
                {.code = "room.unreachable",
                 .severity = Severity::warning,
                 .message = fmt::format("No play reaches room {}{} of floor {}.", room.number, name, room.floor),
                 .advice = "Give it a way in that does not cross a goal, or fill it in.",
                 .place = Place{room.floor, room.first}});
        }
    }
    for (const rules::AreaId id : rules.areas.ids()) {
        if (!is_reached(model, reached, rules::place_of(id)) &&
            std::ranges::count(rules.lifts, id, &rules::Lift::car) == 0) {
            out.push_back({.code = "room.unreachable",
                           .severity = Severity::warning,
                           .message = fmt::format("No play reaches {}.", rules.areas[id].label),
                           .advice = "Give it a way in, or remove it.",
                           .source = rules.areas[id].source});
        }
    }
}

/// For each gate, the moves that open it or go through it. A timed walk may, if it reads what the gate reads.
Pool<rules::Gate, std::vector<MoveId>> find_moves_through(const Model& model, const Network& network) {
    const rules::Rules& rules = model.rules;
    Pool<rules::Gate, std::vector<MoveId>> through(rules.gates.size());
    Pool<Variable, std::vector<MoveId>> timed_readers(rules.variables.size());
    for (const MoveId id : network.moves.ids()) {
        const rules::Move& move = model.sources[network.moves[id].origin];
        const bool is_step = move.kind == rules::Move::Kind::walk && !move.timer;
        for (const rules::GateId gate : {move.gate, is_step ? rules.gate_on_edge(move.from, move.toward) : move.timer,
                                         is_step ? rules.cell(move.to).gate : rules::GateId{}}) {
            if (gate && (through[gate].empty() || through[gate].back() != id)) {
                through[gate].push_back(id);
            }
        }
        if (move.timer) {
            move.needs.for_each_test([&](Test test) { timed_readers[test.variable].push_back(id); });
        }
    }
    for (const rules::GateId gate : rules.gates.ids()) {
        rules::passing(rules, gate, Direction::north).for_each_test([&](Test test) {
            through[gate].insert(through[gate].end(), timed_readers[test.variable].begin(),
                                 timed_readers[test.variable].end());
        });
    }
    return through;
}

/// Of a double door: the way through the other leaf is no way round it.
bool is_one_leaf(const rules::Rules& rules, const rules::Gate& gate) {
    return !gate.side && !gate.unlocked && std::ranges::any_of(all_directions, [&](Direction side) {
        const rules::GateId next = rules.cell(step(gate.at, side)).gate;
        return next && rules.gates[next].parts == gate.parts;
    });
}

void note_bypasses(const Model& model, const Analysis& analysis, const Reached& reached, Budget& budget,
                   Diagnostics& out) {
    const rules::Rules& rules = model.rules;
    if (std::ranges::none_of(rules.gates, &rules::Gate::is_lock)) {
        return;
    }
    // Most locks are landmarks of their far sides, and need no search.
    const Network& network = analysis.network;
    const auto moves_through = find_moves_through(model, network);
    Pool<Move, int> marks(network.moves.size(), -1);
    for (const rules::GateId id : rules.gates.ids()) {
        for (const MoveId move : rules.gates[id].is_lock ? std::span(moves_through[id]) : std::span<const MoveId>()) {
            marks[move] = id.index;
        }
    }
    const Landmarks locks(network, analysis.traits, marks, rules.gates.size());
    Pool<Node, std::vector<NodeId>> copies(model.network.nodes.size());
    for (const NodeId node : network.nodes.ids()) {
        copies[network.nodes[node].origin].push_back(node);
    }
    Reachability reachability(analysis, budget);
    for (const rules::GateId id : rules.gates.ids()) {
        std::vector<NodeId> sides;
        for (const rules::Approach side :
             rules.gates[id].is_lock ? rules.approaches(id) : std::vector<rules::Approach>{}) {
            sides.push_back(model.regions.at(side.at));
        }
        const auto may_be_reached = [&](NodeId side) {
            return side && reached.nodes[side] != 0 && !std::ranges::all_of(copies[side], [&](NodeId copy) {
                       return locks.is_passed_before(id.index, copy);
                   });
        };
        if (sides.size() > 1 && !is_one_leaf(rules, rules.gates[id]) && std::ranges::all_of(sides, may_be_reached) &&
            reachability.reaches_all(sides, moves_through[id])) {
            out.push_back({.code = "lock.bypassed",
                           .severity = Severity::note,
                           .message = "Both sides of this door can be reached while it stays shut.",
                           .advice = "If it is meant to bar the way, close the way round it.",
                           .place = rules.gates[id].at});
        }
    }
}

} // namespace

std::vector<VariableId> variables_warned_of(const rules::Rules& rules) {
    std::vector<VariableId> parts;
    for (const rules::Gate& gate : rules.gates) {
        gate.parts.for_each_test([&](Test test) { parts.push_back(test.variable); });
    }
    return parts;
}

Diagnostics find_warnings(const Model& model, const Analysis& analysis, const Play& win, const Options& options) {
    Diagnostics found;
    Budget budget(options.budget / 4 + 1000);
    Diagnostic unchecked{.code = "proof.warnings_unchecked",
                         .severity = Severity::warning,
                         .message =
                             "The budget ran out before it was known whether every room and part can be reached.",
                         .advice = "Raise the budget."};
    try {
        const Reached reached = find_reached(model, analysis, win, budget);
        warn_of_parts(model.rules, reached, found);
        warn_of_rooms(model, reached, found);
        unchecked.severity = Severity::note;
        unchecked.message = "The budget ran out before every lock was tried for a way round it.";
        if (options.detail != Detail::verdict) {
            note_bypasses(model, analysis, reached, budget, found);
        }
    } catch (const OutOfBudget&) {
        found.push_back(std::move(unchecked));
    }
    return found;
}

} // namespace lintel::prove
