#include "run/world/scenario.hpp"

#include "run/mechanisms/doors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::run {

Scenario::Level Scenario::level_of(int floor) const {
    return {world.rules().id, floor};
}

int Scenario::floor_of(Level level) const {
    return level.dungeon_id == world.rules().id && level.number <= std::ssize(world.rules().floors) ? level.number : 0;
}

std::optional<Scenario::Area> Scenario::area_entered(Place from, Place to) const {
    const rules::RoomId id = world.rules().cell(to).room;
    if (!id || id == world.rules().cell(from).room) {
        return std::nullopt;
    }
    const rules::Room& room = world.rules().rooms[id];
    if (room.id.empty() && room.name.empty()) {
        return std::nullopt;
    }
    return Area{room.id.empty() ? fmt::format("room-{}", room.number) : room.id, room.name};
}

bool Scenario::can_hold_party(Place place) const {
    return world.rules().cell(place).open;
}

rules::Changes Scenario::setting(const std::string& key, const Value& value) const {
    const rules::VariableId flag = world.index().variable(rules::Variable::Kind::flag, key);
    return flag ? rules::Changes{rules::Change::assign(flag, value.boolean() ? 1 : 0)} : rules::Changes{};
}

std::vector<Table> Scenario::preparations() const {
    std::vector<Table> commands;
    for (const rules::VariableId id : world.rules().variables.ids()) {
        const rules::Variable& variable = world.rules().variables[id];
        if (variable.story && world.state().values[id] == 0) {
            commands.push_back({{"command_type", "set_flag"}, {"key", variable.id}, {"value", true}});
        }
    }
    return commands;
}

Table Scenario::command_for(rules::ActionId action) const {
    return {{"command_type", world.rules().actions[action].verb == rules::Verb::beat ? "attack" : "use"}};
}

Scenario::Opening Scenario::opening(rules::GateId gate, Direction toward) const {
    const bool is_unlocked = world.doors().is_unlocked(gate);
    const rules::Latch* latch = is_unlocked ? nullptr : world.doors().usable_latch(gate, toward);
    if (latch != nullptr && !latch->password.empty()) {
        return {"Speak", {{"command_type", "speak"}, {"word", latch->password}}, true};
    }
    const auto spends = [](const rules::Change& change) { return change.amount <= 0; };
    const std::vector<rules::Latch>& latches = world.rules().gates[gate].latches;
    const bool has_label = !is_unlocked && !latches.empty() && !latches.front().label.empty();
    return {has_label ? std::string_view(latches.front().label) : "Open",
            {{"command_type", "open_door"}, {"direction", name_of(toward)}},
            is_unlocked || (latch != nullptr && std::ranges::none_of(latch->changes, spends))};
}

} // namespace lintel::run
