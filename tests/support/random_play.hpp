#pragma once

#include "base/random.hpp"
#include "run/world/movement.hpp"
#include "run/world/world.hpp"

namespace lintel::support {

/// A player who does anything, in any order, but keeps off unsafe ground unless told to be reckless.
class RandomPlayer {
public:
    enum class Manner {
        careful,
        reckless ///< walks into harm, and has a referee who meddles with doors
    };

    RandomPlayer(Random random, Manner manner) : random_(random), manner_(manner) {}

    Table next(const run::World& world) {
        if (world.state().mode == run::Mode::game_over) {
            return {{"command_type", "revive"}};
        }
        heading_ = random_.chance(1, 3) ? random_.pick(all_directions) : heading_;
        const Value direction = name_of(heading_);
        const Value gait = random_.chance(1, 2) ? "run" : "walk";
        const int roll = random_.below(100);
        if (roll < 45 && may_enter(world, step(world.state().at, heading_))) {
            return {{"command_type", "move_party"}, {"direction", direction}, {"gait", gait}};
        }
        if (roll < 53 && may_roam(world)) {
            return stride(gait);
        }
        if (roll < 70) {
            return {{"command_type", "open_door"}, {"direction", direction}};
        }
        if (roll < 82 && may_use(world)) {
            return {{"command_type", "use"}};
        }
        return rarer(world, direction);
    }

private:
    bool may_enter(const run::World& world, Place place) const {
        return manner_ == Manner::reckless || run::is_safe(world, place);
    }

    bool may_roam(const run::World& world) const {
        const Place at = world.state().at;
        for (const Square square : squares_of({at.square.x - 2, at.square.y - 2, 5, 5})) {
            if (!may_enter(world, {at.floor, square})) {
                return false;
            }
        }
        return true;
    }

    bool may_use(const run::World& world) const {
        for (const rules::ActionId id : world.index().actions_at(world.state().at)) {
            if (const std::optional<Place> to = world.rules().actions[id].leads_to; to && !may_enter(world, *to)) {
                return false;
            }
        }
        return true;
    }

    /// No further than two squares.
    Table stride(const Value& gait) {
        const int east = random_.between(-3, 3);
        const int south = random_.between(-3, 3);
        return {{"command_type", "stride"}, {"toward", List{east, south}}, {"gait", gait}, {"ms", random_.below(750)}};
    }

    Table rarer(const run::World& world, const Value& direction) {
        switch (random_.below(manner_ == Manner::reckless ? 13 : 10)) {
        case 0:
            return {{"command_type", "close_door"}, {"direction", direction}};
        case 1:
            return {{"command_type", "grant_item"}, {"character_id", "character-0001"}, {"item_id", "iron_spikes"}};
        case 2:
            return {{"command_type", "wedge_door"}, {"direction", direction}};
        case 3:
            return {{"command_type", "clear_rubble"}, {"direction", direction}};
        case 4:
            return {{"command_type", "speak"}, {"word", "xyzzy"}};
        case 5:
            return {{"command_type", "attack"}};
        case 6:
            return {{"command_type", "search"}};
        case 7:
            if (may_ride(world)) {
                return {{"command_type", "ride_lift"}, {"level_number", random_.between(1, 2)}};
            }
            return {{"command_type", "cast_light"}};
        case 8:
        case 9:
            return {{"command_type", "advance_time"}, {"n", random_.below(9000)}, {"unit", "millisecond"}};
        default:
            return meddling(world, direction);
        }
    }

    bool may_ride(const run::World& world) const {
        for (const rules::Lift& lift : world.rules().lifts) {
            for (const rules::Lift::Stop& stop : lift.stops) {
                if (!may_enter(world, stop.at)) {
                    return false;
                }
            }
        }
        return true;
    }

    Table meddling(const run::World& world, const Value& direction) {
        constexpr std::array keys{"open", "open", "wedged", "unlocked", "discovered"};
        const Place at = world.state().at;
        Table command{{"command_type", "set_door_state"},
                      {"dungeon_id", world.rules().id},
                      {"level_number", at.floor},
                      {"x", at.square.x},
                      {"y", at.square.y},
                      {"direction", direction}};
        const char* const key = random_.pick(keys);
        command.append(key, random_.chance(1, 2));
        return command;
    }

    Random random_;
    Manner manner_;
    Direction heading_ = Direction::east;
};

} // namespace lintel::support
