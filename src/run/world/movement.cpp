#include "run/world/movement.hpp"

#include "run/mechanisms/doors.hpp"
#include "run/mechanisms/ice.hpp"
#include "run/world/locations.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::run {
namespace {

std::int64_t divided_up(std::int64_t dividend, std::int64_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

/// Rounded down, by Newton's method.
std::int64_t length_of(Point vector) {
    const std::int64_t squared = vector.x * vector.x + vector.y * vector.y;
    std::int64_t root = std::abs(vector.x) + std::abs(vector.y);
    while (root > 0 && root > squared / root) {
        root = (root + squared / root) / 2;
    }
    return root;
}

std::int64_t side_of(const rules::Pace& pace) {
    return pace.square_mm * micrometres_per_mm;
}

bool is_watched(const World& world) {
    return std::ranges::any_of(world.subsystems(), [](const auto& subsystem) { return subsystem->watches_motion(); });
}

bool can_move(const World& world) {
    return world.is_afoot() && is_party_alive(world);
}

bool bars_party(const World& world, const rules::Hazard& hazard, Place place) {
    return hazard.is_cleared ? !world.state().cleared.contains(place) && hazard.is_present.holds(world.state().values)
                             : hazard.bars && !has_power(world, hazard.safe);
}

/// The toll that the party would pay to get past a barrier now, if it has to and can.
std::optional<rules::Toll> toll_due(const World& world, const rules::Barrier& barrier) {
    std::optional<rules::Toll> toll = rules::toll_of(world.rules(), barrier);
    const bool is_due =
        toll && toll->needs.holds(world.state().values) && !has_power(world, rules::passing(world.rules(), barrier));
    return is_due ? std::move(toll) : std::nullopt;
}

void step_onto(World& world, Square square) {
    const Place from = world.state().at;
    rules::Move move{.arrival = rules::Move::Arrival::walked, .from = from, .to = {from.floor, square}};
    const std::optional<Direction> toward = direction_between(from.square, square);
    if (!toward) {
        perform(world, move, {.way = Telling::Way::step});
        world.react();
        return;
    }
    move.toward = *toward;
    rules::find_barrier(world.rules(), from, *toward, [&](const rules::Barrier& barrier) {
        if (std::optional<rules::Toll> toll = toll_due(world, barrier)) {
            move.changes = std::move(toll->changes);
            if (barrier.kind == rules::Barrier::Kind::crate) {
                const Square rest = step(square, *toward);
                Table fields = where(world, move.to);
                fields.append("to_x", rest.x);
                fields.append("to_y", rest.y);
                world.emit("exploration.crate.pushed", std::move(fields),
                           fmt::format("You push it {}.", name_of(*toward)));
            }
        }
        return false;
    });
    come_onto(world, move);
}

/// Moves evenly to a point of the party's square. The alarms that are due on arrival are left to the caller.
/// False if the party died or was taken elsewhere on the way; the time passes all the same.
bool glide(World& world, Point to, Milliseconds duration) {
    State& state = world.state();
    const Place at = state.at;
    const Point from = state.position;
    const Milliseconds start = world.now();
    const Milliseconds end = start + duration;
    bool is_on_course = true;
    while (world.now() < end) {
        const Point before = state.position;
        world.settle();
        is_on_course = is_on_course && state.at == at && state.position == before && is_party_alive(world);
        world.run_toward(is_on_course && is_watched(world) ? std::min(end, world.now() + 1) : end);
        if (is_on_course) {
            const Milliseconds gone = std::min(world.now() - start, duration);
            state.position = {from.x + (to.x - from.x) * gone / duration, from.y + (to.y - from.y) * gone / duration};
        }
    }
    if (is_on_course) {
        state.position = to;
    }
    return is_on_course;
}

/// The motion of a stride along one axis. It is defined millisecond by millisecond, so that splitting changes nothing.
class Axis {
public:
    Axis(World& world, std::int64_t Point::* coordinate, std::int64_t speed, Direction forward)
        : world_(world), coordinate_(coordinate), speed_(speed), heading_(speed < 0 ? opposite(forward) : forward) {}

    /// How long until the party reaches another square, if it ever does as things are.
    std::optional<Milliseconds> time_to_cross() const {
        if (speed_ == 0 || (gap() == 0 && !can_step(world_, world_.state().at, heading_))) {
            return std::nullopt;
        }
        return std::max<Milliseconds>(1, divided_up(gap(), std::abs(speed_)));
    }

    /// Goes no further than the edge of the square. Returns how much further it would have gone, if it got there.
    std::optional<std::int64_t> slide(Milliseconds span) {
        const std::int64_t distance = std::abs(speed_) * span;
        const std::int64_t room = gap();
        advance(std::min(distance, room));
        return speed_ != 0 && distance >= room ? std::optional(distance - room) : std::nullopt;
    }

    void tick() {
        const std::optional<std::int64_t> beyond = can_move(world_) ? slide(1) : std::nullopt;
        if (beyond && can_step(world_, world_.state().at, heading_)) {
            advance(std::min(*beyond, side_of(world_.rules().pace) - 1));
            step_onto(world_, step(world_.state().at.square, heading_));
        }
    }

private:
    void advance(std::int64_t distance) { world_.state().position.*coordinate_ += speed_ < 0 ? -distance : distance; }

    /// To the edge ahead.
    std::int64_t gap() const {
        const rules::Pace& pace = world_.rules().pace;
        const State& state = world_.state();
        const std::int64_t offset = state.position.*coordinate_ - centre_of(pace, state.at.square).*coordinate_;
        return side_of(pace) / 2 + (speed_ < 0 ? offset : -offset);
    }

    World& world_;
    std::int64_t Point::* coordinate_;
    std::int64_t speed_; ///< in micrometres each millisecond
    Direction heading_;
};

Point velocity_of(Point toward, int speed) {
    constexpr std::int64_t longest = 1'000'000'000; // scaled up, so that rounding the length loses nothing
    const std::int64_t scale = longest / std::max(std::abs(toward.x), std::abs(toward.y));
    const std::int64_t length = length_of({toward.x * scale, toward.y * scale});
    const auto part = [&](std::int64_t along) {
        const std::int64_t size = (std::abs(along) * scale * speed + length / 2) / length;
        return along < 0 ? -size : size;
    };
    return {part(toward.x), part(toward.y)};
}

Direction nearest_direction(Point toward) {
    if (std::abs(toward.x) >= std::abs(toward.y)) {
        return toward.x > 0 ? Direction::east : Direction::west;
    }
    return toward.y > 0 ? Direction::south : Direction::north;
}

} // namespace

Point centre_of(const rules::Pace& pace, Square square) {
    const std::int64_t side = side_of(pace);
    return {square.x * side + side / 2, square.y * side + side / 2};
}

int speed_of(const rules::Pace& pace, Gait gait) {
    return gait == Gait::run ? pace.run_mm_per_s : pace.walk_mm_per_s;
}

Milliseconds step_time(const rules::Pace& pace, Gait gait) {
    return divided_up(side_of(pace), speed_of(pace, gait));
}

bool has_power(const World& world, const rules::Condition& condition) {
    return keeps_power(world, condition, world.now());
}

bool keeps_power(const World& world, const rules::Condition& condition, Milliseconds until) {
    const auto is_met = [&](rules::Test test) {
        const auto lends = [&](const auto& subsystem) { return subsystem->lends_until(test.variable) >= until; };
        return test.holds(world.state().values) ||
               (test.is_lower_bound() && std::ranges::any_of(world.subsystems(), lends));
    };
    return condition.holds_if(is_met);
}

bool is_safe(const World& world, Place place) {
    return std::ranges::all_of(world.rules().hazards_at(place),
                               [&](const rules::Hazard& hazard) { return has_power(world, hazard.safe); });
}

const rules::Hazard* barrier_at(const World& world, Place place) {
    for (const rules::Hazard& hazard : world.rules().hazards_at(place)) {
        if (bars_party(world, hazard, place)) {
            return &hazard;
        }
    }
    return nullptr;
}

bool stops_party(const World& world, const rules::Barrier& barrier) {
    if (barrier.gate) {
        return !world.doors().is_passable(barrier.gate);
    }
    const bool bars = barrier.hazard != nullptr ? bars_party(world, *barrier.hazard, barrier.to)
                                                : !has_power(world, rules::passing(world.rules(), barrier));
    return bars && !toll_due(world, barrier);
}

bool can_step(const World& world, Place from, Direction direction) {
    const rules::Rules& rules = world.rules();
    const Place to = step(from, direction);
    bool is_allowed = false;
    for (const std::unique_ptr<Subsystem>& subsystem : world.subsystems()) {
        const Subsystem::Ruling ruling = subsystem->rule_on_step(from, direction);
        if (ruling == Subsystem::Ruling::forbid) {
            return false;
        }
        is_allowed = is_allowed || ruling == Subsystem::Ruling::allow;
    }
    if (is_allowed) {
        return rules.floors[to.floor - 1].contains(to.square);
    }
    return !rules::find_barrier(rules, from, direction,
                                [&](const rules::Barrier& barrier) { return stops_party(world, barrier); });
}

bool walk(World& world, Direction direction, Gait gait) {
    State& state = world.state();
    const rules::Pace& pace = world.rules().pace;
    const Place from = state.at;
    const Place to = step(from, direction);
    const Point start = state.position;
    const Point goal = centre_of(pace, to.square);
    const Point way{goal.x - start.x, goal.y - start.y};
    const std::int64_t along = std::abs(from.square.x != to.square.x ? way.x : way.y);
    const std::int64_t to_edge = along - side_of(pace) / 2;
    const Point edge{start.x + way.x * to_edge / along, start.y + way.y * to_edge / along};
    const std::int64_t distance = length_of(way);
    const Milliseconds whole = divided_up(distance, speed_of(pace, gait));
    const Milliseconds first = divided_up(distance * to_edge / along, speed_of(pace, gait));

    state.facing = direction;
    const bool reaches_edge = glide(world, edge, first);
    const bool crosses = reaches_edge && can_step(world, from, direction);
    if (crosses) {
        step_onto(world, to.square);
    } else if (reaches_edge) {
        world.emit("exploration.party.stopped", {{"direction", name_of(direction)}}, "The way closes in front of you.");
    }
    glide(world, is_party_alive(world) ? centre_of(pace, state.at.square) : state.position, whole - first);
    world.settle();
    return crosses;
}

void stride(World& world, Point toward, Gait gait, Milliseconds duration) {
    const Milliseconds end = world.now() + duration;
    if (toward == Point{}) {
        world.pass_time(duration);
        return;
    }
    const Point velocity = velocity_of(toward, speed_of(world.rules().pace, gait));
    std::array axes{Axis(world, &Point::x, velocity.x, Direction::east),
                    Axis(world, &Point::y, velocity.y, Direction::south)};
    world.state().facing = nearest_direction(toward);
    world.settle();
    while (world.now() < end && can_move(world)) {
        const Milliseconds start = world.now();
        Milliseconds span = is_watched(world) ? 1 : end - start;
        for (const Axis& axis : axes) {
            span = std::min(span, axis.time_to_cross().value_or(span));
        }
        world.run_toward(start + span);
        for (Axis& axis : axes) {
            axis.slide(world.now() - start - 1);
        }
        // One axis at a time, so that no step goes between two rocks that touch at a corner.
        for (Axis& axis : axes) {
            axis.tick();
        }
        world.settle();
    }
    world.pass_time(std::max<Milliseconds>(end - world.now(), 0));
}

void come_onto(World& world, const rules::Move& move) {
    perform(world, move, {.way = Telling::Way::step});
    if (world.state().at == move.to && world.rules().cell(move.to).is_ice) {
        slide(world, move.toward);
    }
    world.react();
}

void jump(World& world, Square square, Point position) {
    world.state().position = position;
    if (square != world.state().at.square) {
        step_onto(world, square);
    }
}

} // namespace lintel::run
