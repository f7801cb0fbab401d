#include "rules/wording.hpp"
#include "run/built_in.hpp"
#include "run/world/locations.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <algorithm>

namespace lintel::run {
namespace {

std::optional<Place> respawn_place(const World& world) {
    const std::vector<rules::Respawn>& respawns = world.rules().respawns;
    const auto open = std::ranges::find_if(
        respawns, [&](const rules::Respawn& each) { return each.needs.holds(world.state().values); });
    return open != respawns.end() ? std::optional(open->at) : std::nullopt;
}

Outcome respawn(World& world, const Table& /*command*/) {
    const std::optional<Place> place = respawn_place(world);
    if (!place) {
        return Rejection{"exploration.respawn.none", "This dungeon has no way to go back."};
    }
    if (!is_party_alive(world)) {
        restore_party(world);
        world.state().mode = Mode::exploring;
    }
    world.emit("exploration.party.respawned", where(world, *place), "You go back.");
    relocate(world, *place);
    return {};
}

/// Shows the `[state]`, and what follows from it. The variables themselves are the world's.
class StateView final : public Subsystem {
public:
    using Subsystem::Subsystem;

    void describe(Table& state, Scope scope) const override {
        const rules::Rules& rules = world.rules();
        const rules::Values& values = world.state().values;
        Table declared;
        for (const rules::VariableId id : rules.variables.ids()) {
            if (const rules::Variable& variable = rules.variables[id]; variable.kind == rules::Variable::Kind::state) {
                declared.append(variable.id, rules::value_of(variable, values[id]));
            }
        }
        const auto squares_where = [&](std::span<const Place> places, const auto& is_listed) {
            List squares;
            for (const Place place : places) {
                if (scope.covers(place.floor) && is_listed(place)) {
                    squares.emplace_back(List{place.floor, place.square.x, place.square.y});
                }
            }
            return squares;
        };
        state.append("values", std::move(declared));
        state.append("crates", squares_where(world.index().crate_squares(),
                                             [&](Place place) { return values[rules.cell(place).crate] > 0; }));
        state.append("absent", squares_where(world.index().shifting_squares(), [&](Place place) {
                         return !rules.hazards_at(place).front().is_present.holds(values);
                     }));
        const rules::RoomId room = rules.cell(world.state().at).room;
        state.append("sealed_in", room && !rules.rooms[room].lets_out.holds(values));
    }

    void add_offers(std::vector<Offer>& offers) const override {
        if (const std::optional<Place> place = respawn_place(world); place && place != world.state().at) {
            offers.push_back({.label = "Go back", .command = {{"command_type", "respawn"}}, .is_minor = true});
        }
    }
};

} // namespace

Extension state_extension() {
    return {"state",
            {{"respawn",
              "Goes back to where the sheet's `respawn` says, and brings a dead party to life.",
              respawn,
              {},
              {Mode::exploring, Mode::encounter, Mode::battle, Mode::game_over}}},
            {{"exploration.state.changed",
              "A value of the sheet's `[state]` has changed.",
              {Field::text("name"), {"value", Field::Type::scalar}}},
             {"exploration.trigger.fired", "The trigger on this square has fired.", about_fields()},
             {"exploration.party.teleported", "The teleporter on this square carries the party off.", about_fields()},
             {"exploration.party.respawned", "The party goes back to this square.", where_fields()},
             {"exploration.crate.pushed", "A crate goes from one square to the next.",
              where_fields({Field::integer("to_x"), Field::integer("to_y")})}},
            make_subsystem<StateView>};
}

} // namespace lintel::run
