#include "run/commands/travel.hpp"

#include "run/built_in.hpp"
#include "run/world/locations.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::run {
namespace {

constexpr Milliseconds lift_time = 3000;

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

} // namespace

bool spend_on_journey(World& world, Milliseconds time) {
    world.pass_time(time);
    return is_party_alive(world) && world.state().mode != Mode::victory;
}

Outcome take_stairs(World& world) {
    for (const rules::ActionId id : world.index().actions_at(world.state().at)) {
        const rules::Action& action = world.rules().actions[id];
        if (world.rules().script || !is_journey(action)) {
            continue;
        }
        if (!can_do(world, action)) {
            return Rejection{"exploration.transition.gate_refused", "The way is not open yet."};
        }
        if (Outcome rejection =
                action.verb.manner == rules::Verb::Manner::climb ? check_landing(world, *action.leads_to) : Outcome()) {
            return rejection;
        }
        if (spend_on_journey(world, stairs_time)) {
            world.emit("exploration.stairs.taken", {{"id", text_or_null(action.id)}}, as_narration(action.text));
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
          {level, x.optional(), y.optional()}}},
        {{"exploration.location.entered",
          "The party has come to the town, a dungeon, a level or an area.",
          {Field::choice("location_kind", {"town", "dungeon", "level", "area"}), Field::text("location_id"),
           level.optional(), Field::text("dungeon_id").optional(), Field::text("narrative").optional()},
          Visibility::player,
          "location_entered"},
         {"exploration.stairs.taken", "The party has taken a sheet's stairs or chute.", {Field::text("id").optional()}},
         {"exploration.lift.ridden", "The lift has come to a stop.", where_fields()}}};
}

} // namespace lintel::run
