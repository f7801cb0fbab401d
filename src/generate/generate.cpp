#include "generate/generate.hpp"

#include "base/limits.hpp"
#include "cards/collection.hpp"
#include "compile/compile.hpp"
#include "generate/dig/dig.hpp"
#include "generate/drill.hpp"
#include "generate/furnish/demands.hpp"
#include "generate/furnish/furnish.hpp"
#include "generate/lock.hpp"
#include "generate/span.hpp"
#include "generate/stock/stock.hpp"
#include "generate/story/story.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace lintel::generate {
namespace {

/// Plans that are tried before a request is refused for its cards.
constexpr int most_rounds = 40;
constexpr int usual_squares_a_room = 135;
constexpr std::size_t usual_things_a_room = 4;

void require_possible(const Request& request, const Settings& settings) {
    require_known_steps(request);
    if (request.from != nullptr) {
        if (request.from->floors.empty()) {
            throw Refusal("request.from", "A graph sheet has areas but no squares, so it cannot be stocked.");
        }
        if (request.floors || request.size || !request.layout.empty()) {
            throw Refusal("request.from", "A dungeon that is only stocked keeps its own floors, so it takes no number "
                                          "of floors, size or layout.");
        }
        return;
    }
    const int floors = request.floors.value_or(default_floors);
    const Size size = request.size.value_or(Size{});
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
    const Size size = request.size.value_or(Size{});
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
    add("floors", request.from == nullptr, plan.dungeon.floor_count());
    add("size", request.from == nullptr, fmt::format("{}x{}", size.width, size.height));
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

void lay_prizes(Plan& plan) {
    for (FloorPlan& floor : plan.floors) {
        for (Room& room : floor.rooms) {
            if (std::optional<model::Thing> prize = std::exchange(room.prize, std::nullopt)) {
                prize->at = room.focus;
                plan.dungeon.floor(floor.number).things.push_back(std::move(*prize));
            }
        }
    }
}

/// Steps 1 to 4.
Furnisher build_floors(Plan& plan, Ids& ids) {
    const int floors = plan.request.floors.value_or(default_floors);
    const Size size = plan.request.size.value_or(Size{});
    const std::vector<const cards::LayoutCard*> layouts = deal_layouts(plan, floors, size);
    plan.dungeon.name = dungeon_name(plan.request, *layouts.front());
    plan.dungeon.floors.resize(floors);
    plan.floors.resize(floors);
    Furnisher furnisher(plan, layouts.front());

    Commission commission{.size = size,
                          .rooms = plan.settings.rooms,
                          .squares_a_room =
                              std::max(usual_squares_a_room, floors * size.width * size.height / most_rooms)};
    Random gate = plan.random("entrance");
    const Direction front = gate.pick(all_directions);
    const Rect whole{0, 0, size.width, size.height};
    commission.arrival = on_edge(whole, front, gate.between(0, span_of(whole, axis_along(front)).last));
    std::vector<std::vector<Link>> borders;
    for (int number = 1; number <= floors; ++number) {
        FloorPlan& floor = plan.floors[number - 1] = {.number = number, .layout = layouts[number - 1]};
        plan.dungeon.floor(number).tiles = {size.width, size.height};
        commission.has_boss = number == floors;
        Random layout_random = plan.random("layout", number);
        Random drill_random = plan.random("drill", number);
        borders.push_back(drill(lay_out(*floor.layout, commission, layout_random), drill_random, floor));
        plan.dungeon.floor(number).things.reserve(usual_things_a_room * floor.rooms.size());
        commission.arrival = floor.rooms[floor.exit].plot.centre(); // stairs come down near where they went
    }

    lock(plan, furnisher.tool(), ids);
    for (FloorPlan& floor : plan.floors) {
        Random random = plan.random("loops", floor.number);
        add_loops(floor, std::move(borders[floor.number - 1]), plan.settings, random);
    }
    furnisher.furnish(plan);
    for (FloorPlan& floor : plan.floors) {
        dig(plan, floor, furnisher.liquid());
    }
    furnisher.populate(plan);
    lay_prizes(plan);
    return furnisher;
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

Generated deal(const Request& request, const compile::Catalog& catalog, int round, bool warily) {
    Plan plan{.request = request, .round = round};
    plan.settings.set(request.cards().settings);
    plan.settings.set(request.settings);
    require_possible(request, plan.settings);
    add_what_party_has(request, plan.dungeon);
    Ids ids(request);
    const Furnisher furnisher = request.from != nullptr ? adopt_floors(plan, catalog) : build_floors(plan, ids);

    Generated result{.card_warnings = furnisher.warnings()};
    const auto is_sound = [&] {
        const std::vector<model::Thing> definitions = plan.dungeon.definitions;
        furnisher.define(plan);
        check(plan.dungeon, catalog, result);
        plan.dungeon.definitions = definitions;
        return result.is_sound();
    };
    if (!warily) {
        stock(plan, furnisher, catalog, ids);
    } else if (is_sound()) {
        result.undone = stock_warily(plan, furnisher, catalog, ids, is_sound);
    }
    plan.dungeon.generated = record_of(plan);
    furnisher.define(plan);
    model::require_within_limits(plan.dungeon);
    if (request.from == nullptr && std::ranges::count(request.without, story_step) == 0) {
        write_story(plan.dungeon, request, catalog);
    }
    check(plan.dungeon, catalog, result);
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
    return verdict == prove::Verdict::proven &&
           std::ranges::all_of(diagnostics, [](const Diagnostic& found) { return found.severity == Severity::note; });
}

Generated attempt(const Request& request, const compile::Catalog& catalog) {
    for (int round = 0;; ++round) {
        try {
            Generated result = deal(request, catalog, round, false);
            return result.is_sound() ? std::move(result) : deal(request, catalog, round, true);
        } catch (const Misfit&) {
            if (round + 1 == most_rounds) {
                throw;
            }
        }
    }
}

Generated generate(const Request& request, const compile::Catalog& catalog) {
    Generated result = attempt(request, catalog);
    if (!result.is_sound()) {
        refuse_unsound(
            result, "generate.unsound",
            fmt::format("The dungeon that the seed \"{}\" deals is not proven, with no warnings.", request.seed),
            "If the deck has cards of your own, one of them is the likely cause. If not, please report this.");
    }
    return result;
}

} // namespace lintel::generate
