#include "prove/explain/findings.hpp"

#include "base/words.hpp"
#include "prove/explain/narration.hpp"
#include "prove/explain/obstacles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lintel::prove {
namespace {

constexpr std::size_t most_named = 4;

/// "a; b; c; d; and 3 more"
std::string first_few(const std::vector<std::string>& items, std::string_view separator) {
    std::string text;
    for (std::size_t index = 0; index < std::min(items.size(), most_named); ++index) {
        text.append(index > 0 ? separator : "").append(items[index]);
    }
    return items.size() > most_named ? fmt::format("{}{}and {} more", text, separator, items.size() - most_named)
                                     : text;
}

std::string describe_obstacles(const std::vector<Obstacle>& obstacles) {
    std::vector<std::string> texts(obstacles.size());
    std::ranges::transform(obstacles, texts.begin(), &Obstacle::text);
    return texts.empty() ? "no way leads on" : first_few(texts, "; ");
}

Diagnostic pointing_at(Position position, Diagnostic diagnostic) {
    diagnostic.place = position.place;
    diagnostic.source = position.source;
    return diagnostic;
}

} // namespace

Diagnostic report_undecided(const Model& model, const Analysis& analysis, std::int64_t budget) {
    std::vector<std::string> causes;
    std::optional<Position> first;
    const auto add_cause = [&](std::string_view noun, std::string_view what, const auto& is_one) {
        std::vector<std::string> places;
        std::set<std::string> seen;
        for (const MoveId id : analysis.network.moves.ids()) {
            if (is_one(id)) {
                const rules::Move& move = model.sources[analysis.network.moves[id].origin];
                const Position position = position_of(model.rules, move);
                const std::string place = name_place(model.rules, position.place.value_or(move.to));
                first = first.value_or(position);
                if (seen.insert(place).second) {
                    places.push_back(place);
                }
            }
        }
        if (!places.empty()) {
            causes.push_back(
                fmt::format("{} {}, at {}", counted(std::ssize(places), noun), what, first_few(places, ", ")));
        }
    };
    add_cause("step", "that may not be undone", [&](MoveId id) { return analysis.is_irreversible(id); });
    add_cause("thing", "that can be left behind", [&](MoveId id) {
        return analysis.traits.moves[id].kind == MoveKind::gain && analysis.reversible[id] != 0 &&
               analysis.free_for_losing()[id] == 0;
    });
    add_cause("door", "on which a key can be spent",
              [&](MoveId id) { return analysis.traits.moves[id].kind == MoveKind::spend; });

    const bool has_pushes = std::ranges::any_of(analysis.irreversible_moves(), [&](MoveId id) {
        const rules::Move& move = model.sources[analysis.network.moves[id].origin];
        return move.kind == rules::Move::Kind::walk && model.rules.cell(move.to).crate && !move.changes.empty();
    });
    std::string message = model.is_partial ? "A timed door has too many walks to try, so nothing is proven."
                                           : fmt::format("The proof ran out of its budget of {}, so nothing is proven.",
                                                         counted(budget, "state"));
    message += causes.empty() ? "" : fmt::format(" What makes it hard: {}.", first_few(causes, "; "));
    return pointing_at(first.value_or(Position{}),
                       {.code = "proof.undecided",
                        .message = std::move(message),
                        .advice = has_pushes ? "Keep to a few crates in a room, and give it resets = true."
                                             : "Raise the budget, or let the party undo some of those steps."});
}

Diagnostic report_lost(const Model& model, const LostPrize& lost, const std::vector<Step>& play) {
    const rules::Prize& prize = *lost.prize;
    const rules::Action& action = model.rules.actions[prize.action];
    const Position position = action.source ? Position{.source = action.source} : position_of(model.rules, action.at);
    if (lost.verdict == Verdict::undecided) {
        return pointing_at(
            position, {.code = "proof.missable_unchecked",
                       .severity = Severity::note,
                       .message = fmt::format("It was not checked whether {}, or any later chest or tool, can be lost.",
                                              prize.label),
                       .advice = "To have one checked whatever it takes, give it required = true."});
    }
    if (lost.verdict == Verdict::unfinishable) {
        return pointing_at(position, {.code = "proof.unfinishable",
                                      .message = fmt::format("No play gets {}, which is required.", prize.label),
                                      .advice = "Put it where the party can get it before it reaches a goal."});
    }
    const Step& last = play.back();
    return pointing_at(position,
                       {.code = prize.is_required ? "proof.required_lost" : "proof.missable",
                        .severity = prize.is_required ? Severity::error : Severity::note,
                        .message = fmt::format("{} can be lost for good, by this step at {}: {}",
                                               capitalized(prize.label), name_place(model.rules, last.at), last.text),
                        .advice = "Add a way back to it, or bar that step until the party has it."});
}

Diagnostic report_undecided(const rules::Expectation& expectation) {
    return {.code = "proof.undecided",
            .message = fmt::format("The proof could not tell whether the party gets to {} only with \"{}\".",
                                   expectation.label, expectation.only_with),
            .advice = "Raise the budget.",
            .source = expectation.source};
}

Diagnostic report_breach(const Model& model, const Breach& breach, const std::vector<Step>& play) {
    const rules::Expectation& expectation = *breach.expectation;
    const Values values = state_after(model.network, breach.play.value()).values;
    return {.code = "proof.sequence_break",
            .message = fmt::format("The party can get to {} {}.", expectation.label,
                                   words_for_lack(model.rules, expectation.needs, values)),
            .advice = fmt::format("Close the way that it takes, or ask for less than \"{}\".", expectation.only_with),
            .place = position_of(model.rules, play.back().at).place,
            .source = expectation.source};
}

Diagnostic report_unfinishable(const Model& model) {
    const std::vector<Obstacle> obstacles = obstacles_after(model, model.network.start);
    const bool has_goal = !model.rules.goals.empty() && !rules::area_at(model.start.at);
    return pointing_at(!obstacles.empty()
                           ? obstacles.front().position
                           : position_of(model.rules, has_goal ? model.rules.goals.front().at : model.start.at),
                       {.code = "proof.unfinishable",
                        .message = fmt::format("The party cannot reach a goal: {}.", describe_obstacles(obstacles)),
                        .advice = obstacles.empty() ? "Join the goal to the start." : obstacles.front().advice});
}

Diagnostic report_softlock(const Model& model, const Play& loss, const std::vector<Step>& counterexample) {
    const rules::Move& move = model.sources[loss.back()];
    const Step& last = counterexample.back();
    const auto spent = std::ranges::find_if(move.changes, [](const Change& change) { return change.amount < 0; });
    const char* advice = "Add a way back, or bar this step until the party has all that it needs.";
    if (spent != move.changes.end()) {
        advice = model.rules.variables[spent->variable].kind == Variable::Kind::state
                     ? "Add a refill that stays within reach, or lower the cost."
                     : "Add a key that cannot be locked away, or give this door a key of its own.";
    }
    const Position position = rules::area_at(last.at) ? position_of(model.rules, move)
                                                      : Position{last.gate ? model.rules.gates[last.gate].at : last.at};
    const State lost = state_after(model.network, loss);
    const bool is_killed = lost.at == model.network.dead && model.rules.respawns.empty();
    return pointing_at(position, {.code = "proof.softlock",
                                  .message = fmt::format("This step can lose the game: {} After it, {}.", last.text,
                                                         is_killed ? "the party lands on ground that kills it"
                                                                   : describe_obstacles(obstacles_after(model, lost))),
                                  .advice = advice});
}

std::vector<rules::Assumption> list_assumptions(const rules::Rules& rules, const std::vector<Step>& walkthrough) {
    std::vector<rules::Assumption> assumed;
    std::set<std::string> seen;
    const auto assume = [&](const rules::Assumption& assumption) {
        if (seen.insert(assumption.tag).second) {
            assumed.push_back(assumption);
        }
    };
    std::ranges::for_each(rules.assumes, assume);
    for (const rules::Variable& variable : rules.variables) {
        if (variable.story) {
            assume(rules::Assumption::given(variable));
        }
    }
    // A lock that the walkthrough avoids may still be the way out of somewhere, so the verdict rests on each.
    for (const rules::Gate& gate : rules.gates) {
        for (const rules::Latch& latch : gate.latches) {
            if (latch.assumes) {
                assume(*latch.assumes);
            }
        }
    }
    for (const Step& step : walkthrough) {
        if (step.gate && rules.gates[step.gate].secret) {
            assume(rules::Assumption::at(rules::Assumption::Kind::secret_door, rules.gates[step.gate].at));
        }
    }
    return assumed;
}

} // namespace lintel::prove
