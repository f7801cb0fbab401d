// For a host that plays its own fights and puzzles.
#include "base/words.hpp"
#include "document/text.hpp"
#include "run/built_in.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::run {
namespace {

Rejection unknown_thing(const World& world, const std::string& id) {
    constexpr std::size_t most_candidates = 2000;
    std::vector<std::string_view> known;
    for (const rules::Thing& thing : world.rules().things) {
        if (!thing.id.empty() && known.size() < most_candidates) {
            known.emplace_back(thing.id);
        }
    }
    const std::string guess = did_you_mean(id, known);
    return {"session.command.unknown_thing",
            fmt::format("Nothing has the id {}.{}{}", document::quoted(id), guess.empty() ? "" : " ", guess),
            {{"id", id}}};
}

Outcome complete(World& world, const Table& command) {
    const std::string& id = command["id"].text();
    const auto thing = std::ranges::find(world.rules().things, id, &rules::Thing::id);
    if (thing == world.rules().things.end()) {
        return unknown_thing(world, id);
    }
    const bool is_earned =
        thing->action && world.rules().actions[thing->action].verb.manner == rules::Verb::Manner::earn;
    if (is_earned && is_done(world, world.rules().actions[thing->action])) {
        return Rejection{"exploration.use.already_done", "That has been done already.", {{"id", id}}};
    }
    const auto completes = [&](const auto& subsystem) { return subsystem->complete(thing->action); };
    if (!is_earned || std::ranges::none_of(world.subsystems(), completes)) {
        return Rejection{"session.command.not_completable",
                         fmt::format("{} is no monster or puzzle. The party works other things with use and open_door.",
                                     document::quoted(id)),
                         {{"id", id}}};
    }
    return {};
}

} // namespace

CommandType complete_command() {
    return {"complete",
            "Settles a monster as beaten or a puzzle as solved, wherever the party is. What it carried is the party's.",
            complete,
            {{"id", Field::Type::label}},
            any_mode,
            CommandType::Role::referee};
}

} // namespace lintel::run
