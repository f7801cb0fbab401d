#include "rules/barriers.hpp"

#include <algorithm>
#include <cassert>

namespace lintel::rules {
namespace {

Condition bearing(const Rules& rules, const Hazard& hazard, Place place) {
    const bool is_brief = hazard.grace > 0 && rules.cell(place).is_within_breath;
    return is_brief ? hazard.safe | Condition::is_set(rules.holds_breath) : hazard.safe;
}

bool can_be_occupied(const Rules& rules, Place place) {
    return area_at(place) || rules.cell(place).open;
}

} // namespace

Condition passing(const Rules& rules, GateId gate, Direction side) {
    return passing(rules.gates[gate], side);
}

Condition passing(const Gate& gate, Direction side) {
    Condition any = gate.countdown ? Condition::never() : gate.stands_open;
    if (gate.unlocked) {
        any |= Condition::is_set(gate.unlocked);
    }
    for (const Latch& latch : gate.latches) {
        if (latch.changes.empty() && latch.works_from(side)) {
            any |= latch.needs;
        }
    }
    return any;
}

Condition passing(const Rules& rules, const Barrier& barrier) {
    switch (barrier.kind) {
    case Barrier::Kind::gate:
        return passing(rules, barrier.gate, opposite(barrier.toward));
    case Barrier::Kind::hazard:
        return bearing(rules, *barrier.hazard, barrier.to);
    case Barrier::Kind::cliff:
        return rules.flies;
    case Barrier::Kind::seal:
        return rules.rooms[rules.cell(step(barrier.to, opposite(barrier.toward))).room].lets_out;
    case Barrier::Kind::crate:
        return Condition::is_unset(rules.cell(barrier.to).crate);
    case Barrier::Kind::wall:
    case Barrier::Kind::one_way:
        break;
    }
    return Condition::never();
}

std::optional<Toll> toll_of(const Rules& rules, const Barrier& barrier) {
    if (barrier.hazard != nullptr && barrier.hazard->toll) {
        return Toll{barrier.hazard->toll->needs & !barrier.hazard->safe, barrier.hazard->toll->changes};
    }
    const Cell cell = rules.cell(barrier.to);
    if (barrier.kind == Barrier::Kind::crate && (cell.pushes & side_bit(barrier.toward)) != 0) {
        const VariableId beyond = rules.cell(step(barrier.to, barrier.toward)).crate;
        return Toll{Condition::is_set(cell.crate) & Condition::is_unset(beyond),
                    {Change::unset(cell.crate), Change::set(beyond)}};
    }
    return std::nullopt;
}

Condition slides_on(const Rules& rules, Place at, Direction toward) {
    Condition all = rules.cell(at).is_ice ? Condition{} : Condition::never();
    find_barrier(rules, at, toward, [&](const Barrier& barrier) {
        // A slide is no choice, so it carries nobody into smoke on a held breath.
        all &= barrier.gate                ? Condition::never()
               : barrier.hazard != nullptr ? barrier.hazard->safe
                                           : passing(rules, barrier);
        return all.is_never();
    });
    return all;
}

bool is_eventful(const Index& index, Place from, Place to) {
    return index.rules().cell(to).is_ice || !index.woken(from, to).empty() || !index.rules().crossing(from, to).empty();
}

bool can_walk(const Rules& rules, const Values& values, Place from, Direction toward) {
    return !find_barrier(rules, from, toward,
                         [&](const Barrier& barrier) { return !passing(rules, barrier).holds(values); });
}

bool is_idle_step(const Index& index, const Values& values, Place from, Direction toward) {
    const Place to = step(from, toward);
    return can_walk(index.rules(), values, from, toward) && !is_eventful(index, from, to) && !index.is_won(to, values);
}

Condition safety_of(const Rules& rules, Place place) {
    Condition all = can_be_occupied(rules, place) ? Condition{} : Condition::never();
    for (const Hazard& hazard : rules.hazards_at(place)) {
        all &= hazard.safe;
    }
    return all;
}

Condition footing_on(const Rules& rules, Place place) {
    Condition all = can_be_occupied(rules, place) ? Condition{} : Condition::never();
    for (const Hazard& hazard : rules.hazards_at(place)) {
        all &= bearing(rules, hazard, place);
    }
    return all;
}

bool is_plain(const Gate& gate) {
    return !gate.secret && !gate.countdown && !gate.is_lock &&
           std::ranges::all_of(gate.latches, [](const Latch& latch) { return latch.changes.empty(); }) &&
           std::ranges::any_of(gate.latches, [](const Latch& latch) {
               return !latch.from && latch.needs.is_always() && latch.text.empty();
           });
}

bool is_joined(const Index& index, Place from, Direction toward) {
    const Rules& rules = index.rules();
    const Place to = step(from, toward);
    if (index.is_bare_step(from, to.square)) {
        return true;
    }
    const Cell& here = rules.cell(from);
    const Cell& there = rules.cell(to);
    const auto parts = [&](const Barrier& barrier) {
        if (barrier.kind == Barrier::Kind::hazard) {
            assert(!barrier.hazard->is_steady() || barrier.hazard->safe.is_monotone());
            return !barrier.hazard->is_steady() || barrier.hazard->safe.is_never();
        }
        return barrier.kind != Barrier::Kind::gate || !is_plain(rules.gates[barrier.gate]);
    };
    const auto stands_apart = [&](const Cell& cell, Place place) {
        const bool is_threshold = cell.room && here.room != there.room && rules.rooms[cell.room].has_threshold();
        return cell.one_way != 0 || cell.is_ice || cell.crate || is_threshold || rules.sensors.contains(place);
    };
    return here.ground == there.ground && !stands_apart(here, from) && !stands_apart(there, to) &&
           here.is_within_breath == there.is_within_breath && (!here.gate || is_plain(rules.gates[here.gate])) &&
           !find_barrier(rules, from, toward, parts) && !index.has_goal(from) && !index.has_goal(to) &&
           std::ranges::equal(index.triggers_at(from), index.triggers_at(to));
}

} // namespace lintel::rules
