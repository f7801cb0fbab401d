#include "rules/lines.hpp"

#include "base/limits.hpp"
#include "run/built_in.hpp"
#include "run/commands/things.hpp"
#include "run/mechanisms/ice.hpp"
#include "run/world/locations.hpp"
#include "run/world/movement.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::run {
namespace {

constexpr Milliseconds shooting_time = 600;
constexpr Milliseconds leaping_time = 600;

/// The shot at an action from the party's square, whether or not it can be made now.
std::optional<rules::Move> shot_at(const World& world, rules::ActionId action) {
    for (rules::Move& shot : rules::shots_at(world.rules(), action)) {
        if (shot.from == world.state().at) {
            return std::move(shot);
        }
    }
    return std::nullopt;
}

std::optional<rules::Move> leap_toward(const World& world, Direction toward) {
    for (rules::Move& leap : rules::leaps_from(world.rules(), world.state().at, toward)) {
        if (has_power(world, leap.needs)) {
            return std::move(leap);
        }
    }
    return std::nullopt;
}

Outcome shoot(World& world, const Table& command) {
    const Place target{world.state().at.floor, {command["x"].small_integer(), command["y"].small_integer()}};
    for (const rules::ActionId id : world.index().actions_at(target)) {
        const std::optional<rules::Move> shot = shot_at(world, id);
        if (!shot) {
            continue;
        }
        if (is_done(world, world.rules().actions[id])) {
            return Rejection{"exploration.use.already_done", "That has been done already."};
        }
        if (!shot->is_open(world.state().values)) {
            return Rejection{"exploration.use.not_ready",
                             fmt::format("It will not work until {}.", what_is_lacking(world, shot->needs))};
        }
        world.emit("exploration.party.shot", where(world, target),
                   fmt::format("You take aim to the {}.", name_of(shot->toward)));
        use_thing(world, id);
        world.pass_time(shooting_time);
        return {};
    }
    return Rejection{"exploration.shot.no_target", "Nothing there can be reached from here, along a clear line."};
}

Outcome leap(World& world, const Table& command) {
    const Direction toward = direction_of(command["direction"]);
    const std::optional<rules::Move> move = leap_toward(world, toward);
    if (!move) {
        return Rejection{
            "exploration.leap.none", "There is no gap there that you can leap.", {{"direction", name_of(toward)}}};
    }
    world.state().facing = toward;
    world.state().position = centre_of(world.rules().pace, move->to.square);
    world.emit("exploration.party.leapt", where(world, move->to), fmt::format("You leap {}.", name_of(toward)));
    come_onto(world, *move);
    world.pass_time(leaping_time);
    finish_slide(world);
    return {};
}

class Lines final : public Subsystem {
public:
    explicit Lines(World& host) : Subsystem(host) {
        for (const rules::ActionId id : world.rules().actions.ids()) {
            if (world.rules().actions[id].range) {
                targets_.push_back(id);
            }
        }
    }

    void add_offers(std::vector<Offer>& offers) const override {
        for (const rules::ActionId id : targets_) {
            const rules::Action& action = world.rules().actions[id];
            if (const std::optional<rules::Move> shot = shot_at(world, id);
                shot && shot->is_open(world.state().values)) {
                offers.push_back({action.label.empty() ? "Shoot" : action.label,
                                  action.object,
                                  {{"command_type", "shoot"}, {"x", action.at.square.x}, {"y", action.at.square.y}},
                                  shot->toward});
            }
        }
        for (const Direction toward : all_directions) {
            if (leap_toward(world, toward)) {
                offers.push_back(
                    {"Leap", "the gap", {{"command_type", "leap"}, {"direction", name_of(toward)}}, toward});
            }
        }
    }

private:
    std::vector<rules::ActionId> targets_;
};

} // namespace

Extension lines_extension() {
    return {"lines",
            {{"shoot",
              "Uses the ranged thing on a square, along a clear line.",
              shoot,
              {Field::integer("x", 0, limits::floor_side), Field::integer("y", 0, limits::floor_side)}},
             {"leap", "Leaps the gap that lies that way.", leap, {Field::direction()}}},
            {{"exploration.party.shot", "The party uses the thing on this square from afar; its own event follows.",
              where_fields()},
             {"exploration.party.leapt", "The party leaps to this square.", where_fields()}},
            make_subsystem<Lines>};
}

} // namespace lintel::run
