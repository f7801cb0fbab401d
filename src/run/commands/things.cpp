#include "run/commands/things.hpp"

#include "base/words.hpp"
#include "run/built_in.hpp"
#include "run/commands/travel.hpp"
#include "run/world/locations.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

namespace lintel::run {
namespace {

using Manner = rules::Verb::Manner;

void announce_use(World& world, const rules::Action& action) {
    std::string text = as_narration(action.text);
    if (action.verb.manner == Manner::take || action.verb.manner == Manner::earn) {
        announce_acquired(world, leader(world), items_gained(world, action), 0, std::move(text), action.id);
    } else {
        world.emit(action.verb.event.empty() ? "exploration.thing.used" : action.verb.event,
                   about(world, action.at, action.id), std::move(text));
    }
}

Outcome use(World& world, const Table& /*command*/) {
    for (const std::unique_ptr<Subsystem>& subsystem : world.subsystems()) {
        if (subsystem->use()) {
            return {};
        }
    }
    Rejection rejection{"exploration.use.nothing", "There is nothing here to use."};
    for (const rules::ActionId id : world.index().actions_at(world.state().at)) {
        const rules::Action& action = world.rules().actions[id];
        if (world.rules().script || !is_for_using(action)) {
            continue;
        }
        if (is_journey(action)) {
            return take_stairs(world);
        }
        if (can_do(world, action)) {
            use_thing(world, id);
            return {};
        }
        if (!is_done(world, action)) {
            rejection = {"exploration.use.not_ready",
                         fmt::format("It will not work until {}.", what_is_lacking(world, action.needs))};
        } else if (action.verb.manner == Manner::revisit) {
            announce_use(world, action);
            return {};
        } else if (action.verb.manner != Manner::take) {
            rejection = {"exploration.use.already_done", "That has been done already."};
        }
    }
    return rejection;
}

} // namespace

std::string label_of(const rules::Action& action) {
    return action.label.empty() ? capitalized(action.verb.name) : action.label;
}

bool is_for_using(const rules::Action& action) {
    return action.verb.manner != Manner::earn;
}

std::vector<std::string> items_gained(const World& world, const rules::Action& action) {
    std::vector<std::string> ids;
    for (const rules::Change& gain : action.changes) {
        using Kind = rules::Variable::Kind;
        const rules::Variable& variable = world.rules().variables[gain.variable];
        if (gain.amount > 0 && !variable.is_silent && (variable.kind == Kind::part || variable.kind == Kind::keys)) {
            ids.push_back(variable.id);
        }
    }
    return ids;
}

void use_thing(World& world, rules::ActionId id) {
    const rules::Action& action = world.rules().actions[id];
    if (action.verb.manner == Manner::rest) {
        restore_party(world);
    }
    announce_use(world, action);
    do_action(world, id);
}

rules::ActionId usable_here(const World& world) {
    for (const rules::ActionId id : world.index().actions_at(world.state().at)) {
        const rules::Action& action = world.rules().actions[id];
        if (is_for_using(action) && can_do(world, action)) {
            return id;
        }
    }
    return {};
}

Extension things_extension() {
    return {"things",
            {{"use", "Takes, throws, reads, drinks, wakes or rests at the thing on the party's square.", use}},
            {{"exploration.thing.used", "Something that has no event of its own has been used.", about_fields()},
             {"exploration.lever.thrown", "A lever has been thrown.", about_fields()},
             {"exploration.word.read", "An inscription has been read.", about_fields()},
             {"exploration.fountain.drunk", "The party has drunk from a fountain.", about_fields()},
             {"exploration.lift.woken", "A lift's stop has been woken.", about_fields()},
             {"exploration.party.rested", "The party has rested, and is whole again.", about_fields()}}};
}

} // namespace lintel::run
