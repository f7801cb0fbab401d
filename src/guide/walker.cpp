#include "guide/walker.hpp"

#include "document/json.hpp"
#include "run/mechanisms/doors.hpp"
#include "run/mechanisms/traps.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"

#include <algorithm>

namespace lintel::guide {
namespace {

bool is_along(Direction one, Direction other) {
    return one == other || one == opposite(other);
}

} // namespace

Walker::Walker(run::Game& game, std::vector<std::string>& commands)
    : game_(game), world_(game.world()), commands_(commands),
      gait_(fastest_gait(world_.rules().pace) == run::Gait::run ? "run" : "walk"),
      speed_(run::speed_of(world_.rules().pace, fastest_gait(world_.rules().pace))) {}

void Walker::give(std::string_view command_type, const Table& fields) {
    Table command{{"command_type", command_type}};
    for (const Entry& entry : fields) {
        command.append(entry.key, entry.value);
    }
    give(command);
}

void Walker::give(const Table& command) {
    const run::Result result = game_.send(command);
    if (!result.accepted()) {
        throw Interruption{result.error ? result.error->message : result.rejection->text};
    }
    commands_.push_back(document::print_json(command));
    if (world_.state().mode == run::Mode::victory) {
        throw Interruption{"The game is won."};
    }
    if (!run::is_party_alive(world_)) {
        throw Interruption{"The party keeps dying."};
    }
}

void Walker::wait(Milliseconds span) {
    if (span > 0) {
        give("advance_time", {{"n", span}, {"unit", "millisecond"}});
    }
}

void Walker::heed_urges() {
    constexpr int most_urges = 10'000;
    for (int count = 0; count < most_urges; ++count) {
        Table urged;
        for (const std::unique_ptr<run::Subsystem>& subsystem : world_.subsystems()) {
            // A later extension outranks an earlier one, so that a fight comes before a puzzle.
            if (Table command = subsystem->urge(); !command.empty()) {
                urged = std::move(command);
            }
        }
        if (urged.empty()) {
            return;
        }
        give(urged);
    }
    throw Interruption{"The party is kept busy without end."};
}

void Walker::open(rules::GateId gate, Direction direction) {
    const run::Doors& doors = world_.doors();
    if (doors.is_hidden(gate)) {
        give("search");
    }
    wait(doors.clear_at(gate) - world_.now());
    // A lock may take many tries to pick. A wrong word is accepted too, so the tries are counted.
    constexpr int most_tries = 1000;
    for (int tries = 0; tries < most_tries && !doors[gate].open; ++tries) {
        give(world_.scenario().opening(gate, direction).command);
    }
}

void Walker::prepare(Direction direction) {
    const Place at = world_.state().at;
    for (const rules::GateId gate : world_.doors().toward(at, direction)) {
        if (gate) {
            open(gate, direction);
        }
    }
    const rules::Hazard* barrier = run::barrier_at(world_, step(at, direction));
    if (barrier != nullptr && barrier->is_cleared && run::has_power(world_, barrier->safe)) {
        give("clear_rubble", {{"direction", name_of(direction)}});
    }
}

void Walker::rest_if_hurt() {
    const auto is_hurt = [](const run::Member& member) { return member.hit_points < member.max_hit_points; };
    if (world_.state().last_rest == world_.state().at && std::ranges::any_of(world_.state().party, is_hurt)) {
        give("use");
    }
}

rules::TrapId Walker::gun_at(Square square) const {
    for (const rules::TrapId id : world_.index().traps_at({world_.state().at.floor, square})) {
        if (world_.rules().traps[id].reach == rules::Trap::Reach::line && world_.subsystem<run::Traps>().is_armed(id)) {
            return id;
        }
    }
    return {};
}

/// `ahead` starts on the party's square. It has to go straight across the line of each gun in a row, without a stop.
bool Walker::can_run_past(std::span<const Square> ahead) const {
    const Direction direction = *direction_between(ahead[0], ahead[1]);
    for (std::size_t index = 1; const rules::TrapId id = gun_at(ahead[index]); ++index) {
        const rules::Trap& gun = world_.rules().traps[id];
        const Milliseconds past_line = speed_ * gun.delay / 1000 - world_.rules().pace.square_mm / 2;
        if (past_line <= gun.reach_mm || is_along(direction, gun.facing) || index + 1 == ahead.size() ||
            ahead[index + 1] != step(ahead[index], direction) || !run::can_step(world_, gun.at, direction)) {
            return false;
        }
    }
    return true;
}

void Walker::stride(Direction direction, Milliseconds span) {
    const Square toward = step(Square{}, direction);
    give("stride", {{"toward", List{toward.x, toward.y}}, {"gait", gait_}, {"ms", span}});
}

/// Steps on and back, and lets the bolt go by.
void Walker::trip_gun(rules::TrapId gun, Direction direction) {
    const rules::Trap& trap = world_.rules().traps[gun];
    const auto time_to_cover = [&](std::int64_t micrometres) { return micrometres / speed_ + 1; };
    if (is_along(direction, trap.facing)) {
        const std::int64_t room = std::min(trap.reach_mm, world_.rules().pace.square_mm / 2 - speed_ / 500 - 1);
        stride(clockwise(direction), time_to_cover(std::max<std::int64_t>(room, 0) * run::micrometres_per_mm));
    }
    const run::Point centre = run::centre_of(world_.rules().pace, trap.at.square);
    const run::Point position = world_.state().position;
    const std::int64_t to_centre =
        std::abs(is_along(direction, Direction::east) ? centre.x - position.x : centre.y - position.y);
    const Milliseconds span = time_to_cover(to_centre - world_.rules().pace.square_mm * run::micrometres_per_mm / 2);
    stride(direction, span);
    stride(opposite(direction), span);
    wait(world_.subsystem<run::Traps>().harmless_at(gun).value_or(0) - world_.now());
}

void Walker::follow(const Path& path, Haste haste) {
    const int floor = world_.state().at.floor;
    bool is_running_past = false;
    for (std::size_t index = 0; index + 1 < path.size(); ++index) {
        const Place here{floor, path[index]};
        const Direction direction = *direction_between(path[index], path[index + 1]);
        if (haste == Haste::none && !is_running_past) {
            heed_urges();
            rest_if_hurt();
        }
        if (world_.state().at != here) {
            return;
        }
        prepare(direction);
        const rules::TrapId gun = gun_at(path[index + 1]);
        is_running_past = gun && can_run_past(std::span(path).subspan(index));
        if (gun && !is_running_past && haste == Haste::none) {
            trip_gun(gun, direction);
        }
        if (world_.state().at != here || !run::can_step(world_, here, direction)) {
            return;
        }
        give("move_party", {{"direction", name_of(direction)}, {"gait", gait_}});
    }
}

} // namespace lintel::guide
