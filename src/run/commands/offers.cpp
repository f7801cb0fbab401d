#include "run/commands/offers.hpp"

#include "run/commands/door_commands.hpp"
#include "run/commands/things.hpp"
#include "run/world/locations.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::run {
namespace {

Table command_toward(std::string_view type, Direction toward) {
    return {{"command_type", type}, {"direction", name_of(toward)}};
}

void add_things(const World& world, std::vector<Offer>& offers) {
    for (const rules::ActionId id : world.index().actions_at(world.state().at)) {
        const rules::Action& action = world.rules().actions[id];
        const bool is_spent = is_done(world, action);
        if (!is_for_using(action) || (is_spent && action.verb.manner != rules::Verb::Manner::revisit)) {
            continue;
        }
        Offer offer{is_spent || can_do(world, action) ? label_of(action) : "Try", action.object,
                    world.scenario().command_for(id)};
        if (const Value* direction = offer.command.find("direction")) {
            offer.toward = direction_of(*direction);
        }
        offers.push_back(std::move(offer));
    }
}

void add_rides(const World& world, std::vector<Offer>& offers) {
    const State& state = world.state();
    for (const rules::LiftId id : world.index().lifts_at(state.at)) {
        const std::vector<rules::Lift::Stop>& stops = world.rules().lifts[id].stops;
        const rules::VariableId awake_here = std::ranges::find(stops, state.at, &rules::Lift::Stop::at)->awake;
        for (const rules::Lift::Stop& stop : stops) {
            if (stop.at != state.at && state.values[stop.awake] > 0 && state.values[awake_here] > 0) {
                Table command = where(world, stop.at);
                command.append("command_type", "ride_lift");
                offers.push_back({"Ride", fmt::format("to floor {}", stop.at.floor), std::move(command)});
            }
        }
    }
}

void add_door(const World& world, Direction toward, std::vector<Offer>& offers) {
    const rules::GateId id = world.doors().meant(toward).gate;
    if (!id || id == world.rules().cell(world.state().at).gate) {
        return;
    }
    const rules::Gate& gate = world.rules().gates[id];
    const Door& door = world.doors()[id];
    if (door.open) {
        if (!door.wedged && !gate.has_mechanism) {
            offers.push_back({"Shut", "the door", command_toward("close_door", toward), toward, true});
        }
        if (!door.wedged && !gate.is_shut_by_state && count_item(world, iron_spikes) > 0) {
            offers.push_back({"Wedge", "the door", command_toward("wedge_door", toward), toward, true});
        }
        return;
    }
    Scenario::Opening opening = world.scenario().opening(id, toward);
    const auto takes_word = [](const rules::Latch& latch) { return !latch.password.empty(); };
    if (opening.command.contains("word") || (!opening.is_free && std::ranges::any_of(gate.latches, takes_word))) {
        opening = {"Speak", {{"command_type", "speak"}}}; // the word is for the player to give
    }
    const std::string lamps =
        gate.lamps.empty() ? "" : fmt::format(": {} of {} lamps lit", door.lit.size(), gate.lamps.size());
    offers.push_back({std::string(opening.label), (lamps.empty() ? gate.label : "the door") + lamps,
                      std::move(opening.command), toward});
}

void add_side(const World& world, Direction toward, std::vector<Offer>& offers) {
    const Place at = world.state().at;
    add_door(world, toward, offers);
    const rules::Hazard* hazard = world.rules().adjoins(at, toward) ? barrier_at(world, step(at, toward)) : nullptr;
    if (hazard != nullptr && hazard->is_cleared) {
        offers.push_back({"Clear", "the " + hazard->name, command_toward("clear_rubble", toward), toward});
    }
}

} // namespace

List describe_offers(const World& world) {
    std::vector<Offer> offers;
    if (world.is_afoot()) {
        add_things(world, offers);
        add_rides(world, offers);
        for (const Direction toward : all_directions) {
            add_side(world, toward, offers);
        }
        for (const std::unique_ptr<Subsystem>& subsystem : world.subsystems()) {
            subsystem->add_offers(offers);
        }
    }
    List described;
    for (Offer& offer : offers) {
        described.emplace_back(Table{{"label", offer.label},
                                     {"object", offer.object},
                                     {"command", std::move(offer.command)},
                                     {"direction", offer.toward ? Value(name_of(*offer.toward)) : Value()},
                                     {"minor", offer.is_minor}});
    }
    return described;
}

} // namespace lintel::run
