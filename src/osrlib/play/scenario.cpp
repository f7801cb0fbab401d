#include "osrlib/play/scenario.hpp"

#include "osrlib/play/commands.hpp"
#include "run/mechanisms/doors.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <algorithm>

namespace lintel::osrlib {
namespace {

class AdventureScenario final : public run::Scenario {
public:
    AdventureScenario(run::World& host, const Adventure& adventure) : Scenario(host), adventure_(adventure) {}

    Level level_of(int floor) const override {
        const Adventure::Level& level = adventure_.levels[floor - 1];
        return {level.dungeon_id, level.number};
    }

    int floor_of(Level level) const override { return adventure_.floor_of(level.dungeon_id, level.number); }
    std::optional<Place> town() const override { return adventure_.town; }

    std::optional<Area> area_entered(Place from, Place to) const override {
        const std::string_view area = adventure_.area_at(to);
        const bool is_new = !area.empty() && (from.floor != to.floor || adventure_.area_at(from) != area);
        return is_new ? std::optional(Area{std::string(area)}) : std::nullopt;
    }

    /// To osrlib, a cell that no edge leads to is a cell like any other.
    bool can_hold_party(Place place) const override {
        return adventure_.levels[place.floor - 1].areas.contains(place.square);
    }

    std::optional<run::Outcome> intercept(const run::Command& command) override {
        const std::string_view name = command.type->name;
        if (name == "open_door") {
            return std::make_optional(open_door(world, command.fields));
        }
        if (name != "use_stairs" && (name != "move_party" || !run::is_party_alive(world))) {
            return std::nullopt;
        }
        const std::optional<Direction> side = direction_named(command.fields["direction"].text());
        const auto [first, last] = adventure_.transitions.equal_range(world.state().at);
        const auto way = std::find_if(first, last, [&](const auto& entry) { return entry.second.side == side; });
        return way != last ? std::make_optional(take_transition(world, way->second)) : std::nullopt;
    }

    void on_door_change(rules::GateId gate) override {
        const run::Door& door = world.doors()[gate];
        const Adventure::Door& fittings = adventure_.doors.at(gate);
        run::set_variable(world, fittings.left_open, door.open && !door.opened_by_party);
        run::set_variable(world, fittings.handled, door.opened_by_party);
    }

    rules::Changes setting(const std::string& key, const Value& value) const override {
        return adventure_.setting(key, value);
    }

    rules::VariableId counter_of(std::string_view item_id) const override {
        const auto found = adventure_.items.find(item_id);
        return found != adventure_.items.end() ? found->second : rules::VariableId{};
    }

    std::vector<Table> preparations() const override {
        std::vector<Table> commands;
        std::ranges::transform(adventure_.preparations, std::back_inserter(commands), &Value::table);
        return commands;
    }

    Table command_for(rules::ActionId action) const override { return adventure_.commands.at(action); }

    Opening opening(rules::GateId gate, Direction toward) const override {
        const Adventure::Door& fittings = adventure_.doors.at(gate);
        const Adventure::Requirement& requirement = fittings.requirement;
        const bool is_free = requirement.consumes.empty() && requirement.holds.holds(world.state().values);
        const auto attempt = [&](std::string_view type) {
            return Table{
                {"command_type", type}, {"direction", name_of(toward)}, {"character_id", run::leader(world).id}};
        };
        if (fittings.locked && !world.doors().is_unlocked(gate)) {
            return {"Pick the lock", attempt("pick_lock"), is_free};
        }
        if (fittings.stuck) {
            return {"Force", attempt("force_door"), is_free};
        }
        return {"Open", {{"command_type", "open_door"}, {"direction", name_of(toward)}}, is_free};
    }

    bool has_victory() const override { return std::ranges::any_of(adventure_.quests, &Adventure::Quest::concludes); }

private:
    const Adventure& adventure_;
};

} // namespace

const Adventure* adventure_of(const run::World& world) {
    return dynamic_cast<const Adventure*>(world.rules().script.get());
}

void begin_adventure(run::World& world, const Adventure& adventure) {
    world.set_scenario(std::make_unique<AdventureScenario>(world, adventure));
    world.state().mode = run::Mode::town;
    for (const auto& [gate, fittings] : adventure.doors) {
        world.doors().set_first_position(gate, fittings.starts_open);
    }
}

} // namespace lintel::osrlib
