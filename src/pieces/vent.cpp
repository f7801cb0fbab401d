#include "pieces/pieces.hpp"

namespace lintel::pieces {
namespace {

constexpr int smoke_harm = 4;
constexpr int frost_harm = 12;

bool is_smoke(const Thing& thing) {
    return thing.fields["gas"].text() == "smoke";
}

std::string_view protection_from(const Thing& thing) {
    return is_smoke(thing) ? "apnea" : "cold_resistance";
}

void lower_vent(const Thing& thing, Lowering& lowering) {
    const rules::Hazard smoke{
        .name = "smoke", .harm = {smoke_harm, "suffocation"}, .grace = 4000, .blocks_sight = true};
    const rules::Hazard frost{.name = "frost", .harm = {frost_harm, "cold"}};
    rules::Hazard gas = is_smoke(thing) ? smoke : frost;
    gas.safe = lowering.any_power(std::array{protection_from(thing)});
    gas.vents = {lowering.at().square};
    lowering.fill_room(std::move(gas));
}

scene::Look vent_look(const Thing& thing, Staging& staging) {
    const std::string_view gas = is_smoke(thing) ? "smoke" : "frost";
    if (scene::Room* room = staging.own_room()) {
        room->air = gas;
    }
    const std::string_view own =
        is_smoke(thing)
            ? "Smoke fills the room and blinds. After 4 s it chokes for {harm} each second. Safe with {powers}."
            : "Frost fills the room: {harm} cold each second. Safe with {powers}.";
    const Table figures{{"harm", staging.ruleset().dice(is_smoke(thing) ? smoke_harm : frost_harm)},
                        {"powers", staging.powers(std::array{protection_from(thing)})}};
    return {.legend = is_smoke(thing) ? "Smoke vent" : "Frost vent", .note = staging.ruleset().say(gas, own, figures)};
}

} // namespace

Piece vent() {
    return {.name = "vent",
            .summary = "Fills its room. Smoke blocks sight and chokes all without `apnea`; frost hurts all without "
                       "`cold_resistance`.",
            .traits = {Trait::fills_room},
            .fields = {{.name = "gas",
                        .type = Type::choice,
                        .summary = "What comes out of it.",
                        .required = true,
                        .choices = {"smoke", "frost"}}},
            .preferred_glyph = 'v',
            .check = [](const Thing&, Inspection& inspection) { inspection.require_room("vent"); },
            .lower = lower_vent,
            .look = vent_look};
}

} // namespace lintel::pieces
