#include "rules/progress.hpp"
#include "run/built_in.hpp"
#include "run/commands/offers.hpp"
#include "run/commands/things.hpp"
#include "run/world/locations.hpp"
#include "run/world/progress.hpp"

#include <algorithm>

namespace lintel::run {
namespace {

Table describe_position(const World& world) {
    const State& state = world.state();
    const std::int64_t side = world.rules().pace.square_mm;
    // A party that is pressed against the east or south edge of its square is still on it.
    const auto millimetres = [&](std::int64_t micrometres, int square) {
        return std::min(micrometres / micrometres_per_mm, (square + 1) * side - 1);
    };
    return {{"floor", state.at.floor},
            {"x_mm", millimetres(state.position.x, state.at.square.x)},
            {"y_mm", millimetres(state.position.y, state.at.square.y)}};
}

List describe_party(const State& state) {
    List party;
    party.reserve(state.party.size());
    for (const Member& member : state.party) {
        Table items;
        for (const auto& [id, count] : member.items) {
            items.append(id, count);
        }
        party.emplace_back(Table{{"id", member.id},
                                 {"name", member.name},
                                 {"hit_points", member.hit_points},
                                 {"max_hit_points", member.max_hit_points},
                                 {"items", std::move(items)}});
    }
    return party;
}

/// The parts that are done, the powers, and the small keys in hand.
List describe_gains(const World& world) {
    List gains;
    for (const rules::VariableId id : world.rules().variables.ids()) {
        const rules::Variable& variable = world.rules().variables[id];
        const int count = world.state().values[id];
        using Kind = rules::Variable::Kind;
        if (count > 0 && !variable.is_silent &&
            (variable.kind == Kind::part || variable.kind == Kind::power || variable.kind == Kind::keys)) {
            gains.emplace_back(Table{
                {"kind", name_of(variable.kind)}, {"id", variable.id}, {"label", variable.label}, {"count", count}});
        }
    }
    return gains;
}

List describe_things(const World& world, Scope scope) {
    List things;
    for (const rules::Action& action : world.rules().actions) {
        const bool can_be_done = action.once || world.index().gate_timed_by(action);
        if (can_be_done && scope.covers(action.at.floor)) {
            Table described = thing_at(action.at, action.origin);
            described.append("id", text_or_null(action.id));
            described.append("verb", action.verb.name);
            described.append("done", is_done(world, action));
            things.emplace_back(std::move(described));
        }
    }
    return things;
}

/// What the party can do on its square.
Value describe_offer(const World& world) {
    const rules::ActionId id = usable_here(world);
    if (!id) {
        return {};
    }
    const rules::Action& action = world.rules().actions[id];
    return Table{{"verb", action.verb.name}, {"text", action.text}, {"command", world.scenario().command_for(id)}};
}

List describe_lift(const World& world) {
    List stops;
    for (const rules::LiftId lift : world.index().lifts_at(world.state().at)) {
        for (const rules::Lift::Stop& stop : world.rules().lifts[lift].stops) {
            if (stop.at != world.state().at && world.state().values[stop.awake] > 0) {
                stops.emplace_back(where(world, stop.at));
            }
        }
    }
    return stops;
}

Value describe_room(const World& world) {
    const rules::RoomId id = world.rules().cell(world.state().at).room;
    if (!id) {
        return {};
    }
    const rules::Room& room = world.rules().rooms[id];
    return Table{{"number", room.number},
                 {"id", text_or_null(room.id)},
                 {"name", text_or_null(room.name)},
                 {"light", room.light}};
}

List describe_places(const std::set<Place>& places, Scope scope) {
    List listed;
    for (const Place place : places) {
        if (scope.covers(place.floor)) {
            listed.emplace_back(List{place.floor, place.square.x, place.square.y});
        }
    }
    return listed;
}

Value describe_progress(const World& world) {
    if (world.rules().script) {
        return {};
    }
    rules::Progress progress{world.state(), world.state().last_rest};
    if (has_held_breath(world)) {
        progress.state.values[world.rules().holds_breath] = 1;
    }
    return rules::table_of(world.rules(), progress, world.index().crate_squares());
}

Outcome get_state(World& world, const Table& command) {
    const State& state = world.state();
    const Scope scope{command["scope"].text() == "floor" ? std::optional(state.at.floor) : std::nullopt};
    Table flags;
    for (const auto& [key, value] : state.flags) {
        flags.append(key, value);
    }
    constexpr std::size_t usual_fields = 32;
    Table report;
    report.reserve(usual_fields);
    report.append("mode", name_of(state.mode));
    report.append("time_ms", world.now());
    report.append("location", location_of(world));
    report.append("flags", std::move(flags));
    report.append("position", world.is_in_town() ? Value() : describe_position(world));
    report.append("room", describe_room(world));
    report.append("party", describe_party(state));
    report.append("coins_gp", state.coins_gp);
    report.append("deaths", state.deaths);
    report.append("gains", describe_gains(world));
    report.append("progress", describe_progress(world));
    report.append("offer", describe_offer(world));
    report.append("lift_stops", describe_lift(world));
    report.append("things", describe_things(world, scope));
    report.append("cleared", describe_places(state.cleared, scope));
    report.append("dug", describe_places(world.changed_cells(), scope));
    if (command["visited"].boolean()) {
        report.append("visited", describe_places(state.visited, scope));
    }
    if (command["offers"].boolean()) {
        report.append("offers", describe_offers(world));
    }
    for (const std::unique_ptr<Subsystem>& subsystem : world.subsystems()) {
        subsystem->describe(report, scope);
    }
    world.reply("state", std::move(report));
    return {};
}

} // namespace

Extension report_extension() {
    return {"report",
            {{"get_state",
              "Adds `state` to the result: for every floor or the party's, with the squares visited and the offers if "
              "asked.",
              get_state,
              {Field::choice("scope", {"dungeon", "floor"}).optional("dungeon"),
               Field::boolean("visited").optional(false), Field::boolean("offers").optional(false)},
              any_mode,
              CommandType::Role::query}}};
}

} // namespace lintel::run
