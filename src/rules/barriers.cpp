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

Condition passing(const Rules& rules, GateId id, Direction side) {
    const Gate& gate = rules.gates[id];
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
    case Barrier::Kind::wall:
        break;
    }
    return Condition::never();
}

bool can_walk(const Rules& rules, const Values& values, Place from, Direction toward) {
    return !find_barrier(rules, from, toward,
                         [&](const Barrier& barrier) { return !passing(rules, barrier).holds(values); });
}

bool is_idle_step(const Index& index, const Values& values, Place from, Direction toward) {
    const Place to = step(from, toward);
    return can_walk(index.rules(), values, from, toward) && index.woken(from, to).empty() && !index.is_won(to, values);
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
    const Cell here = rules.cell(from);
    const Cell there = rules.cell(to);
    const auto parts = [&](const Barrier& barrier) {
        if (barrier.kind == Barrier::Kind::hazard) {
            assert(barrier.hazard->safe.is_monotone());
            return barrier.hazard->safe.is_never();
        }
        return barrier.kind != Barrier::Kind::gate || !is_plain(rules.gates[barrier.gate]);
    };
    return here.ground == there.ground && here.is_within_breath == there.is_within_breath &&
           (!here.gate || is_plain(rules.gates[here.gate])) && !find_barrier(rules, from, toward, parts) &&
           !index.has_goal(from) && !index.has_goal(to) &&
           std::ranges::equal(index.triggers_at(from), index.triggers_at(to));
}

} // namespace lintel::rules
