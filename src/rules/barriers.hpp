#pragma once

#include "rules/index.hpp"

#include <optional>

/// What lies between a square and its neighbour, and what it takes to get past.
namespace lintel::rules {

/// One thing that can stop a step.
struct Barrier {
    enum class Kind : std::uint8_t { wall, one_way, seal, gate, hazard, cliff, crate };

    Kind kind = Kind::wall;
    Place to;
    Direction toward{};
    GateId gate;                    ///< for `Kind::gate`
    const Hazard* hazard = nullptr; ///< for `Kind::hazard`
};

/// Whether one-way squares let the party go from one to the other.
constexpr bool runs_with(const Cell& from, const Cell& to, Direction toward) {
    return (from.one_way == 0 || from.one_way == side_bit(toward)) && to.one_way != side_bit(opposite(toward));
}

/// The first barrier of a step for which `stops` is true, in the order that the party meets them.
/// This is the only list of what a step can meet: the proof, the runtime, the bot and the monsters all go through it.
template <typename Stops>
std::optional<Barrier> find_barrier(const Rules& rules, Place from, Direction toward, const Stops& stops) {
    const Place to = step(from, toward);
    const Cell& here = rules.cell(from);
    const Cell& there = rules.cell(to);
    std::optional<Barrier> found;
    if (here.is_bare() && there.is_bare() && here.room == there.room && here.height == there.height) {
        return found;
    }
    const auto meets = [&](Barrier::Kind kind, GateId gate = {}, const Hazard* hazard = nullptr) {
        const Barrier barrier{kind, to, toward, gate, hazard};
        return stops(barrier) ? (found = barrier, true) : false;
    };
    if (!rules.adjoins(from, toward)) {
        meets(Barrier::Kind::wall);
        return found;
    }
    const bool is_sealed = here.room && here.room != there.room && !rules.rooms[here.room].lets_out.is_always();
    if ((!runs_with(here, there, toward) && meets(Barrier::Kind::one_way)) ||
        (is_sealed && meets(Barrier::Kind::seal))) {
        return found;
    }
    for (const GateId gate : {rules.gate_on_edge(from, toward), there.gate}) {
        if (gate && meets(Barrier::Kind::gate, gate)) {
            return found;
        }
    }
    for (const Hazard& hazard : rules.hazards_at(to)) {
        if (meets(Barrier::Kind::hazard, {}, &hazard)) {
            return found;
        }
    }
    if (!(rules.is_cliff(from, toward) && meets(Barrier::Kind::cliff)) && there.crate) {
        meets(Barrier::Kind::crate);
    }
    return found;
}

/// When the careful party gets past a barrier, and spends nothing. It never counts on a timer that is running.
Condition passing(const Rules& rules, const Barrier& barrier);
/// The same for a gate, from the square on one side of it.
Condition passing(const Rules& rules, GateId gate, Direction side);
/// The same for a gate that is not yet among the rules.
Condition passing(const Gate& gate, Direction side);
/// How the party gets past a barrier that is no gate when `passing` does not hold, if it can: by paying, or by pushing.
std::optional<Toll> toll_of(const Rules& rules, const Barrier& barrier);
/// When a party that has come onto a square in this direction slides on to the next.
Condition slides_on(const Rules& rules, Place at, Direction toward);

/// Whether a step between two neighbours may set something off: a trigger, a sensor or a slide.
bool is_eventful(const Index& index, Place from, Place to);
/// Whether the careful party can take a step now, and spend nothing.
bool can_walk(const Rules& rules, const Values& values, Place from, Direction toward);
/// The same for a step that changes nothing but where the party is.
bool is_idle_step(const Index& index, const Values& values, Place from, Direction toward);

/// When the party can stay on a place unharmed. A landing anywhere else is deadly.
Condition safety_of(const Rules& rules, Place place);
/// When the party may go onto a place: where it is safe, or where a held breath will do.
Condition footing_on(const Rules& rules, Place place);

/// Whether anyone opens it from either side, so that it is no obstacle and no step of a walkthrough.
bool is_plain(const Gate& gate);
/// Whether a party that stands on either of two neighbours can go to the other and back, and nothing happens.
/// To the proof, such squares are one place. Like ground that is steady counts as joined, since no power is lost.
bool is_joined(const Index& index, Place from, Direction toward);

} // namespace lintel::rules
