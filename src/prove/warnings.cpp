#include "prove/warnings.hpp"

#include "base/words.hpp"
#include "prove/obstacles.hpp"
#include "prove/tour.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lintel::prove {
namespace {

Tour what_to_ask(const DungeonNetwork& dungeon) {
    Tour asked{Flags<Node>(dungeon.network.nodes.size(), 1), Flags<Variable>(dungeon.network.variable_count())};
    for (const rules::Gate& gate : dungeon.rules.gates) {
        for_each_test(gate.parts, [&](Test test) { asked.variables[test.variable] = 1; });
    }
    return asked;
}

bool is_toured(const DungeonNetwork& dungeon, const Tour& tour, rules::RoomId id) {
    const rules::Room& room = dungeon.rules.rooms[id];
    for (const Square square : squares_of(room.bounds)) {
        const Place place{room.floor, square};
        if (dungeon.rules.cell(place).room == id && tour.nodes[dungeon.regions.at(place)] != 0) {
            return true;
        }
    }
    return false;
}

void warn_of_the_unreached(const DungeonNetwork& dungeon, const Tour& tour, Diagnostics& out) {
    const rules::Rules& rules = dungeon.rules;
    for (const rules::Gate& gate : rules.gates) {
        std::vector<std::string> missing;
        for (const Condition& clause : gate.parts.conjuncts()) {
            if (!clause.holds_if(
                    [&](Test test) { return !test.is_lower_bound() || tour.variables[test.variable] != 0; })) {
                missing.push_back(describe_missing(rules, clause));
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
    for (const rules::RoomId id : rules.rooms.ids()) {
        if (const rules::Room& room = rules.rooms[id]; !is_toured(dungeon, tour, id)) {
            const std::string name = room.name.empty() ? "" : fmt::format(" ({})", room.name);
            out.push_back(
                {.code = "room.unreachable",
                 .severity = Severity::warning,
                 .message = fmt::format("No play reaches room {}{} of floor {}.", room.number, name, room.floor),
                 .advice = "Give it a way in that does not cross a goal, or fill it in.",
                 .place = Place{room.floor, room.first}});
        }
    }
}

void note_bypasses(const DungeonNetwork& dungeon, Tourist& tourist, const Tour& tour, Diagnostics& out) {
    const Network& network = dungeon.network;
    Pool<rules::Gate, std::vector<MoveId>> moves_through(dungeon.rules.gates.size());
    for (const MoveId id : network.moves.ids()) {
        const Move& move = network.moves[id];
        if (move.source.gate) {
            moves_through[move.source.gate].push_back(id);
        }
        for (const rules::GateId gate :
             move.race ? network.races[move.race].gates_passed() : std::vector<rules::GateId>{}) {
            moves_through[gate].push_back(id);
        }
    }
    for (const rules::GateId id : dungeon.rules.gates.ids()) {
        const rules::Gate& gate = dungeon.rules.gates[id];
        std::vector<NodeId> sides;
        for (const auto& [side, toward] : gate.is_lock ? approaches(dungeon.rules, gate) : Approaches{}) {
            sides.push_back(dungeon.regions.at(side));
        }
        const bool may_be =
            sides.size() > 1 && std::ranges::all_of(sides, [&](NodeId side) { return tour.nodes[side] != 0; });
        if (may_be && tourist.reaches_all(sides, moves_through[id])) {
            out.push_back({.code = "lock.bypassed",
                           .severity = Severity::note,
                           .message = "Both sides of this door can be reached while it stays shut.",
                           .advice = "If it is meant to bar the way, close the way round it.",
                           .place = gate.at});
        }
    }
}

} // namespace

Diagnostics find_warnings(const DungeonNetwork& dungeon, const Analysis& analysis, const Options& options) {
    Diagnostics found;
    Budget budget(budget_for_warnings(options));
    Tourist tourist(analysis, budget);
    bool has_toured = false;
    try {
        const Tour tour = tourist.tour(what_to_ask(dungeon));
        has_toured = true;
        warn_of_the_unreached(dungeon, tour, found);
        if (options.detail != Detail::verdict) {
            note_bypasses(dungeon, tourist, tour, found);
        }
    } catch (const OutOfBudget&) {
        found.push_back(report_unchecked_warnings());
        if (has_toured) {
            found.back().severity = Severity::note;
            found.back().message = "The budget ran out before every lock was tried for a way round it.";
        }
    }
    return found;
}

} // namespace lintel::prove
