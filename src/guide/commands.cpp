#include "guide/guide.hpp"
#include "guide/outlook.hpp"
#include "rules/ids.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

namespace lintel::guide {
namespace {

/// A timed door's lever cannot be thrown again until it has sprung back.
std::string advice_for(const run::World& world, const prove::Step& step) {
    const bool is_thrown = step.kind == prove::Step::Kind::act && step.action &&
                           world.index().gate_timed_by(world.rules().actions[step.action]) &&
                           run::is_done(world, world.rules().actions[step.action]);
    return is_thrown ? "Let the timed door shut. " + step.text : step.text;
}

run::Outcome get_hint(run::World& world, const Table& /*command*/) {
    constexpr std::array<std::string_view, 4> status_names{"won", "winnable", "lost", "undecided"};
    constexpr std::array<std::string_view, 4> summaries{
        "The game is won.", "Revive the party.",
        "The game can no longer be won, short of spells, potions or a dash through harm.",
        "There are too many ways to go on for the prover to say whether the game can still be won."};
    const Outlook outlook = outlook_of(world);
    const auto status = static_cast<std::size_t>(outlook.status);
    Table hint{{"status", status_names.at(status)}, {"text", summaries.at(status)}};
    if (outlook.status == Outlook::Status::winnable && run::is_party_alive(world) && !outlook.steps.empty()) {
        const prove::Step& next = outlook.steps.front();
        List path;
        for (const Square square : next.path) {
            path.emplace_back(List{square.x, square.y});
        }
        hint.set("text", advice_for(world, next));
        hint.append("floor", next.at.floor);
        hint.append("x", next.at.square.x);
        hint.append("y", next.at.square.y);
        hint.append("id",
                    run::text_or_null(std::string(rules::Ids(world.rules()).of_step(next.action, next.gate, next.at))));
        hint.append("path", std::move(path));
        hint.append("steps_left", outlook.steps.size());
        hint.append("assumes", List(outlook.assumes.begin(), outlook.assumes.end()));
    }
    world.reply("hint", std::move(hint));
    return {};
}

run::Outcome revive(run::World& world, const Table& /*command*/) {
    if (run::is_party_alive(world)) {
        return run::wrong_mode("revive", world.state().mode);
    }
    const Place place = revival_place(world);
    run::restore_party(world);
    world.state().mode = world.is_in_town() ? run::Mode::town : run::Mode::exploring;
    world.emit("exploration.party.revived", {}, "The party wakes, whole again.");
    run::relocate(world, place);
    return {};
}

} // namespace

run::Extension extension() {
    using run::Mode;
    return {"guide",
            {{"get_hint",
              "Adds `hint` to the result: the next step, or that the game is lost, proved from the present state.",
              get_hint,
              {},
              run::any_mode,
              run::CommandType::Role::query},
             {"revive", "Brings a dead party back.", revive, {}, {Mode::game_over, Mode::exploring, Mode::town}}},
            {{"exploration.party.revived", "The party is alive again, and may be somewhere else."}}};
}

} // namespace lintel::guide
