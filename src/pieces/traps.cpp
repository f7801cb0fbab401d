#include "pieces/pieces.hpp"

namespace lintel::pieces {
namespace {

using Reach = rules::Trap::Reach;

constexpr int spikes_harm = 6;
constexpr int bolt_harm = 18;
constexpr int gas_harm = 4;

void check_tell(const Thing& /*thing*/, Inspection& inspection) {
    if (const std::optional<Square> blind = inspection.plan().blind_approach(inspection.at().square)) {
        inspection.warning("trap.tell_unseen",
                           fmt::format("A party that comes by way of ({}, {}) cannot see this trap's tell until it is "
                                       "one step away.",
                                       blind->x, blind->y),
                           "Move the trap a square further from the door or the corner.");
    }
}

void add_trap(Lowering& lowering, rules::Trap trap) {
    trap.at = lowering.at();
    trap.origin = lowering.origin();
    lowering.rules().traps.add(std::move(trap));
}

/// A bolt gun is set in the rock beside its square, and fires away from it: across a corridor if it can.
std::optional<Direction> line_of_fire(const compile::Pass& pass) {
    const auto is_rock = [&](Direction side) { return !pass.plan().is_open(step(pass.at().square, side)); };
    std::optional<Direction> found;
    for (const Direction slot : all_directions) {
        if (is_rock(slot) && is_rock(opposite(slot))) {
            return opposite(slot);
        }
        if (is_rock(slot) && !found) {
            found = opposite(slot);
        }
    }
    return found;
}

bool has_backstop(const compile::Pass& pass, Direction fire) {
    return !pass.plan().is_open(step(pass.at().square, fire));
}

void check_bolt_gun(const Thing& thing, Inspection& inspection) {
    const std::optional<Direction> fire = line_of_fire(inspection);
    constexpr const char* advice = "Move it to a straight stretch of corridor, with rock on both sides.";
    if (!fire) {
        inspection.error("bolt_gun.no_wall", "This bolt gun has no rock beside it for its slot.", advice);
    } else if (!has_backstop(inspection, *fire)) {
        inspection.warning("bolt_gun.no_backstop",
                           "No rock faces this bolt gun's slot, so there is no scorch mark to give it away.", advice);
    }
    check_tell(thing, inspection);
}

void lower_bolt_gun(const Thing& /*thing*/, Lowering& lowering) {
    add_trap(lowering, {.name = "bolt gun",
                        .reach = Reach::line,
                        .harm = {bolt_harm, "piercing"},
                        .delay = 300,
                        .full = 180,
                        .rearm = 6000,
                        .facing = *line_of_fire(lowering),
                        .reach_mm = 700});
}

scene::Look bolt_gun_look(const Thing& /*thing*/, Staging& staging) {
    const std::optional<Direction> fire = line_of_fire(staging);
    const bool scorches = fire && has_backstop(staging, *fire);
    return {.legend = "Bolt gun",
            .note = staging.ruleset().say(
                "bolt_gun", "{harm} piercing. It hits a walker and misses a runner, and takes {rearm} to arm again.",
                {{"harm", staging.ruleset().dice(bolt_harm)}, {"rearm", staging.ruleset().time(6)}}),
            .tell = fmt::format("A slot at chest height, with an amber eye{}.",
                                scorches ? "; the wall opposite is scorched" : ""),
            .facing = fire,
            .hidden = true};
}

void check_gas_trap(const Thing& thing, Inspection& inspection) {
    if (inspection.require_room("gas trap")) {
        if (const Placed* first = inspection.earlier_in_room()) {
            inspection.error("gas_trap.duplicate",
                             fmt::format("This room already has a gas trap, at {}.", describe(first->at)),
                             "Keep one grating: it fills the whole room.");
        }
    }
    check_tell(thing, inspection);
}

void lower_gas_trap(const Thing& /*thing*/, Lowering& lowering) {
    add_trap(lowering, {.name = "gas trap",
                        .reach = Reach::room,
                        .harm = {gas_harm, "poison"},
                        .rise = 2500,
                        .full = 14'000,
                        .fall = 5000,
                        .rearm = 60'000,
                        .every = 2000,
                        .harmful_percent = 40});
}

scene::Look gas_trap_look(const Thing& /*thing*/, Staging& staging) {
    return {
        .legend = "Gas trap",
        .note = staging.ruleset().say(
            "gas_trap",
            "A step on the grating fills the room with gas for about {time}: {harm} poison for each 2 s spent in it.",
            {{"harm", staging.ruleset().dice(gas_harm)}, {"time", staging.ruleset().time(20)}}),
        .tell = "Yellow-green stains at the grating and at the vents in the corners, and a hiss while it is armed.",
        .hidden = true};
}

} // namespace

Piece spikes() {
    return {
        .name = "spikes",
        .summary = "One member takes 6 piercing. The spikes then stay out, and are harmless.",
        .traits = {Trait::walkable, Trait::trap},
        .glyphs = {{'^'}},
        .check = check_tell,
        .lower = [](const Thing&,
                    Lowering& lowering) { add_trap(lowering, {.name = "spikes", .harm = {spikes_harm, "piercing"}}); },
        .look =
            [](const Thing&, Staging& staging) {
                return scene::Look{.legend = "Spikes",
                                   .note = staging.ruleset().say("spikes", "{harm} piercing, once.",
                                                                 {{"harm", staging.ruleset().dice(spikes_harm)}}),
                                   .tell = "Holes in the floor.",
                                   .hidden = true,
                                   .name = "spike trap"};
            }};
}

Piece bolt_gun() {
    return {.name = "bolt_gun",
            .summary =
                "Fires across the corridor 300 ms after its square is entered, for 18 piercing. A runner is past "
                "by then.",
            .traits = {Trait::walkable, Trait::trap},
            .preferred_glyph = 'B',
            .check = check_bolt_gun,
            .lower = lower_bolt_gun,
            .look = bolt_gun_look};
}

Piece gas_trap() {
    return {.name = "gas_trap",
            .summary = "A grating that fills its room with gas: 4 poison for each 2 s spent in it.",
            .traits = {Trait::walkable, Trait::trap, Trait::fills_room},
            .preferred_glyph = 'G',
            .check = check_gas_trap,
            .lower = lower_gas_trap,
            .look = gas_trap_look};
}

} // namespace lintel::pieces
