#include "guide/outlook.hpp"
#include "guide/walker.hpp"
#include "rules/puzzle.hpp"
#include "run/mechanisms/doors.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::guide {
namespace {

using Haste = Walker::Haste;
using Kind = prove::Step::Kind;

/// Follows the prover's walkthrough, and asks for a new one whenever play leaves it.
class Bot {
public:
    explicit Bot(run::Game& game) : world_(game.world()), walker_(game, playthrough_.commands) {}

    Playthrough play() && {
        constexpr int most_tries = 100; // in a row that get nowhere
        std::string cause;
        for (int tries = 0; tries < most_tries && !playthrough_.won && playthrough_.failure.empty();) {
            const rules::Values values = world_.state().values;
            const std::size_t visited = world_.state().visited.size();
            try {
                try_to_win();
            } catch (const Interruption& interruption) {
                cause = interruption.cause;
            }
            const bool has_advanced = world_.state().visited.size() > visited ||
                                      (values != world_.state().values && has_not_had(world_.state().values));
            tries = has_advanced ? 0 : tries + 1;
            playthrough_.won = playthrough_.won || world_.state().mode == run::Mode::victory;
        }
        if (!playthrough_.won && playthrough_.failure.empty()) {
            playthrough_.failure = fmt::format("The bot is stuck on {}. {}", describe(world_.state().at), cause);
        }
        return std::move(playthrough_);
    }

private:
    bool has_not_had(const rules::Values& values) {
        const bool is_new = std::ranges::find(had_, values) == had_.end();
        if (is_new) {
            had_.push_back(values);
        }
        return is_new;
    }

    void try_to_win() {
        if (!run::is_party_alive(world_)) {
            walker_.give("revive");
        }
        const Outlook outlook = outlook_of(world_);
        if (outlook.status == Outlook::Status::lost) {
            playthrough_.failure = "The careful party cannot win this game.";
        } else if (outlook.status == Outlook::Status::undecided) {
            playthrough_.failure = "The prover ran out of its budget before it found a way to win.";
        } else if (outlook.status == Outlook::Status::winnable) {
            if (!std::exchange(is_prepared_, true)) {
                for (const Table& command : world_.scenario().preparations()) {
                    walker_.give(command);
                }
            }
            take_steps(outlook.steps);
            if (world_.scenario().has_victory()) {
                throw Interruption{"The walkthrough ended without a win."};
            }
            playthrough_.won = true;
        }
    }

    void take_steps(const std::vector<prove::Step>& steps) {
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const prove::Step& step = steps[index];
            if (step.kind == Kind::race) {
                dash(step);
            } else if (step.kind == Kind::act && index + 1 < steps.size() && steps[index + 1].kind == Kind::race) {
                ++index;
                race(step, steps[index]);
            } else if (step.kind == Kind::act) {
                act(step);
            } else if (step.kind == Kind::step || step.kind == Kind::leap) {
                make_move(step);
            } else if (step.kind == Kind::respawn) {
                walker_.give("respawn");
            } else if (step.kind == Kind::enter && world_.state().at == step.at) {
                walker_.follow(step.path, Haste::none); // put down here, it has to step off and on again
            } else {
                go_to(step);
                finish(step);
            }
        }
    }

    void make_move(const prove::Step& step) {
        const auto set_off = std::find(step.path.rbegin(), step.path.rend(), step.from.square).base();
        go_to({.kind = Kind::enter, .at = step.from, .path = Path(step.path.begin(), set_off)});
        for (int count = 0; count < step.times; ++count) {
            if (step.kind == Kind::step) {
                walker_.prepare(step.toward);
            }
            walker_.give(step.kind == Kind::leap ? "leap" : "move_party", {{"direction", name_of(step.toward)}});
        }
        if (world_.state().at != step.arrives.value_or(step.at)) {
            throw Interruption{"The party keeps landing elsewhere."};
        }
    }

    void finish(const prove::Step& step) {
        if (step.kind == Kind::open) {
            walker_.prepare(step.toward);
        } else if (step.kind == Kind::shoot) {
            const Square target = world_.rules().actions[step.action].at.square;
            walker_.give("shoot", {{"x", target.x}, {"y", target.y}});
        } else if (step.kind == Kind::ride) {
            const Place to = *step.arrives;
            walker_.give("ride_lift", {{"level_number", to.floor}, {"x", to.square.x}, {"y", to.square.y}});
        }
    }

    /// The prover's own path where triggers make the way matter; elsewhere one that goes round traps.
    Path path_to(const prove::Step& step) const {
        const auto here = std::ranges::find(step.path, world_.state().at.square);
        Path given(here, step.path.end());
        if (!given.empty() && !world_.rules().triggers.empty()) {
            return given;
        }
        const Path found = find_route(world_, step.at.square);
        return found.empty() ? given : found;
    }

    /// As near as it can get, if a subsystem will take the step's action from there.
    void go_to(const prove::Step& step) {
        constexpr int most_tries = 40;
        constexpr Milliseconds pause = 500; // for a monster to move out of the way
        for (int tries = 0; world_.state().at != step.at; ++tries) {
            const Place before = world_.state().at;
            const Path path = before.floor == step.at.floor && tries < most_tries ? path_to(step) : Path{};
            if (path.empty()) {
                throw Interruption{fmt::format("It finds no way to {}.", describe(step.at))};
            }
            walker_.follow(path, Haste::none);
            if (step.kind == Kind::act ? is_done(step) || !pursuit_of(step).empty()
                                       : world_.state().at == step.arrives) {
                return;
            }
            if (world_.state().at == before) {
                walker_.wait(pause);
            }
        }
    }

    bool is_done(const prove::Step& step) const {
        const rules::VariableId once = world_.rules().actions[step.action].once;
        return once && world_.state().values[once] > 0;
    }

    Table pursuit_of(const prove::Step& step) const {
        for (const std::unique_ptr<run::Subsystem>& subsystem : world_.subsystems()) {
            if (Table command = subsystem->pursue(step.action); !command.empty()) {
                return command;
            }
        }
        return {};
    }

    void act(const prove::Step& step) {
        constexpr int most_pursuits = 10'000;
        if (!is_done(step)) {
            go_to(step);
        }
        for (int count = 0; count < most_pursuits && !is_done(step); ++count) {
            const Table command = pursuit_of(step);
            if (command.empty()) {
                break;
            }
            walker_.give(command);
        }
        if (is_done(step)) {
            return;
        }
        const rules::Action& action = world_.rules().actions[step.action];
        if (world_.state().at != step.at) {
            throw Interruption{fmt::format("It cannot get to {}.", describe(step.at))};
        }
        if (!run::is_done(world_, action)) {
            walker_.give(world_.scenario().command_for(step.action));
        }
    }

    void dash(const prove::Step& step) {
        walker_.follow(step.path, Haste::race);
        if (world_.state().at != step.at) {
            throw Interruption{"The party does not get through in time."};
        }
    }

    /// Whether a walk crosses the room of a puzzle that is not plain floor yet.
    bool crosses_puzzle(const Path& path) const {
        const rules::Rules& rules = world_.rules();
        return rules.puzzles && std::ranges::any_of(path, [&](Square square) {
                   const auto found = rules.puzzles->by_room.find(rules.cell({world_.state().at.floor, square}).room);
                   return found != rules.puzzles->by_room.end() && found->second.board.has_obstacles() &&
                          !run::is_done(world_, rules.actions[found->second.solve]);
               });
    }

    /// Opens the doors, solves the puzzles and fights the monsters on the way first, if there would be no time for
    /// that.
    void race(const prove::Step& pull, const prove::Step& walk) {
        const rules::Countdown& countdown = *world_.rules().gates[walk.gate].countdown;
        const run::Door& door = world_.doors()[walk.gate];
        go_to(pull);
        if (!raced_.insert(walk.gate).second || crosses_puzzle(walk.path) ||
            time_to_follow(walk.path) > countdown.duration) {
            const Square near = rules::near_side_of(world_.rules().gates[walk.gate]).at.square;
            const Path approach(walk.path.begin(),
                                std::min(std::ranges::find(walk.path, near), walk.path.end() - 1) + 1);
            walker_.follow(approach, Haste::none);
            walker_.heed_urges();
            if (world_.state().at.square == approach.back() && world_.doors().is_hidden(walk.gate)) {
                walker_.give("search");
            }
            go_to({.kind = Kind::enter, .at = pull.at});
        }
        if (door.shuts_at && !door.held) {
            walker_.wait(*door.shuts_at - world_.now());
        }
        if (world_.state().values[countdown.thrown] == 0) {
            walker_.give("use");
        }
        dash(walk);
    }

    Milliseconds time_to_follow(const Path& path) const {
        const rules::Pace& pace = world_.rules().pace;
        Milliseconds time = 0;
        for (std::size_t index = 0; index + 1 < path.size(); ++index) {
            const Direction direction = *direction_between(path[index], path[index + 1]);
            time += time_to_prepare(world_, {world_.state().at.floor, path[index]}, direction) +
                    run::step_time(pace, fastest_gait(pace));
        }
        return time;
    }

    const run::World& world_;
    Playthrough playthrough_;
    Walker walker_;
    bool is_prepared_ = false;
    std::set<rules::GateId> raced_;
    std::vector<rules::Values> had_; ///< at the ends of earlier tries
};

} // namespace

Playthrough solve(run::Game& game) {
    return Bot(game).play();
}

} // namespace lintel::guide
