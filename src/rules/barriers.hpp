#pragma once

#include "rules/index.hpp"

#include <optional>

/// What lies between a square and its neighbour, and what it takes to get past.
namespace lintel::rules {

/// One thing that can stop a step.
struct Barrier {
    enum class Kind : std::uint8_t { wall, gate, hazard, cliff };

    Kind kind = Kind::wall;
    Place to;
    Direction toward{};
    GateId gate;                    ///< for `Kind::gate`
    const Hazard* hazard = nullptr; ///< for `Kind::hazard`
};

/// The first barrier of a step for which `stops` is true, in the order that the party meets them.
/// This is the only list of what a step can meet: the proof, the runtime, the bot and the monsters all go through it.
template <typename Stops>
std::optional<Barrier> find_barrier(const Rules& rules, Place from, Direction toward, const Stops& stops) {
    const Place to = step(from, toward);
    std::optional<Barrier> found;
    const auto meets = [&](Barrier::Kind kind, GateId gate = {}, const Hazard* hazard = nullptr) {
        const Barrier barrier{kind, to, toward, gate, hazard};
        return stops(barrier) ? (found = barrier, true) : false;
    };
    if (!rules.adjoins(from, toward)) {
        meets(Barrier::Kind::wall);
        return found;
    }
    for (const GateId gate : {rules.gate_on_edge(from, toward), rules.cell(to).gate}) {
        if (gate && meets(Barrier::Kind::gate, gate)) {
            return found;
        }
    }
    for (const Hazard& hazard : rules.hazards_at(to)) {
        if (meets(Barrier::Kind::hazard, {}, &hazard)) {
            return found;
        }
    }
    if (rules.is_cliff(from, toward)) {
        meets(Barrier::Kind::cliff);
    }
    return found;
}

/// When the careful party gets past a barrier, and spends nothing. It never counts on a timer that is running.
Condition passing(const Rules& rules, const Barrier& barrier);
/// The same for a gate, from the square on one side of it.
Condition passing(const Rules& rules, GateId gate, Direction side);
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
/// To the proof, such squares are one place. Like ground counts as joined, since no power is ever lost.
bool is_joined(const Index& index, Place from, Direction toward);

} // namespace lintel::rules
