#include "base/words.hpp"
#include "pieces/pieces.hpp"

#include <algorithm>

namespace lintel::pieces {
namespace {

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
    const Survey& survey = inspection.survey();
    const std::vector<std::string_view> powers = crossing_powers(thing);
    if (survey.dungeon() == nullptr || !inspection.is_sound(thing, "crossed_with") ||
        std::ranges::any_of(powers, [&](std::string_view power) { return survey.grants(power); })) {
        return;
    }
    std::string advice;
    if (!powers.empty()) {
        advice = inspection.suggest(powers.front(), survey.powers());
    }
    if (!powers.empty() && advice.empty()) {
        advice = inspection.suggest(powers.front(), survey.part_ids());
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

scene::Look ground_look(const Thing& thing, Staging& /*staging*/) {
    const std::string& name = thing.fields["name"].text();
    const std::vector<std::string_view> named = crossing_powers(thing);
    const std::vector<std::string> powers(named.begin(), named.end());
    return {.symbol = name == "pit" || name == "chasm" ? "pit" : "ground",
            .legend = capitalized(name),
            .note = fmt::format("{}, {}{}.", capitalized(name),
                                powers.empty() ? "which cannot be crossed" : "crossed with ", listed(powers, "or")),
            .solid = powers.empty()};
}

} // namespace

Piece water() {
    return {.name = "water",
            .summary = "Deep water, entered only with `swim` or `flight`.",
            .layer = Layer::terrain,
            .traits = {Trait::liquid},
            .glyphs = {{'~'}},
            .lower =
                [](const Thing&, Lowering& lowering) {
                    lowering.lay({.name = "deep water", .safe = with_any(lowering, {"swim", "flight"}), .bars = true});
                },
            .look =
                [](const Thing&, Staging&) {
                    return scene::Look{.legend = "Deep water", .note = "Deep water, crossed with swim or flight."};
                }};
}

Piece acid() {
    return {.name = "acid",
            .summary = "Burns for 6 each second, unless the party has `flight`.",
            .layer = Layer::terrain,
            .traits = {Trait::liquid},
            .preferred_glyph = '"',
            .lower =
                [](const Thing&, Lowering& lowering) {
                    lowering.lay({.name = "acid", .safe = with_any(lowering, {"flight"}), .harm = {6, "acid"}});
                },
            .look = [](const Thing&,
                       Staging&) { return scene::Look{.legend = "Acid", .note = "Acid, crossed with flight."}; }};
}

Piece magma() {
    return {.name = "magma",
            .summary = "Burns for 15 each second, unless the party has `heat_immunity` or `flight`.",
            .layer = Layer::terrain,
            .traits = {Trait::liquid},
            .preferred_glyph = '}',
            .lower =
                [](const Thing&, Lowering& lowering) {
                    lowering.lay({.name = "magma",
                                  .safe = with_any(lowering, {"heat_immunity", "flight"}),
                                  .harm = {15, "fire"}});
                },
            .look =
                [](const Thing&, Staging&) {
                    return scene::Look{.legend = "Magma", .note = "Magma, crossed with heat_immunity or flight."};
                }};
}

Piece rubble() {
    return {.name = "rubble",
            .summary = "Blocks the way until it is cleared, which takes `shovel`.",
            .layer = Layer::terrain,
            .traits = {Trait::cleared},
            .glyphs = {{':'}},
            .lower =
                [](const Thing&, Lowering& lowering) {
                    lowering.lay(
                        {.name = "rubble", .safe = with_any(lowering, {"shovel"}), .bars = true, .is_cleared = true});
                },
            .look = [](const Thing&,
                       Staging&) { return scene::Look{.legend = "Rubble", .note = "Rubble, cleared with a shovel."}; }};
}

Piece ground() {
    return {.name = "ground",
            .summary = "An obstacle of your own: a pit for a hookshot, a bramble for an axe.",
            .layer = Layer::terrain,
            .fields = {{"name", Type::name, "What it is called.", true},
                       {"crossed_with", Type::names, "The powers or parts of which any one crosses it.", true}},
            .preferred_glyph = ';',
            .check = check_ground,
            .lower = lower_ground,
            .look = ground_look};
}

} // namespace lintel::pieces
