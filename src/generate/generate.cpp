#include "generate/generate.hpp"

#include "base/limits.hpp"
#include "cards/collection.hpp"
#include "compile/compile.hpp"
#include "generate/dig/dig.hpp"
#include "generate/furnish/demands.hpp"
#include "generate/furnish/furnish.hpp"
#include "generate/graph/graph_layout.hpp"
#include "generate/layout/layout.hpp"
#include "generate/mission/beats.hpp"
#include "generate/mission/conformity.hpp"
#include "generate/mission/director.hpp"
#include "generate/mission/things.hpp"
#include "generate/stock/stock.hpp"
#include "generate/story/story.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace lintel::generate {
namespace {

/// Plans that are tried before a request is refused for its cards.
constexpr int most_rounds = 40;
/// And before a dungeon that its users' cards spoil between them is given up.
constexpr int most_unsound_rounds = 3;
constexpr std::size_t usual_things_a_room = 4;

/// How one dungeon is dealt.
struct Care {
    int round = 0;
    bool stocks_warily = false;
    bool seals_rooms = false; ///< see `GraphLayout::seal_rooms`
    std::optional<prove::Verdict> flawed_graph;
};

Settings settings_asked_by(const Request& request) {
    Settings settings;
    settings.set(request.cards().settings);
    settings.set(request.settings);
    return settings;
}

int floors_for(const Plan& plan) {
    return plan.request.floors.value_or(plan.settings.beats.empty() ? default_floors : floors_in(plan.settings.beats));
}

void require_possible(const Plan& plan) {
    const Request& request = plan.request;
    const Settings& settings = plan.settings;
    require_known_steps(request);
    if (request.has_floors() && (request.floors || request.size || !request.layout.empty())) {
        throw Refusal("request.from", "A dungeon that is only stocked keeps its own floors, so it takes no number "
                                      "of floors, size or layout.");
    }
    if (request.has_graph() && !request.layout.empty()) {
        throw Refusal("request.from", "A graph is laid out by its own passages, so it takes no layout.");
    }
    if (request.has_floors()) {
        return;
    }
    const Size cell = settings.cell_size().value_or(Size{});
    if (settings.door_width > std::min(cell.width, cell.height) - 2) {
        throw Refusal("setting.invalid", fmt::format("A cell of {} has no room for a doorway {} squares wide.",
                                                     settings.cell, settings.door_width));
    }
    const int floors = request.has_graph() ? request.floors.value_or(1) : floors_for(plan);
    const Size size = floor_size(plan);
    if (floors < 1 || floors > limits::floors) {
        throw Refusal("limit.floors",
                      fmt::format("A dungeon has from 1 floor to the limit of {}, not {}.", limits::floors, floors));
    }
    model::require_floor_within_limits(size.width, size.height);
    if (const std::int64_t squares = std::int64_t{floors} * size.width * size.height; squares > limits::squares) {
        throw Refusal("limit.squares",
                      fmt::format("{} floors of {} x {} are {} squares, which is over the limit of {}.", floors,
                                  size.width, size.height, squares, limits::squares));
    }
    if (floors * settings.rooms > most_rooms) {
        throw Refusal("limit.rooms", fmt::format("{} floors of {} rooms are over the limit of {} rooms in a dungeon.",
                                                 floors, settings.rooms, most_rooms));
    }
}

/// What it takes to deal the same dungeon again.
Table record_of(const Plan& plan) {
    const Request& request = plan.request;
    Table record{{"version", version}, {"seed", request.seed}, {"deck", request.cards().name}};
    const auto add = [&](const char* key, bool is_given, Value value) {
        if (is_given) {
            record.append(key, std::move(value));
        }
    };
    const Size size = floor_size(plan);
    Settings of_deck;
    of_deck.set(request.cards().settings);
    const Table settings = plan.settings.changes_from(of_deck);
    List without;
    for (const std::string_view step : stocking_steps()) {
        if (std::ranges::find(request.without, step) != request.without.end()) {
            without.emplace_back(step);
        }
    }
    add("deck_hash", true, request.cards().fingerprint);
    add("from_sheet", request.from != nullptr, true);
    add("floors", request.from == nullptr || request.floors, request.floors.value_or(plan.dungeon.floor_count()));
    add("size", request.from == nullptr || request.size, fmt::format("{}x{}", size.width, size.height));
    add("layout", !request.layout.empty(), cards::id_for(request.layout));
    add("theme", !request.theme.empty(), cards::id_for(request.theme));
    add("settings", !settings.empty(), settings);
    add("without", !without.empty(), without);
    add("have", !request.have.empty(), List(request.have.begin(), request.have.end()));
    const Value& rewards = plan.dungeon.generated[cards::staked_cards_key];
    add(cards::staked_cards_key, !rewards.is_null(), rewards);
    return record;
}

void add_what_party_has(const Request& request, model::Dungeon& dungeon) {
    for (const std::string& part : request.have) {
        if (std::ranges::find(dungeon.starts_with, part) == dungeon.starts_with.end()) {
            dungeon.starts_with.push_back(part);
        }
    }
}

/// From a plan whose rooms are joined to floors that are ready for stocking.
void build_rooms(Plan& plan, Furnisher& furnisher, Ids& ids) {
    hand_out_things(plan, furnisher, ids);
    for (const FloorPlan& floor : plan.floors) {
        plan.dungeon.floor(floor.number).things.reserve(usual_things_a_room * floor.rooms.size());
    }
    furnisher.furnish(plan);
    for (FloorPlan& floor : plan.floors) {
        dig(plan, floor, furnisher.liquid());
    }
    place_extras(plan);
    furnisher.populate(plan);
    lay_things(plan);
}

Furnisher build_from_cards(Plan& plan, Ids& ids, Diagnostics& warnings) {
    const Size size = floor_size(plan);
    const std::vector<const cards::LayoutCard*> layouts = deal_layouts(plan, floors_for(plan), size);
    plan.dungeon.name = dungeon_name(plan.request, *layouts.front());
    plan.dungeon.floors.resize(layouts.size(), {.tiles = {size.width, size.height}});
    Furnisher furnisher(plan, layouts.front());
    warnings = unused_layouts(plan);
    std::ranges::move(deal_mission(plan, layouts, size, furnisher, ids), std::back_inserter(warnings));
    plan.dungeon.state = plan.mission.state;
    build_rooms(plan, furnisher, ids);
    note_connections(plan);
    add_expectations(plan, furnisher);
    return furnisher;
}

Furnisher build_from_graph(Plan& plan, bool seals_rooms, Ids& ids) {
    plan.dungeon = *plan.request.from;
    plan.dungeon.generated = {};
    add_what_party_has(plan.request, plan.dungeon);
    GraphLayout layout(plan, ids);
    if (plan.dungeon.name.empty()) {
        plan.dungeon.name = dungeon_name(plan.request, *plan.floors.front().layout);
    }
    if (seals_rooms) {
        layout.seal_rooms(ids);
    }
    Furnisher furnisher(plan, nullptr);
    build_rooms(plan, furnisher, ids);
    layout.dig_corridors(ids);
    return furnisher;
}

/// What the user has written stays.
void tell_story(Plan& plan, const compile::Catalog& catalog) {
    model::Dungeon& dungeon = plan.dungeon;
    const bool has_own_story = std::ranges::any_of(std::array{"hook", "rumour", "encounter"}, [&](const char* list) {
        return !dungeon.definitions_of(list).empty();
    });
    if (!plan.request.has_floors() && !has_own_story && std::ranges::count(plan.request.without, story_step) == 0) {
        const std::string description = dungeon.description;
        write_story(dungeon, plan.request, catalog);
        dungeon.description = description.empty() ? dungeon.description : description;
    }
}

/// Nothing if the graph is proven, with no warnings.
std::optional<prove::Verdict> flaw_of_graph(const Request& request, const compile::Catalog& catalog) {
    Generated graph{.dungeon = *request.from};
    add_what_party_has(request, graph.dungeon);
    check(graph.dungeon, catalog, graph);
    if (!graph.rules) {
        refuse_unsound(graph, "request.from", "Only a graph with no errors can be laid out.",
                       "Mend what follows first.");
    }
    if (request.dot_rules != nullptr) {
        prove::Proof proof = prove::prove(*request.dot_rules, {.detail = prove::Detail::verdict});
        graph.verdict = proof.verdict;
        graph.diagnostics = std::move(proof.diagnostics);
    }
    return graph.is_sound() ? std::nullopt : graph.verdict;
}

Furnisher adopt_floors(Plan& plan, const compile::Catalog& catalog) {
    plan.dungeon = *plan.request.from;
    add_what_party_has(plan.request, plan.dungeon);
    Generated given;
    check(plan.dungeon, catalog, given);
    if (!given.is_sound()) {
        given.dungeon = std::move(plan.dungeon);
        refuse_unsound(given, "request.from", "Only a dungeon that is proven, with no warnings, can be stocked.",
                       "Mend what follows first.");
    }
    return {plan, nullptr};
}

Generated deal(const Request& request, const compile::Catalog& catalog, const Care& care) {
    Plan plan{.request = request, .settings = settings_asked_by(request), .round = care.round};
    require_possible(plan);
    add_what_party_has(request, plan.dungeon);
    Ids ids(request);
    Generated result{.flawed_graph = care.flawed_graph};
    const Furnisher furnisher = request.has_floors()  ? adopt_floors(plan, catalog)
                                : request.has_graph() ? build_from_graph(plan, care.seals_rooms, ids)
                                                      : build_from_cards(plan, ids, result.card_warnings);
    std::ranges::copy(furnisher.warnings(), std::back_inserter(result.card_warnings));

    const auto is_sound = [&] {
        const std::vector<model::Thing> definitions = plan.dungeon.definitions;
        furnisher.define(plan);
        check(plan.dungeon, catalog, result);
        plan.dungeon.definitions = definitions;
        return result.is_sound();
    };
    if (!care.stocks_warily) {
        stock(plan, furnisher, catalog, ids);
    } else if (is_sound()) {
        result.undone = stock_warily(plan, furnisher, catalog, ids, is_sound);
    }
    plan.dungeon.generated = record_of(plan);
    furnisher.define(plan);
    model::require_within_limits(plan.dungeon);
    if (!request.has_floors()) {
        name_things(plan.dungeon, catalog, ids);
    }
    tell_story(plan, catalog);
    check(plan.dungeon, catalog, result);
    if (result.rules && !request.has_floors()) {
        std::ranges::move(check_against_mission(plan, *result.rules), std::back_inserter(result.diagnostics));
    }
    result.mission = std::move(plan.mission);
    for (const FloorPlan& floor : plan.floors) {
        result.layouts.push_back(floor.layout->id);
    }
    result.dungeon = std::move(plan.dungeon);
    return result;
}

} // namespace

void check(const model::Dungeon& dungeon, const compile::Catalog& catalog, Generated& result) {
    compile::Compiled compiled = compile::compile(dungeon, catalog);
    result.diagnostics = std::move(compiled.diagnostics);
    result.rules = std::move(compiled.rules);
    result.verdict.reset();
    if (result.rules) {
        const prove::Proof proof = prove::prove(*result.rules, {.detail = prove::Detail::verdict});
        result.verdict = proof.verdict;
        result.diagnostics.insert(result.diagnostics.end(), proof.diagnostics.begin(), proof.diagnostics.end());
    }
}

void refuse_unsound(const Generated& checked, std::string code, std::string message, std::string advice) {
    Diagnostics faults{{.code = std::move(code), .message = std::move(message), .advice = std::move(advice)}};
    for (Diagnostic fault : checked.diagnostics) {
        if (fault.severity != Severity::note) {
            fault.source = !fault.source && fault.place ? checked.dungeon.source_of(*fault.place) : fault.source;
            faults.push_back(std::move(fault));
        }
    }
    throw Refusal(std::move(faults), Refusal::Blame::content);
}

bool Generated::is_sound() const {
    if (flawed_graph) {
        return (verdict == flawed_graph || (verdict && flawed_graph == prove::Verdict::undecided)) &&
               std::ranges::count(diagnostics, off_mission_code, &Diagnostic::code) == 0;
    }
    return verdict == prove::Verdict::proven &&
           std::ranges::all_of(diagnostics, [](const Diagnostic& found) { return found.severity == Severity::note; });
}

Generated attempt(const Request& request, const compile::Catalog& catalog) {
    const std::optional<prove::Verdict> flaw = request.has_graph() ? flaw_of_graph(request, catalog) : std::nullopt;
    for (int round = 0, unsound = 0;; ++round) {
        try {
            Care care{.round = round, .flawed_graph = flaw};
            Generated result = deal(request, catalog, care);
            if (!result.is_sound() && request.has_graph()) {
                care.seals_rooms = true;
                result = deal(request, catalog, care);
            }
            if (!result.is_sound()) {
                care.stocks_warily = true;
                result = deal(request, catalog, care);
            }
            result.undone += unsound;
            if (result.is_sound() || request.from != nullptr || ++unsound == most_unsound_rounds) {
                return result;
            }
        } catch (const Misfit&) {
            if (round + 1 >= most_rounds) {
                throw;
            }
        }
    }
}

Generated generate(const Request& request, const compile::Catalog& catalog) {
    Generated result = attempt(request, catalog);
    if (!result.is_sound() && request.has_graph()) {
        refuse_unsound(result, "generate.unsound",
                       fmt::format("The graph is {}, but no map that Lintel can draw of it has the same verdict.",
                                   prove::name_of(result.flawed_graph.value_or(prove::Verdict::proven))),
                       "On a map the party can turn back in a doorway. Put an area between a door and a toll, a "
                       "condition or a trigger that it shares a passage with.");
    }
    if (!result.is_sound()) {
        refuse_unsound(
            result, "generate.unsound",
            fmt::format("The dungeon that the seed \"{}\" deals is not proven, with no warnings.", request.seed),
            "If the deck has cards of your own, one of them is the likely cause. If not, please report this.");
    }
    return result;
}

} // namespace lintel::generate
