#include "cards/trial.hpp"
#include "compile/compile.hpp"
#include "document/text.hpp"
#include "pieces/catalog.hpp"
#include "prove/prove.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::cards {
namespace {

constexpr std::int64_t mission_trial_budget = 20'000;

/// The card as a graph sheet that is won by choosing to stop in one area. If that is proven, the party can come back
/// to the area whatever else it does.
model::Dungeon sheet_that_ends_in(const MissionCard& card, int area) {
    model::Dungeon sheet = card.sheet;
    const std::vector<model::Thing*> areas = sheet.definitions_of("area");
    const auto add = [&](int to, Value thing) {
        List things = areas[to]->fields["things"].list();
        things.push_back(std::move(thing));
        areas[to]->fields.set("things", std::move(things));
    };
    add(card.entry, "start");
    add(area, Table{{"piece", "control"}, {"id", "the trial's end"}, {"once", true}});
    add(area, Table{{"piece", "goal"}, {"needs", "the trial's end"}});
    if (card.beat != MissionCard::Beat::tool) {
        sheet.starts_with.emplace_back(the_tool);
    }
    return sheet;
}

prove::Verdict verdict_of(const rules::Rules& rules) {
    return prove::prove(rules, {.budget = mission_trial_budget, .detail = prove::Detail::verdict, .warnings = false})
        .verdict;
}

Diagnostic mission_unsolvable(const Graph::Area& area, prove::Verdict verdict) {
    const char* const fault = verdict == prove::Verdict::unfinishable ? "No play reaches the area {}."
                              : verdict == prove::Verdict::undecided
                                  ? "The way to the area {} has too many states to prove."
                                  : "Some play cuts the party off from the area {}.";
    return {.code = "card.unsolvable",
            .message = fmt::format(fmt::runtime(fault), document::quoted(area.id)),
            .advice = "The rest of the dungeon may hang on any area, so the party must always be able to come back to "
                      "each.",
            .source = area.source};
}

bool can_skip_the_tool(const MissionCard& card) {
    model::Dungeon sheet = sheet_that_ends_in(card, card.exit);
    Graph graph = graph_in(sheet);
    for (Graph::Area& area : graph.areas) {
        for (model::Thing& thing : area.things) {
            if (thing.fields["id"].text() == the_tool) {
                thing.fields.set("needs", the_tool);
            }
        }
    }
    sheet.definitions.clear();
    add_graph(graph, sheet);
    const compile::Compiled compiled = compile::compile(sheet, pieces::catalog());
    return compiled.rules && verdict_of(*compiled.rules) != prove::Verdict::unfinishable;
}

} // namespace

Diagnostics try_mission(const MissionCard& card) {
    for (int area = 0; area < std::ssize(card.graph.areas); ++area) {
        compile::Compiled compiled = compile::compile(sheet_that_ends_in(card, area), pieces::catalog());
        if (!compiled.rules) {
            return std::move(compiled.diagnostics);
        }
        if (const prove::Verdict verdict = verdict_of(*compiled.rules); verdict != prove::Verdict::proven) {
            return {mission_unsolvable(card.graph.areas[area], verdict)};
        }
    }
    if (card.beat == MissionCard::Beat::tool && can_skip_the_tool(card)) {
        return {{.code = "card.mission",
                 .message = "The party can reach this card's exit without the tool.",
                 .advice = "All that follows counts on it. Give a passage on the way when = \"tool\".",
                 .source = card.graph.areas[card.exit].source}};
    }
    return {};
}

} // namespace lintel::cards
