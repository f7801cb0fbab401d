#include "base/words.hpp"
#include "pieces/pieces.hpp"

#include <algorithm>

namespace lintel::pieces {
namespace {

constexpr int acid_harm = 6;
constexpr int magma_harm = 15;
constexpr std::string_view burning = "Burns for {harm} each second. Safe with {powers}.";

rules::Condition with_any(Lowering& lowering, std::initializer_list<std::string_view> powers) {
    return lowering.any_power({powers.begin(), powers.size()});
}

std::vector<std::string_view> crossing_powers(const Thing& thing) {
    std::vector<std::string_view> powers;
    for (const Value& power : thing.fields["crossed_with"].list()) {
        powers.emplace_back(power.text());
    }
    return powers;
}

void check_ground(const Thing& thing, Inspection& inspection) {
    const Overview& overview = inspection.overview();
    const std::vector<std::string_view> powers = crossing_powers(thing);
    if (overview.dungeon() == nullptr || !inspection.is_sound(thing, "crossed_with") ||
        std::ranges::any_of(powers, [&](std::string_view power) { return overview.grants(power); })) {
        return;
    }
    std::string advice;
    if (!powers.empty()) {
        advice = inspection.suggest(powers.front(), overview.powers());
    }
    if (!powers.empty() && advice.empty()) {
        advice = inspection.suggest(powers.front(), overview.part_ids());
    }
    inspection.note("power.ungranted",
                    fmt::format("Nothing in the dungeon lets the party cross the {}.", thing.fields["name"].text()),
                    advice.empty() ? "If it should be crossed, add a tool or a fountain that \"crossed_with\" names."
                                   : advice);
}

void lower_ground(const Thing& thing, Lowering& lowering) {
    lowering.lay(
        {.name = thing.fields["name"].text(), .safe = lowering.any_power(crossing_powers(thing)), .bars = true});
}

/// `topic` names the ground in a system of rules, which may have other words than `own`.
std::string ground_note(Staging& staging, std::string_view topic, std::string_view own,
                        std::initializer_list<std::string_view> powers, int harm = 0) {
    const compile::Ruleset& ruleset = staging.ruleset();
    return ruleset.say(topic, own,
                       {{"powers", staging.powers({powers.begin(), powers.size()})}, {"harm", ruleset.dice(harm)}});
}

/// Ties ground to the tools that get the party past it, as a door is tied to its key.
scene::Look with_tools(scene::Look look, const std::vector<std::string_view>& powers, Staging& staging) {
    std::vector<std::string> ways;
    for (const std::string_view power : powers) {
        if (const compile::Part* tool = staging.overview().part(power); tool != nullptr && tool->holder != nullptr) {
            look.badges.push_back(staging.badge(power));
            ways.push_back(staging.way_to(power));
        }
    }
    look.bypass = ways.empty() ? "" : staging.ruleset().say("obstacle", "", {{"skipped", listed(ways, "or")}});
    return look;
}

scene::Look ground_look(const Thing& thing, Staging& staging) {
    const std::string& name = thing.fields["name"].text();
    const std::string powers = staging.powers(crossing_powers(thing));
    const bool has_other_way = thing.fields.contains("costs") || thing.fields.contains("leapt_with");
    const bool bars_all = powers.empty() && !has_other_way;
    return with_tools({.symbol = name == "pit" || name == "chasm" ? "pit"
                                 : name == "floodwater"           ? "water"
                                                                  : "ground",
                       .legend = capitalized(name),
                       .note = bars_all ? "It cannot be crossed."
                               : powers.empty()
                                   ? ""
                                   : fmt::format("Crossed{} with {}.", has_other_way ? "" : " only", powers),
                       .solid = bars_all && !thing.fields.contains("present_while")},
                      crossing_powers(thing), staging);
}

} // namespace

Piece water() {
    return {.name = "water",
            .summary = "Deep water, entered only with `swim` or `flight`.",
            .layer = Layer::terrain,
            .traits = {Trait::liquid},
            .fields = {present_while_field(), leapt_with_field()},
            .glyphs = {{'~'}},
            .lower =
                [](const Thing&, Lowering& lowering) {
                    lowering.lay({.name = "deep water", .safe = with_any(lowering, {"swim", "flight"}), .bars = true});
                },
            .look =
                [](const Thing&, Staging& staging) {
                    return scene::Look{
                        .legend = "Deep water",
                        .note = ground_note(staging, "water", "Crossed only by {powers}.", {"swim", "flight"})};
                }};
}

Piece acid() {
    return {.name = "acid",
            .summary = "Burns for 6 each second, unless the party has `flight`.",
            .layer = Layer::terrain,
            .traits = {Trait::liquid},
            .fields = {present_while_field(), leapt_with_field()},
            .preferred_glyph = '"',
            .lower =
                [](const Thing&, Lowering& lowering) {
                    lowering.lay({.name = "acid", .safe = with_any(lowering, {"flight"}), .harm = {acid_harm, "acid"}});
                },
            .look =
                [](const Thing&, Staging& staging) {
                    return scene::Look{.legend = "Acid",
                                       .note = ground_note(staging, "acid", burning, {"flight"}, acid_harm)};
                }};
}

Piece magma() {
    return {.name = "magma",
            .summary = "Burns for 15 each second, unless the party has `heat_immunity` or `flight`.",
            .layer = Layer::terrain,
            .traits = {Trait::liquid},
            .fields = {present_while_field(), leapt_with_field()},
            .preferred_glyph = '}',
            .lower =
                [](const Thing&, Lowering& lowering) {
                    lowering.lay({.name = "magma",
                                  .safe = with_any(lowering, {"heat_immunity", "flight"}),
                                  .harm = {magma_harm, "fire"}});
                },
            .look =
                [](const Thing&, Staging& staging) {
                    return scene::Look{
                        .legend = "Magma",
                        .note = ground_note(staging, "magma", burning, {"heat_immunity", "flight"}, magma_harm)};
                }};
}

Piece rubble() {
    return {.name = "rubble",
            .summary = "Blocks the way until it is cleared, which takes `shovel`.",
            .layer = Layer::terrain,
            .traits = {Trait::cleared},
            .fields = {present_while_field()},
            .glyphs = {{':'}},
            .lower =
                [](const Thing&, Lowering& lowering) {
                    lowering.lay(
                        {.name = "rubble", .safe = with_any(lowering, {"shovel"}), .bars = true, .is_cleared = true});
                },
            .look =
                [](const Thing&, Staging& staging) {
                    constexpr std::string_view own = "It blocks the way until it is cleared with {powers}.";
                    return with_tools({.legend = "Rubble", .note = ground_note(staging, "rubble", own, {"shovel"})},
                                      {"shovel"}, staging);
                }};
}

Piece ground() {
    return {.name = "ground",
            .summary = "An obstacle of your own: a pit for a hookshot, a bramble for an axe.",
            .layer = Layer::terrain,
            .fields = {{"name", Type::name, "What it is called.", true},
                       {"crossed_with", Type::names, "Any one of these powers or parts lets the party cross it."},
                       {"costs", Type::cost, "What a party with no such power may pay, for each square."},
                       present_while_field(),
                       leapt_with_field()},
            .preferred_glyph = ';',
            .check = check_ground,
            .lower = lower_ground,
            .look = ground_look};
}

} // namespace lintel::pieces
