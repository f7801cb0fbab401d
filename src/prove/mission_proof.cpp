#include "base/words.hpp"
#include "prove/findings.hpp"
#include "prove/mission_network.hpp"
#include "prove/tour.hpp"

#include <fmt/core.h>

namespace lintel::prove {
namespace {

/// Turns a walk into a step for every room entered.
class RoomNarrator {
public:
    explicit RoomNarrator(const MissionNetwork& graph)
        : mission_(graph.mission), network_(graph.network), is_looted_(mission_.rooms.size()) {}

    std::vector<Step> narrate(const Walk& walk) && {
        enter(mission_.start, "Start in", {});
        for (const Deed& deed : walk.deeds) {
            const Move& move = network_.moves[deed.move];
            const rules::Mission::Passage& passage = mission_.passages[move.source.index];
            std::vector<std::string> used = passage.needs;
            if (move.source.kind == Source::Kind::unlock) {
                used.emplace_back("a small key");
            } else if (at_ == passage.to) {
                continue; // unlocking the door took the party through it
            }
            if (at_ != passage.from) {
                enter(passage.from, "Go back to", {});
            }
            enter(passage.to, "Go to", used);
        }
        return std::move(steps_);
    }

private:
    void enter(int index, std::string_view verb, const std::vector<std::string>& used) {
        const rules::Mission::Room& room = mission_.rooms[index];
        std::string text =
            fmt::format("{} room {}{}{}.", verb, room.name, used.empty() ? "" : " with ", listed(used, "and"));
        std::vector<std::string> loot = room.gives;
        if (room.small_keys > 0) {
            loot.insert(loot.begin(), room.small_keys == 1 ? "a small key" : counted(room.small_keys, "small key"));
        }
        if (room.goal) {
            text += " It is the goal.";
        } else if (!is_looted_[index] && !loot.empty()) {
            text += fmt::format(" Take {}.", listed(loot, "and"));
        }
        is_looted_[index] = true;
        at_ = index;
        steps_.push_back(
            {.kind = room.goal ? Step::Kind::win : Step::Kind::enter, .text = std::move(text), .room = room.name});
    }

    const rules::Mission& mission_;
    const Network& network_;
    std::vector<bool> is_looted_;
    std::vector<Step> steps_;
    int at_ = 0;
};

std::vector<Obstacle> obstacles_after(const MissionNetwork& graph, const Analysis& analysis, const State& state) {
    const Standstill standstill = find_standstill(analysis, state);
    std::vector<Obstacle> obstacles;
    for (const MoveId id : standstill.blocked) {
        const Move& move = graph.network.moves[id];
        const rules::Mission::Passage& passage = graph.mission.passages[move.source.index];
        if (passage.spends_key && move.source.kind != Source::Kind::unlock) {
            continue;
        }
        std::vector<std::string> missing;
        for_each_test(move.needs, [&](Test test) {
            if (!test.holds(standstill.values)) {
                missing.push_back(graph.labels[test.variable]);
            }
        });
        if (!missing.empty()) {
            obstacles.push_back(
                {.text = fmt::format("the way from room {} to room {} needs {}", graph.mission.rooms[passage.from].name,
                                     graph.mission.rooms[passage.to].name, listed(missing, "and")),
                 .source = passage.source});
        }
    }
    return obstacles;
}

void warn_of_rooms(const MissionNetwork& graph, const Analysis& analysis, const Options& options, Diagnostics& out) {
    const Network& network = graph.network;
    const Tour asked{Flags<Node>(network.nodes.size(), 1), Flags<Variable>(network.variable_count())};
    Budget budget(budget_for_warnings(options));
    try {
        const Tour tour = Tourist(analysis, budget).tour(asked);
        for (const NodeId node : network.nodes.ids()) {
            if (const auto& room = graph.mission.rooms[node.index]; tour.nodes[node] == 0) {
                out.push_back({.code = "room.unreachable",
                               .severity = Severity::warning,
                               .message = fmt::format("No play reaches room {}.", room.name),
                               .advice = "Give it a way in, or remove it.",
                               .source = room.source});
            }
        }
    } catch (const OutOfBudget&) {
        out.push_back(report_unchecked_warnings());
    }
}

} // namespace

Proof prove(const rules::Mission& mission, const Options& options) {
    const MissionNetwork graph(mission);
    const Analysis analysis(graph.network);
    const Solution solution = solve(analysis, options);
    Proof proof{.verdict = solution.verdict, .states = solution.states};
    if (solution.win) {
        proof.walkthrough = RoomNarrator(graph).narrate(*solution.win);
    }
    if (solution.loss) {
        proof.counterexample = RoomNarrator(graph).narrate(*solution.loss);
        const Move& losing = graph.network.moves[solution.loss->deeds.back().move];
        proof.diagnostics.push_back(report_softlock(proof.counterexample.back(),
                                                    losing.source.kind == Source::Kind::unlock,
                                                    obstacles_after(graph, analysis, solution.loss->end)));
        proof.diagnostics.back().source = mission.passages[losing.source.index].source;
    }
    if (proof.verdict == Verdict::unfinishable) {
        proof.diagnostics.push_back(report_unfinishable(obstacles_after(graph, analysis, graph.network.start)));
        SourcePosition& source = proof.diagnostics.back().source;
        source = source ? source : mission.rooms[mission.start].source;
    }
    if (proof.verdict == Verdict::undecided) {
        proof.diagnostics.push_back(report_undecided(options.budget));
    } else if (options.warnings) {
        warn_of_rooms(graph, analysis, options, proof.diagnostics);
    }
    return proof;
}

} // namespace lintel::prove
