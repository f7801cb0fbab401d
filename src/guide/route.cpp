#include "guide/route.hpp"

#include "run/mechanisms/doors.hpp"
#include "run/mechanisms/traps.hpp"
#include "run/world/movement.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace lintel::guide {
namespace {

/// What a harm is worth in steps out of the way.
std::int64_t detour_for_traps(const run::World& world, Place place) {
    std::int64_t steps = 0;
    for (const rules::TrapId id : world.index().traps_at(place)) {
        const rules::Trap& trap = world.rules().traps[id];
        if (world.subsystem<run::Traps>().is_armed(id) && trap.reach != rules::Trap::Reach::line) {
            constexpr std::int64_t steps_per_hit_point = 10;
            steps += steps_per_hit_point * trap.harm.amount;
        }
    }
    return steps;
}

std::optional<Milliseconds> cost_of_step(const run::World& world, Place from, Direction direction,
                                         Milliseconds step_time) {
    const rules::Rules& rules = world.rules();
    const Place to = step(from, direction);
    const auto stops = [&](const rules::Barrier& barrier) {
        if (!barrier.gate) {
            return !passes_for_good(world, barrier);
        }
        const std::optional<rules::Countdown>& countdown = rules.gates[barrier.gate].countdown;
        const bool needs_a_race = countdown && countdown->near == opposite(direction) &&
                                  world.doors().will_shut(barrier.gate) && !world.doors().is_unlocked(barrier.gate);
        return needs_a_race || !opens_freely(world, barrier.gate, direction);
    };
    if (rules::find_barrier(rules, from, direction, stops) || rules::is_eventful(world.index(), from, to)) {
        return std::nullopt;
    }
    // Whatever a subsystem has put in the way can be fought, pushed or waited out.
    constexpr std::int64_t steps_round_an_obstacle = 8;
    const bool is_obstructed = std::ranges::any_of(world.subsystems(), [&](const auto& subsystem) {
        return subsystem->rule_on_step(from, direction) == run::Subsystem::Ruling::forbid;
    });
    return time_to_prepare(world, from, direction) +
           step_time * (1 + detour_for_traps(world, to) + (is_obstructed ? steps_round_an_obstacle : 0));
}

} // namespace

run::Gait fastest_gait(const rules::Pace& pace) {
    return pace.run_mm_per_s > pace.walk_mm_per_s ? run::Gait::run : run::Gait::walk;
}

bool is_safe_for_good(const run::World& world, Place place) {
    return rules::safety_of(world.rules(), place).holds(world.state().values);
}

bool passes_for_good(const run::World& world, const rules::Barrier& barrier) {
    return rules::passing(world.rules(), barrier).holds(world.state().values);
}

bool opens_freely(const run::World& world, rules::GateId gate, Direction toward) {
    return !gate || world.doors()[gate].open || world.scenario().opening(gate, toward).is_free;
}

Milliseconds time_to_prepare(const run::World& world, Place from, Direction direction) {
    Milliseconds time = run::barrier_at(world, step(from, direction)) != nullptr ? run::clearing_time : 0;
    for (const rules::GateId gate : world.doors().toward(from, direction)) {
        time += gate && world.doors().is_hidden(gate) ? run::search_time : 0;
        time += gate && !world.doors()[gate].open ? run::door_time : 0;
    }
    return time;
}

Path find_route(const run::World& world, Square to) {
    struct Reached {
        Milliseconds cost = 0;
        Square from;
    };
    const Place start = world.state().at;
    const Milliseconds step_time = run::step_time(world.rules().pace, fastest_gait(world.rules().pace));
    const auto estimate = [&](Square square, Milliseconds cost) {
        const int left = steps_between(square, to);
        return std::tuple(cost + left * step_time, left, square);
    };
    std::map<Square, Reached> reached{{start.square, {0, start.square}}};
    std::set frontier{estimate(start.square, 0)};
    while (!frontier.empty() && std::get<Square>(*frontier.begin()) != to) {
        const Square here = std::get<Square>(frontier.extract(frontier.begin()).value());
        for (const Direction direction : all_directions) {
            const std::optional<Milliseconds> cost = cost_of_step(world, {start.floor, here}, direction, step_time);
            if (!cost) {
                continue;
            }
            const Square next = step(here, direction);
            const Reached offer{reached[here].cost + *cost, here};
            if (const auto [known, is_new] = reached.try_emplace(next, offer);
                is_new || offer.cost < known->second.cost) {
                frontier.erase(estimate(next, known->second.cost));
                known->second = offer;
                frontier.insert(estimate(next, offer.cost));
            }
        }
    }
    if (frontier.empty()) {
        return {};
    }
    Path path{to};
    while (path.back() != start.square) {
        path.push_back(reached[path.back()].from);
    }
    std::ranges::reverse(path);
    return path;
}

} // namespace lintel::guide
