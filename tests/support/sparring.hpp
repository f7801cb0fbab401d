#pragma once

#include "run/world/progress.hpp"

namespace lintel::support {

/// For tests of what lies beneath combat: the monster on the party's square stands still, and gives in to `attack`.
inline run::Extension sparring() {
    const auto attack = [](run::World& world, const Table& /*command*/) -> run::Outcome {
        for (const rules::ActionId id : world.index().actions_at(world.state().at)) {
            const rules::Action& action = world.rules().actions[id];
            if (action.verb == rules::Verb::beat && run::can_do(world, action)) {
                run::do_action(world, id);
                world.pass_time(1000);
                return {};
            }
        }
        return run::Rejection{"exploration.attack.no_target", "There is nothing here to attack."};
    };
    return {"sparring", {{"attack", {}, attack}}};
}

} // namespace lintel::support
