#include "run/built_in.hpp"
#include "run/mechanisms/doors.hpp"
#include "run/mechanisms/ice.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace lintel::run {
namespace {

Gait gait_of(const Table& command) {
    return command["gait"].text() == "run" ? Gait::run : Gait::walk;
}

Outcome check_able_to_move(const World& world) {
    if (!is_party_alive(world)) {
        return Rejection{"exploration.move.cannot_move", "Nobody in the party can move."};
    }
    return {};
}

std::string why_blocked(const World& world, Direction direction) {
    const Doors& doors = world.doors();
    const std::optional<rules::Barrier> barrier =
        rules::find_barrier(world.rules(), world.state().at, direction,
                            [&](const rules::Barrier& each) { return stops_party(world, each); });
    if (!barrier) {
        return "Something is in the way.";
    }
    if (barrier->gate && !doors.is_hidden(barrier->gate)) {
        return doors[barrier->gate].opening ? "The door is still opening." : "The door is shut.";
    }
    if (const rules::Hazard* hazard = barrier->hazard) {
        return hazard->toll ? fmt::format("You cannot cross the {} until {}.", hazard->name,
                                          what_is_lacking(world, hazard->toll->needs))
                            : fmt::format("The way is barred by {}.", hazard->name);
    }
    switch (barrier->kind) {
    case rules::Barrier::Kind::cliff:
        return "It is too steep.";
    case rules::Barrier::Kind::one_way:
        return "It leads only the other way.";
    case rules::Barrier::Kind::seal:
        return fmt::format("You are sealed in until {}.",
                           what_is_lacking(world, rules::passing(world.rules(), *barrier)));
    case rules::Barrier::Kind::crate:
        return "It will not be pushed that way.";
    default:
        return "A wall is in the way.";
    }
}

Outcome move_party(World& world, const Table& command) {
    const Direction direction = direction_of(command["direction"]);
    if (Outcome rejection = check_able_to_move(world)) {
        return rejection;
    }
    if (world.state().sliding) {
        finish_slide(world);
        return {};
    }
    for (const std::unique_ptr<Subsystem>& subsystem : world.subsystems()) {
        if (subsystem->redirect_step(direction, gait_of(command))) {
            return {};
        }
    }
    if (!can_step(world, world.state().at, direction)) {
        return Rejection{
            "exploration.move.blocked", why_blocked(world, direction), {{"direction", name_of(direction)}}};
    }
    walk(world, direction, gait_of(command));
    finish_slide(world);
    return {};
}

Outcome stride_party(World& world, const Table& command) {
    if (Outcome rejection = check_able_to_move(world)) {
        return rejection;
    }
    const List& toward = command["toward"].list();
    stride(world, {toward[0].integer(), toward[1].integer()}, gait_of(command), command["ms"].integer());
    return {};
}

/// Whether two steps lead to a square that touches the party's at a corner.
bool can_round_corner(const World& world, Square to) {
    const Place from = world.state().at;
    return std::ranges::any_of(all_directions, [&](Direction first) {
        const Place between = step(from, first);
        const std::optional<Direction> second = direction_between(between.square, to);
        const auto is_simple = [&](Place at, Direction toward) {
            const rules::Cell there = world.rules().cell(step(at, toward));
            return can_step(world, at, toward) && (!there.crate || world.state().values[there.crate] == 0) &&
                   barrier_at(world, step(at, toward)) == nullptr;
        };
        return second && is_simple(from, first) && is_simple(between, *second);
    });
}

Outcome put_party_at(World& world, Point millimetres) {
    if (Outcome rejection = check_able_to_move(world)) {
        return rejection;
    }
    const rules::Rules& rules = world.rules();
    const Grid<rules::Cell>& cells = rules.floors[world.state().at.floor - 1];
    const std::int64_t side = rules.pace.square_mm;
    if (millimetres.x < 0 || millimetres.y < 0 || millimetres.x / side >= cells.width() ||
        millimetres.y / side >= cells.height()) {
        return Rejection{"session.command.out_of_bounds", "That point is off the map."};
    }
    const Place from = world.state().at;
    const Place to{from.floor, {static_cast<int>(millimetres.x / side), static_cast<int>(millimetres.y / side)}};
    // The host has its own idea of the way there, so only a step to a neighbour is held to the rules for steps.
    if (const std::optional<Direction> direction = direction_between(from.square, to.square)) {
        if (!can_step(world, from, *direction)) {
            return Rejection{
                "exploration.move.blocked", why_blocked(world, *direction), {{"direction", name_of(*direction)}}};
        }
    } else if (std::abs(to.square.x - from.square.x) == 1 && std::abs(to.square.y - from.square.y) == 1) {
        if (!can_round_corner(world, to.square)) {
            return Rejection{"exploration.move.blocked", "There is no way round that corner."};
        }
    } else if (const rules::Cell cell = cells[to.square];
               to != from && (!cell.open || (cell.crate && world.state().values[cell.crate] > 0) ||
                              !world.doors().is_passable(cell.gate) || barrier_at(world, to) != nullptr)) {
        return Rejection{"exploration.move.blocked", "The party cannot stand there."};
    }
    jump(world, to.square, {millimetres.x * micrometres_per_mm, millimetres.y * micrometres_per_mm});
    return {};
}

Outcome set_position(World& world, const Table& command) {
    return put_party_at(world, {command["x_mm"].integer(), command["y_mm"].integer()});
}

Outcome set_square(World& world, const Table& command) {
    const std::int64_t side = world.rules().pace.square_mm;
    const auto middle = [&](const Value& square) { return square.small_integer() * side + side / 2; };
    return put_party_at(world, {middle(command["x"]), middle(command["y"])});
}

Outcome turn_party(World& world, const Table& command) {
    State& state = world.state();
    state.facing = direction_of(command["facing"]);
    world.emit("exploration.party.turned",
               {{"x", state.at.square.x}, {"y", state.at.square.y}, {"facing", command["facing"]}});
    return {};
}

Outcome clear_rubble(World& world, const Table& command) {
    const Direction direction = direction_of(command["direction"]);
    const Place at = step(world.state().at, direction);
    const bool is_in_reach = world.rules().adjoins(world.state().at, direction) &&
                             world.doors().is_passable(world.rules().gate_on_edge(world.state().at, direction));
    const rules::Hazard* hazard = is_in_reach ? barrier_at(world, at) : nullptr;
    if (hazard == nullptr || !hazard->is_cleared) {
        return Rejection{
            "exploration.rubble.none", "There is nothing there to clear.", {{"direction", name_of(direction)}}};
    }
    if (!has_power(world, hazard->safe)) {
        return Rejection{"exploration.rubble.no_tool", fmt::format("You have nothing to clear {} with.", hazard->name)};
    }
    world.state().cleared.insert(at);
    world.emit("exploration.rubble.cleared", {{"x", at.square.x}, {"y", at.square.y}}, "You clear the way.");
    world.pass_time(clearing_time);
    return {};
}

} // namespace

Extension movement_extension() {
    constexpr Milliseconds longest_stride = 144 * turn_time;
    constexpr auto player = CommandType::Role::player;
    const Field gait = Field::choice("gait", {"walk", "run"}).optional("walk");
    const Field x = Field::integer("x");
    const Field y = Field::integer("y");
    const std::vector<Field> pose{x, y, Field::direction("facing")};
    return {
        "movement",
        {{"move_party",
          "Goes to the centre of the next square.",
          move_party,
          {Field::direction(), gait},
          afoot,
          player,
          true},
         {"stride",
          "Moves freely along a vector, sliding on walls.",
          stride_party,
          {{"toward", Field::Type::vector}, gait, Field::integer("ms", 0, longest_stride)},
          afoot,
          player,
          true},
         {"set_position",
          "Puts the party on a point of its floor, for a host that moves it itself.",
          set_position,
          {Field::integer("x_mm"), Field::integer("y_mm")}},
         {"set_square",
          "Puts the party on the centre of a square of its floor, as set_position does.",
          set_square,
          {x, y}},
         {"turn_party", "Faces another way.", turn_party, {Field::direction("facing")}, afoot, player, true},
         {"clear_rubble", "Clears the next square.", clear_rubble, {Field::direction()}}},
        {{"exploration.party.moved", "The party has entered a square.", pose, Visibility::player, "party_moved"},
         {"exploration.party.turned", "The party has turned.", pose, Visibility::player, "party_moved"},
         {"exploration.party.stopped", "The way closed during a step, and the party goes back.", {Field::direction()}},
         {"exploration.rubble.cleared", "A square has been cleared for good.", {x, y}}}};
}

} // namespace lintel::run
