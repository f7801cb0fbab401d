#include "run/saves/archive.hpp"
#include "run/world/movement.hpp"
#include "run/world/world.hpp"

#include <fmt/format.h>

#include <charconv>

namespace lintel::run {
namespace {

void archive_member(Archive& archive, Member& member) {
    archive.text("id", member.id);
    archive.text("name", member.name);
    archive.integer("max_hit_points", member.max_hit_points, 1, Member::most_hit_points);
    archive.integer("hit_points", member.hit_points, 0, member.max_hit_points);
    archive.map("items", member.items, [](Archive& one, std::string& id, int& count) {
        one.text("id", id);
        one.integer("count", count, 1, Member::most_of_an_item);
    });
}

void archive_body(Archive& archive, State& state, const rules::Pace& pace) {
    archive.place("at", state.at);
    const Point centre = centre_of(pace, state.at.square);
    const std::int64_t half = pace.square_mm * micrometres_per_mm / 2;
    archive.integer("x_micrometres", state.position.x, centre.x - half, centre.x + half);
    archive.integer("y_micrometres", state.position.y, centre.y - half, centre.y + half);
    archive.direction("facing", state.facing);
}

/// Only those that have changed.
void archive_values(Archive& archive, World& world) {
    rules::Values& values = world.state().values;
    std::map<rules::VariableId, int> changed;
    for (const rules::VariableId id : world.rules().variables.ids()) {
        if (values[id] != world.rules().variables[id].initial) {
            changed[id] = values[id];
        }
    }
    archive.map("variables", changed, [&](Archive& one, rules::VariableId& id, int& value) {
        one.variable("name", id, world.index());
        one.integer("value", value);
    });
    values = rules::initial_values(world.rules().variables);
    for (const auto& [id, value] : changed) {
        values[id] = value;
    }
}

void archive_squares(Archive& archive, State& state) {
    const auto name_place = [](Archive& one, Place& place) { one.place("at", place); };
    archive.set("cleared", state.cleared, name_place);
    archive.set("visited", state.visited, name_place);
    archive.map("searched", state.searched, [](Archive& one, Place& place, Searched& searched) {
        one.place("at", place);
        one.integer("room_traps", searched.room_traps);
        one.integer("construction", searched.construction);
    });
    archive.optional("last_rest", state.last_rest, &Archive::place);
    archive.place("last_safe", state.last_safe);
}

/// As text, since JavaScript cannot hold 64 bits in a number.
void archive_stream(Archive& archive, std::string& name, Random& stream) {
    constexpr int hexadecimal = 16;
    std::string digits = fmt::format("{:016x}", stream.state());
    archive.text("name", name);
    archive.text("state", digits);
    std::uint64_t state = 0;
    const char* const last = digits.data() + digits.size();
    const auto [end, error] = std::from_chars(digits.data(), last, state, hexadecimal);
    archive.require(error == std::errc() && end == last, "streams");
    stream = Random(state);
}

} // namespace

void World::archive(Archive& archive) {
    archive.choice("mode", state_.mode, mode_names);
    archive.boolean("logic_only", beginning_.logic_only);
    archive.data("began_from", beginning_.progress);
    archive.time("time_ms", now_);
    archive_body(archive, state_, rules_.pace);
    archive.require(!is_in_town() || !is_afoot(), "mode");
    archive.list("party", state_.party, archive_member);
    archive.require(!state_.party.empty() && state_.party.size() <= State::most_members, "party");
    archive.integer("coins_gp", state_.coins_gp);
    archive.integer("deaths", state_.deaths, 0, std::numeric_limits<int>::max() / 2);
    archive_values(archive, *this);
    archive.map("flags", state_.flags, [](Archive& one, std::string& key, Value& value) {
        one.text("key", key);
        one.data("value", value);
    });
    archive_squares(archive, state_);
    archive_cells(archive);
    archive.map("streams", streams_, archive_stream);
    for (int number = 0; number < std::ssize(subsystems_); ++number) {
        archive.group(subsystem_names_[number], [&](Archive& group) { archive_subsystem(group, number); });
    }
}

void World::archive_cells(Archive& archive) {
    constexpr int all_sides = 15;
    archive.set("changed_cells", changed_cells_, [&](Archive& one, Place& place) {
        one.place("at", place);
        rules::Cell cell = rules_.cell(place);
        one.boolean("open", cell.open);
        one.integer("height", cell.height);
        one.integer("walls", cell.walls, 0, all_sides);
        one.integer("ground", cell.ground.index, -1, rules_.grounds.size() - 1);
        one.integer("room", cell.room.index, -1, rules_.rooms.size() - 1);
        if (one.is_reading()) {
            rules_.floors[place.floor - 1][place.square] = cell;
        }
    });
}

void World::archive_subsystem(Archive& archive, int number) {
    Subsystem& subsystem = *subsystems_[number];
    subsystem.archive(archive);

    std::vector<Agenda::Item> before;
    for (const Agenda::Item& item : agenda_.items()) {
        if (item.owner == number) {
            before.push_back(item);
        }
    }
    std::vector<Agenda::Item> after = before;
    archive.list("alarms", after, [&](Archive& one, Agenda::Item& item) {
        one.time("due_ms", item.due);
        one.integer("kind", item.alarm.kind);
        one.integer("subject", item.alarm.subject);
        one.require(item.due >= now_ && subsystem.expects(item.alarm), "alarms");
    });
    if (archive.is_reading()) {
        for (const Agenda::Item& item : before) {
            agenda_.cancel(number, item.alarm);
        }
        for (const Agenda::Item& item : after) {
            agenda_.set({item.due, number, item.alarm});
        }
    }
}

} // namespace lintel::run
