#include "run/travel.hpp"

#include "run/built_in.hpp"
#include "run/locations.hpp"
#include "run/movement.hpp"
#include "run/party.hpp"
#include "run/progress.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lintel::run {
namespace {

constexpr Milliseconds stairs_time = 1200;
constexpr Milliseconds lift_time = 3000;

/// Lets the time of a journey pass. False if the party did not live to make it.
bool spend_on_journey(World& world, Milliseconds time) {
    world.pass_time(time);
    return is_party_alive(world) && world.state().mode != Mode::victory;
}

Outcome check_landing(const World& world, Place to) {
    const rules::Hazard* hazard = barrier_at(world, to);
    if (hazard != nullptr && !has_power(world, hazard->safe)) {
        return Rejection{"exploration.move.blocked", fmt::format("The far end is barred by {}.", hazard->name)};
    }
    return {};
}

Outcome use_stairs(World& world, const Table& /*command*/) {
    return take_stairs(world);
}

Outcome ride_lift(World& world, const Table& command) {
    const std::span<const rules::LiftId> lifts = world.index().lifts_at(world.state().at);
    if (lifts.empty()) {
        return Rejection{"exploration.lift.none", "There is no lift here."};
    }
    const std::vector<rules::Lift::Stop>& stops = world.rules().lifts[lifts.front()].stops;
    const auto is_awake = [&](const rules::Lift::Stop& stop) { return world.state().values[stop.awake] > 0; };
    const auto here = std::ranges::find(stops, world.state().at, &rules::Lift::Stop::at);
    if (!is_awake(*here)) {
        return Rejection{"exploration.lift.asleep", "This stop has to be woken first."};
    }
    const auto there = std::ranges::find_if(stops, [&](const rules::Lift::Stop& stop) {
        const auto fits = [&](std::string_view key, int value) { return command[key].integer(value) == value; };
        return &stop != &*here && is_awake(stop) && fits("level_number", stop.at.floor) &&
               fits("x", stop.at.square.x) && fits("y", stop.at.square.y);
    });
    if (there == stops.end()) {
        return Rejection{"exploration.lift.no_stop",
                         "The lift has no stop there that is awake.",
                         {{"level_number", command["level_number"]}}};
    }
    if (Outcome rejection = check_landing(world, there->at)) {
        return rejection;
    }
    if (spend_on_journey(world, lift_time)) {
        world.emit("exploration.lift.ridden", where(world, there->at), "The lift grinds to a halt.");
        relocate(world, there->at);
    }
    return {};
}

Outcome enter_dungeon(World& world, const Table& command) {
    const std::string& id = command["dungeon_id"].text();
    const rules::Adventure* adventure = world.adventure();
    for (int floor = 1; adventure != nullptr && floor <= std::ssize(adventure->levels); ++floor) {
        if (const rules::Adventure::Level& level = adventure->levels[floor - 1];
            level.dungeon_id == id && level.entrance) {
            world.pass_time(level.travel_turns * turn_time);
            world.state().facing = Direction::north;
            relocate(world, {floor, *level.entrance});
            return {};
        }
    }
    return unknown_location(id);
}

Outcome travel_to_town(World& world, const Table& /*command*/) {
    const rules::Adventure* adventure = world.adventure();
    const Place at = world.state().at;
    if (adventure == nullptr) {
        return Rejection{"exploration.travel.not_at_entrance", "This dungeon has no town."};
    }
    const rules::Adventure::Level& level = adventure->levels[at.floor - 1];
    if (level.entrance != at.square) {
        return Rejection{"exploration.travel.not_at_entrance", "The way to town starts at the entrance."};
    }
    if (spend_on_journey(world, level.travel_turns * turn_time)) {
        relocate(world, adventure->town);
    }
    return {};
}

} // namespace

const rules::Adventure::Transition* transition_here(const World& world, std::optional<Direction> side) {
    if (world.adventure() == nullptr) {
        return nullptr;
    }
    const auto [first, last] = world.adventure()->transitions.equal_range(world.state().at);
    const auto found = std::find_if(first, last, [&](const auto& entry) { return entry.second.side == side; });
    return found != last ? &found->second : nullptr;
}

Outcome take_transition(World& world, const rules::Adventure::Transition& transition) {
    const rules::Adventure::Requirement& requirement = transition.requirement;
    if (!requirement.holds.holds(world.state().values)) {
        return refused_by(requirement, "exploration.transition.gate_refused", {});
    }
    if (spend_on_journey(world, stairs_time)) {
        consume_item(world, requirement.consumes);
        world.state().facing = transition.facing;
        relocate(world, transition.to, Arrival::travelled, requirement.success);
    }
    return {};
}

Outcome take_stairs(World& world) {
    if (const rules::Adventure::Transition* transition = transition_here(world, std::nullopt)) {
        return take_transition(world, *transition);
    }
    for (const rules::ActionId id : world.index().actions_at(world.state().at)) {
        const rules::Action& action = world.rules().actions[id];
        if (world.adventure() != nullptr || !is_journey(action)) {
            continue;
        }
        if (!can_do(world, action)) {
            return Rejection{"exploration.transition.gate_refused", "The way is not open yet."};
        }
        if (Outcome rejection =
                action.verb == rules::Verb::climb ? check_landing(world, *action.leads_to) : Outcome()) {
            return rejection;
        }
        if (spend_on_journey(world, stairs_time)) {
            world.emit("exploration.stairs.taken", {}, as_narration(action.text));
            do_action(world, id);
        }
        return {};
    }
    return Rejection{"exploration.stairs.none", "There are no stairs here."};
}

Extension travel_extension() {
    const Field level = Field::integer("level_number");
    const Field x = Field::integer("x");
    const Field y = Field::integer("y");
    return {
        "travel",
        {{"use_stairs", "Takes the stairs or the chute on the party's square.", use_stairs},
         {"ride_lift",
          "Rides to a stop that is awake. x and y choose among several on one floor.",
          ride_lift,
          {level, x.optional(), y.optional()}},
         {"enter_dungeon", "Goes from town to an entrance.", enter_dungeon, {Field::text("dungeon_id")}, {Mode::town}},
         {"travel_to_town", "Goes from an entrance to town.", travel_to_town, {}, {Mode::exploring}}},
        {{"exploration.location.entered",
          "The party has come to the town, a dungeon, a level or an area.",
          {Field::choice("location_kind", {"town", "dungeon", "level", "area"}), Field::text("location_id"),
           level.optional(), Field::text("dungeon_id").optional(), Field::text("narrative").optional()},
          Visibility::player,
          "location_entered"},
         {"exploration.stairs.taken", "The party has taken a sheet's stairs or chute."},
         {"exploration.lift.ridden", "The lift has come to a stop.", where_fields()}}};
}

} // namespace lintel::run
