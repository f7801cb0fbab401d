#include "guide/chances.hpp"

#include "run/mechanisms/doors.hpp"
#include "run/world/movement.hpp"

#include <algorithm>

namespace lintel::guide {

Chances::Chances(const run::World& world, const rules::Values& values)
    : world_(world), values_(values), step_time_(run::step_time(world.rules().pace, fastest_gait(world.rules().pace))),
      queue_{world.state().at}, reached_{{world.state().at, {world.now(), world.state().at}}} {}

std::optional<Chances::Chance> Chances::next() {
    for (; found_.empty() && !queue_.empty(); queue_.pop_front()) {
        for (const Direction direction : all_directions) {
            explore(queue_.front(), direction);
        }
    }
    if (found_.empty()) {
        return std::nullopt;
    }
    const Chance chance = found_.front();
    found_.pop_front();
    return chance;
}

prove::Step Chances::step_for(const Chance& chance) const {
    Path path{chance.at.square};
    for (Place at = chance.at; at != world_.state().at; path.push_back(at.square)) {
        at = reached_.at(at).from;
    }
    std::ranges::reverse(path);
    return {.kind = prove::Step::Kind::race,
            .text = chance.gate ? "Get through the door before it shuts." : "Get to safe ground while you can.",
            .at = chance.at,
            .gate = chance.gate,
            .toward = chance.toward,
            .path = std::move(path)};
}

bool Chances::has_footing(Place place) const {
    return rules::footing_on(world_.rules(), place).holds(values_);
}

/// Whether the loans that a step relies on last until its end. Harm does not stop a party that is escaping.
bool Chances::loans_last(Place from, Direction direction, const Reached& end) const {
    const rules::Rules& rules = world_.rules();
    const auto lasts = [&](const rules::Condition& power) {
        return !run::has_power(world_, power) || run::keeps_power(world_, power, end.time);
    };
    const auto is_crossed = [&](const rules::Hazard& hazard) {
        return (end.is_escaping && !hazard.bars) || lasts(hazard.safe);
    };
    const auto phases = [&](const auto& subsystem) { return subsystem->phases_until() >= end.time; };
    return (rules.cell(from).open || std::ranges::any_of(world_.subsystems(), phases)) &&
           std::ranges::all_of(rules.hazards_at(from), is_crossed) &&
           (!rules.adjoins(from, direction) || !rules.is_cliff(from, direction) || lasts(rules.flies));
}

/// Empty if a loan would run out on the way, unless it leads where the party would then be flung back to anyway.
std::optional<Chances::Reached> Chances::after_step(Place from, Direction direction) const {
    const Reached& before = reached_.at(from);
    const Place to = step(from, direction);
    // The party may be anywhere on its first square, so a whole step is allowed for reaching a door's edge.
    Reached after{before.time + time_to_prepare(world_, from, direction) + step_time_, from,
                  before.is_escaping && !is_safe_for_good(world_, from)};
    after.is_late = before.is_late || !loans_last(from, direction, after);
    const bool may_be_late = after.is_escaping && (!is_safe_for_good(world_, to) || to == world_.state().last_safe);
    return !after.is_late || may_be_late ? std::optional(after) : std::nullopt;
}

bool Chances::can_take(Place from, Direction direction) const {
    const Place to = step(from, direction);
    if (run::is_safe(world_, from) && !run::is_safe(world_, to) && !has_footing(to)) {
        return false;
    }
    const auto has_toll = [&](const rules::Barrier& barrier) {
        return rules::toll_of(world_.rules(), barrier) &&
               !run::has_power(world_, rules::passing(world_.rules(), barrier));
    };
    if (rules::is_eventful(world_.index(), from, to) ||
        rules::find_barrier(world_.rules(), from, direction, has_toll)) {
        return false;
    }
    // The party can open a door and clear rubble on its way.
    const auto stops = [&](const rules::Barrier& barrier) {
        return barrier.gate ? !opens_freely(world_, barrier.gate, direction)
                            : run::stops_party(world_, barrier) && !passes_for_good(world_, barrier);
    };
    return run::can_step(world_, from, direction) || !rules::find_barrier(world_.rules(), from, direction, stops);
}

void Chances::explore(Place from, Direction direction) {
    const Place to = step(from, direction);
    if (reached_.contains(to) || !can_take(from, direction)) {
        return;
    }
    const std::optional<Reached> after = after_step(from, direction);
    if (!after) {
        return;
    }
    rules::GateId closing;
    for (const rules::GateId gate : world_.doors().toward(from, direction)) {
        if (gate && world_.doors().will_shut(gate)) {
            const run::Door& door = world_.doors()[gate];
            if (door.shuts_at ? !world_.rules().gates[gate].countdown || (!door.held && after->time > *door.shuts_at)
                              : from != world_.state().at) {
                return;
            }
            closing = gate;
        }
    }
    reached_[to] = *after;
    queue_.push_back(to);
    const auto needs_a_loan = [&](const rules::Barrier& barrier) {
        return !barrier.gate && !rules::passing(world_.rules(), barrier).holds(values_);
    };
    const bool was_careful =
        !closing && has_footing(from) && !rules::find_barrier(world_.rules(), from, direction, needs_a_loan);
    if (!was_careful && has_footing(to)) {
        found_.push_back({to, closing, direction});
    }
}

} // namespace lintel::guide
