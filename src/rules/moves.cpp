#include "rules/moves.hpp"

#include "rules/barriers.hpp"
#include "rules/lines.hpp"
#include "rules/timed_walk.hpp"

#include <algorithm>
#include <array>

namespace lintel::rules {
namespace {

/// When a player who runs, or who has a wedge, might find a timed door open.
Condition may_stand_open(const Countdown& countdown) {
    return Condition::any_set(std::array{countdown.pulled, countdown.wedged});
}

void keep_if_possible(Move move, std::vector<Move>& moves) {
    if (!move.needs.is_never()) {
        moves.push_back(std::move(move));
    }
}

/// Adds each way in which a move can get past a gate: as it is, and by beating the gate's timer.
void add_free_ways(const Rules& rules, Move move, GateId id, std::vector<Move>& moves) {
    Condition needs = passing(rules, id, opposite(move.toward));
    if (const std::optional<Countdown>& countdown = rules.gates[id].countdown; countdown && !needs.is_always()) {
        Move dash = move;
        dash.needs &= may_stand_open(*countdown);
        dash.is_careful = false;
        keep_if_possible(std::move(dash), moves);
    }
    move.needs &= std::move(needs);
    keep_if_possible(std::move(move), moves);
}

/// The same for a step, which may also pay a toll.
void add_ways_through(const Rules& rules, Move move, GateId id, std::vector<Move>& moves) {
    const Gate& gate = rules.gates[id];
    move.gate = move.latch < 0 ? id : move.gate;
    add_free_ways(rules, move, id, moves);
    for (int index = 0; index < std::ssize(gate.latches); ++index) {
        const Latch& latch = gate.latches[index];
        if (!latch.changes.empty() && !gate.is_unlocked_by(latch) && latch.works_from(opposite(move.toward))) {
            Move toll = move;
            toll.needs &= latch.needs;
            toll.changes.insert(toll.changes.end(), latch.changes.begin(), latch.changes.end());
            toll.gate = id;
            toll.latch = index;
            keep_if_possible(std::move(toll), moves);
        }
    }
}

/// What the party can do to a gate from the square beside it, without going through.
std::vector<Move> workings(const Rules& rules, GateId id, Place at, Direction toward) {
    const Gate& gate = rules.gates[id];
    std::vector<Move> moves;
    for (int index = 0; index < std::ssize(gate.latches); ++index) {
        const Latch& latch = gate.latches[index];
        const bool unlocks = gate.is_unlocked_by(latch);
        if (latch.works_from(opposite(toward)) && (unlocks || gate.countdown)) {
            moves.push_back({.kind = unlocks ? Move::Kind::unlock : Move::Kind::wedge,
                             .toward = toward,
                             .from = at,
                             .to = at,
                             .needs = latch.needs,
                             .changes = latch.changes,
                             .once = unlocks ? gate.unlocked : gate.countdown->wedged,
                             .gate = id,
                             .latch = index});
        }
    }
    return moves;
}

/// A door can be unlocked even where the party could not go through it. One on the edge before it has to be open.
void add_workings(const Rules& rules, GateId id, std::vector<Move>& moves) {
    const Gate& gate = rules.gates[id];
    if (!gate.unlocked && !gate.countdown) {
        return;
    }
    for (const Approach approach : rules.approaches(id)) {
        const GateId between = gate.side ? GateId{} : rules.gate_on_edge(approach.at, approach.toward);
        for (Move& move : workings(rules, id, approach.at, approach.toward)) {
            if (between) {
                add_free_ways(rules, std::move(move), between, moves);
            } else {
                keep_if_possible(std::move(move), moves);
            }
        }
    }
}

/// The walk from the lever, and then either the step through the door, or the unlocking of a doorway just behind it.
void add_timed_moves(const Index& index, GateId id, OtherMoves& found) {
    const Rules& rules = index.rules();
    const Gate& gate = rules.gates[id];
    const Approach near = near_side_of(gate);
    const Place beyond = step(near.at, near.toward);
    const auto add = [&](Move move, TimedWalkNeeds walk) {
        move.from = gate.countdown->lever;
        move.needs = Condition::is_set(gate.countdown->pulled) & std::move(walk.needs) & std::move(move.needs);
        move.timer = id;
        found.is_partial = found.is_partial || walk.is_partial;
        keep_if_possible(std::move(move), found.moves);
    };
    add({.arrival = Move::Arrival::walked, .toward = near.toward, .to = beyond, .gate = id},
        needs_of_timed_walk(index, id, WalkEnd::through));
    if (const GateId doorway = rules.cell(beyond).gate; gate.side && doorway) {
        for (Move& move : workings(rules, doorway, near.at, near.toward)) {
            move.arrival = Move::Arrival::walked;
            add(std::move(move), needs_of_timed_walk(index, id, WalkEnd::beside));
        }
    }
}

/// The car is a place of its own, so that many stops do not take a move for every pair.
void add_rides(const Rules& rules, const Lift& lift, std::vector<Move>& moves) {
    const Place car = place_of(lift.car);
    for (const Lift::Stop& stop : lift.stops) {
        const Condition awake = Condition::is_set(stop.awake);
        moves.push_back(
            {.kind = Move::Kind::board, .arrival = Move::Arrival::walked, .from = stop.at, .to = car, .needs = awake});
        keep_if_possible({.kind = Move::Kind::ride,
                          .arrival = Move::Arrival::walked,
                          .from = car,
                          .to = stop.at,
                          .needs = awake & footing_on(rules, stop.at)},
                         moves);
    }
}

/// Adds a step or a leap as it is or, if it comes onto ice, once for each square where the party can come to rest.
void add_with_slide(const Rules& rules, Move move, std::vector<Move>& moves) {
    Changes sensed;
    for (Place last = move.from; rules.cell(move.to).is_ice && !move.needs.is_never();) {
        const Changes crossing = rules.crossing(last, move.to);
        sensed.insert(sensed.end(), crossing.begin(), crossing.end());
        move.changes.insert(move.changes.end(), crossing.begin(), crossing.end());
        const Condition goes_on = weakest_precondition(sensed, slides_on(rules, move.to, move.toward));
        if (!goes_on.is_always()) {
            Move stop = move;
            stop.needs &= !goes_on;
            keep_if_possible(std::move(stop), moves);
        }
        move.needs &= goes_on;
        last = std::exchange(move.to, step(move.to, move.toward));
    }
    keep_if_possible(std::move(move), moves);
}

void add_leaps(const Rules& rules, std::vector<Move>& moves) {
    const auto has_leaps = [](const Ground& ground) {
        return std::ranges::any_of(ground.hazards, [](const Hazard& hazard) { return !hazard.leaps.empty(); });
    };
    if (std::ranges::none_of(rules.grounds, has_leaps)) {
        return;
    }
    for (int floor = 1; floor <= std::ssize(rules.floors); ++floor) {
        for (const Square square : rules.floors[floor - 1].squares()) {
            for (const Direction toward : all_directions) {
                for (Move& leap : leaps_from(rules, {floor, square}, toward)) {
                    add_with_slide(rules, std::move(leap), moves);
                }
            }
        }
    }
}

/// Adds each way through the gates of a step, of which there are at most two.
void add_ways_through(const Rules& rules, Move move, std::array<GateId, 2> gates, std::vector<Move>& moves) {
    if (!gates[0]) {
        keep_if_possible(std::move(move), moves);
    } else if (!gates[1]) {
        add_ways_through(rules, std::move(move), gates[0], moves);
    } else {
        std::vector<Move> past_edge;
        add_ways_through(rules, std::move(move), gates[0], past_edge);
        for (Move& each : past_edge) {
            add_ways_through(rules, std::move(each), gates[1], moves);
        }
    }
}

} // namespace

void add_steps(const Rules& rules, Place from, Direction toward, std::vector<Move>& moves) {
    Move bare{.arrival = Move::Arrival::walked, .toward = toward, .from = from, .to = step(from, toward)};
    std::array<GateId, 2> gates;
    std::optional<Toll> toll; // a crate is never on terrain, so there is at most one
    Condition needs_no_toll;
    find_barrier(rules, from, toward, [&](const Barrier& barrier) {
        if (barrier.kind == Barrier::Kind::gate) {
            gates.at(gates[0] ? 1 : 0) = barrier.gate;
        } else if (std::optional<Toll> found = toll_of(rules, barrier)) {
            toll = std::move(found);
            needs_no_toll = passing(rules, barrier);
        } else {
            bare.needs &= passing(rules, barrier);
        }
        return false;
    });
    if (toll) {
        Move paid = bare;
        paid.needs &= std::move(toll->needs);
        paid.changes = std::move(toll->changes);
        add_ways_through(rules, std::move(paid), gates, moves);
        bare.needs &= std::move(needs_no_toll);
    }
    if (!rules.cell(bare.to).is_ice) {
        add_ways_through(rules, std::move(bare), gates, moves);
        return;
    }
    std::vector<Move> onto_ice;
    add_ways_through(rules, std::move(bare), gates, onto_ice);
    for (Move& move : onto_ice) {
        add_with_slide(rules, std::move(move), moves);
    }
}

void add_respawns(const Rules& rules, Place from, std::vector<Move>& moves) {
    for (const Respawn& respawn : rules.respawns) {
        if (respawn.at != from) {
            moves.push_back({.kind = Move::Kind::respawn,
                             .arrival = Move::Arrival::placed,
                             .from = from,
                             .to = respawn.at,
                             .needs = respawn.needs});
        }
    }
}

Move move_for(const Rules& rules, ActionId id) {
    const Action& action = rules.actions[id];
    Move move{.kind = Move::Kind::act,
              .from = action.at,
              .to = action.leads_to.value_or(action.at),
              .needs = action.needs,
              .changes = action.changes,
              .once = action.once,
              .action = id};
    if (action.leads_to && action.verb == Verb::drop) {
        move.arrival = Move::Arrival::fell;
    } else if (action.leads_to) {
        move.arrival = Move::Arrival::walked;
        move.needs &= footing_on(rules, move.to);
    }
    return move;
}

OtherMoves other_moves(const Index& index) {
    const Rules& rules = index.rules();
    OtherMoves found;
    found.moves.reserve(rules.actions.size() + rules.gates.size());
    for (const GateId gate : rules.gates.ids()) {
        add_workings(rules, gate, found.moves);
        if (rules.gates[gate].countdown) {
            add_timed_moves(index, gate, found);
        }
    }
    for (const ActionId action : rules.actions.ids()) {
        keep_if_possible(move_for(rules, action), found.moves);
        std::ranges::move(shots_at(rules, action), std::back_inserter(found.moves));
    }
    add_leaps(rules, found.moves);
    for (const Lift& lift : rules.lifts) {
        add_rides(rules, lift, found.moves);
    }
    return found;
}

} // namespace lintel::rules
