#include "run/mechanisms/traps.hpp"

#include "run/built_in.hpp"
#include "run/mechanisms/doors.hpp"
#include "run/saves/archive.hpp"
#include "run/world/locations.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::run {
namespace {

using Reach = rules::Trap::Reach;

// A breath that ends just as the gas thins is still taken.
enum TrapAlarm { breath, harm_starts, harm_ends, rearm };

constexpr int all_percent = 100; // percent

/// These count from the springing.
Milliseconds harm_starts_after(const rules::Trap& trap) {
    return trap.delay + (trap.rise * trap.harmful_percent + all_percent - 1) / all_percent;
}

Milliseconds harm_ends_after(const rules::Trap& trap) {
    return trap.delay + trap.rise + trap.full + trap.fall * (all_percent - trap.harmful_percent) / all_percent;
}

Milliseconds fallen_after(const rules::Trap& trap) {
    return trap.delay + trap.rise + trap.full + trap.fall;
}

struct Phase {
    std::string_view name;
    Milliseconds percent = 0;
};

Phase phase_after(const rules::Trap& trap, Milliseconds elapsed) {
    if (elapsed < trap.delay) {
        return {"sprung"};
    }
    if (elapsed < trap.delay + trap.rise) {
        return {"rising", (elapsed - trap.delay) * all_percent / trap.rise};
    }
    if (elapsed < trap.delay + trap.rise + trap.full) {
        return {"full", all_percent};
    }
    if (elapsed < fallen_after(trap)) {
        return {"falling", (fallen_after(trap) - elapsed) * all_percent / trap.fall};
    }
    return {trap.rearm ? "arming" : "spent"};
}

} // namespace

Traps::Traps(World& host) : Subsystem(host), traps_(host.rules().traps.size()) {}

std::optional<Milliseconds> Traps::harmless_at(rules::TrapId id) const {
    return is_armed(id) ? std::nullopt
                        : std::optional(*traps_[id].sprung_at + harm_ends_after(world.rules().traps[id]));
}

void Traps::announce(std::string_view code, rules::TrapId id, std::string text) {
    const rules::Trap& trap = world.rules().traps[id];
    const Place at = trap.at;
    Table fields = about(world, at, trap.id);
    const Scenario::Level level = world.scenario().level_of(at.floor);
    fields.append("trap_ref", fmt::format("{}:{}:{},{}", level.dungeon_id, level.number, at.square.x, at.square.y));
    fields.append("kind", trap.name);
    world.emit(code, std::move(fields), std::move(text));
}

void Traps::on_enter(Place from) {
    for (const rules::TrapId id : world.index().traps_at(world.state().at)) {
        if (is_armed(id) && from != world.state().at && world.is_afoot()) {
            spring(id);
        }
    }
}

void Traps::spring(rules::TrapId id) {
    const rules::Trap& trap = world.rules().traps[id];
    traps_[id] = {world.now()};
    announce("exploration.trap.sprung", id, fmt::format("Click. You have sprung the {}.", trap.name));
    if (trap.reach == Reach::square) {
        harm_party(world, trap.harm);
    } else {
        set_alarm({harm_starts, id.index}, world.now() + harm_starts_after(trap));
        set_alarm({harm_ends, id.index}, world.now() + harm_ends_after(trap));
    }
    if (trap.rearm) {
        set_alarm({rearm, id.index}, world.now() + fallen_after(trap) + *trap.rearm);
    }
}

void Traps::ring(Alarm alarm) {
    const rules::TrapId id{alarm.subject};
    const rules::Trap& trap = world.rules().traps[id];
    switch (alarm.kind) {
    case breath:
        traps_[id].breathed = 0;
        harm_party(world, trap.harm);
        break;
    case harm_starts:
        harmful_.insert(id);
        if (trap.reach == Reach::line) {
            announce("exploration.trap.fired", id, fmt::format("The {} fires.", trap.name));
        }
        break;
    case harm_ends:
        harmful_.erase(id);
        cancel_alarm({breath, id.index});
        break;
    default:
        traps_[id] = {};
        announce("exploration.trap.armed", id, fmt::format("The {} is armed again.", trap.name));
    }
}

bool Traps::expects(Alarm alarm) const {
    return alarm.kind <= rearm && alarm.subject < traps_.size();
}

void Traps::settle() {
    for (auto next = harmful_.begin(); next != harmful_.end();) {
        const rules::TrapId id = *next++;
        const rules::Trap& trap = world.rules().traps[id];
        if (trap.reach == Reach::room) {
            const rules::RoomId room = world.rules().cell(trap.at).room;
            follow_breath(id, room && world.rules().cell(world.state().at).room == room);
        } else if (is_in_line(trap)) {
            harmful_.erase(id);
            harm_party(world, trap.harm);
        }
    }
}

void Traps::follow_breath(rules::TrapId id, bool is_breathing) {
    const Milliseconds every = world.rules().traps[id].every;
    const std::optional<Milliseconds> full_at = due({breath, id.index});
    if (is_breathing && !full_at) {
        set_alarm({breath, id.index}, world.now() + std::max<Milliseconds>(every - traps_[id].breathed, 1));
    } else if (!is_breathing && full_at > world.now()) {
        traps_[id].breathed = every - (*full_at - world.now());
        cancel_alarm({breath, id.index});
    }
}

/// The line runs both ways from the trap's square, as far as rock or a shut door.
bool Traps::is_in_line(const rules::Trap& trap) const {
    const State& state = world.state();
    const Point centre = centre_of(world.rules().pace, trap.at.square);
    const bool runs_east = trap.facing == Direction::east || trap.facing == Direction::west;
    const std::int64_t offset = runs_east ? state.position.y - centre.y : state.position.x - centre.x;
    const int ahead = runs_east ? state.at.square.x - trap.at.square.x : state.at.square.y - trap.at.square.y;
    if (state.at.floor != trap.at.floor || std::abs(offset) > trap.reach_mm * micrometres_per_mm) {
        return false;
    }
    const Direction forward = runs_east ? Direction::east : Direction::south;
    const Direction way = ahead < 0 ? opposite(forward) : forward;
    const auto is_clear = [&](rules::GateId gate) { return world.doors().is_passable(gate); };
    Place place = trap.at;
    for (int left = std::abs(ahead); left > 0; --left, place = step(place, way)) {
        if (!world.rules().adjoins(place, way) || !std::ranges::all_of(world.doors().toward(place, way), is_clear)) {
            return false;
        }
    }
    return true;
}

bool Traps::watches_motion() const {
    return std::ranges::any_of(harmful_,
                               [&](rules::TrapId id) { return world.rules().traps[id].reach == Reach::line; });
}

void Traps::archive(Archive& archive) {
    archive.pool("traps", traps_, [](Archive& one, Status& status) {
        one.optional("sprung_at_ms", status.sprung_at, &Archive::time);
        one.time("breathed_ms", status.breathed);
    });
    archive.set("harmful", harmful_, [&](Archive& one, rules::TrapId& id) { one.id("trap", id, world.rules().traps); });
}

void Traps::describe(Table& state, Scope scope) const {
    List traps;
    for (const rules::TrapId id : traps_.ids()) {
        const rules::Trap& trap = world.rules().traps[id];
        if (scope.covers(trap.at.floor)) {
            const std::optional<Milliseconds> sprung_at = traps_[id].sprung_at;
            const Phase phase = sprung_at ? phase_after(trap, world.now() - *sprung_at) : Phase{"armed"};
            Table described = thing_at(trap.at, trap.origin);
            described.append("id", text_or_null(trap.id));
            described.append("kind", trap.name);
            described.append("phase", phase.name);
            described.append("percent", phase.percent);
            described.append("sprung_at_ms", sprung_at ? Value(*sprung_at) : Value());
            traps.emplace_back(std::move(described));
        }
    }
    state.append("traps", std::move(traps));
}

Extension traps_extension() {
    const std::vector<Field> fields =
        about_fields({Field::text("trap_ref"), Field::text("kind"), Field::text("character_id").optional()});
    return {"traps",
            {},
            {{"exploration.trap.sprung", "The party has entered the square of an armed trap.", fields},
             {"exploration.trap.fired", "A bolt is out.", fields},
             {"exploration.trap.armed", "A trap is armed again.", fields}},
            make_subsystem<Traps>};
}

} // namespace lintel::run
