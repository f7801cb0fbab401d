#include "pieces/pieces.hpp"

namespace lintel::pieces {
namespace {

struct LiftLines {
    explicit LiftLines(const Overview& overview) {
        for (const Placed& placed : overview.things()) {
            if (placed.is(Trait::lift)) {
                stops[placed.thing->fields["line"].text()].push_back(&placed);
            }
        }
    }

    std::map<std::string_view, std::vector<const Placed*>> stops;
    std::map<std::string_view, rules::LiftId> lifts;
};

void lower_lift(const Thing& thing, Lowering& lowering) {
    const std::string& line = thing.fields["line"].text();
    rules::LiftId& lift = lowering.overview().memo<LiftLines>().lifts[line];
    if (!lift) {
        const std::string car = "the lift " + line;
        lift = lowering.rules().lifts.add({.line = line, .car = lowering.rules().areas.add({car, {}, car})});
    }
    const rules::VariableId awake = lowering.own_variable("awake", "the lift stop at " + describe(lowering.at()));
    lowering.rules().lifts[lift].stops.push_back({lowering.at(), awake});
    rules::Changes changes{rules::Change::set(awake)};
    if (const Value* id = thing.fields.find("id")) {
        changes.push_back(rules::Change::set(lowering.part(id->text())));
    }
    lowering.offer({.verb = {.name = "wake", .event = "exploration.lift.woken"},
                    .changes = std::move(changes),
                    .once = awake,
                    .text = fmt::format("Wake this stop of the lift {}.", in_words(line))});
}

scene::Look lift_look(const Thing& thing, Staging& staging) {
    const std::string stops =
        staging.places_of(staging.overview().memo<LiftLines>().stops[thing.fields["line"].text()]);
    return {.legend = "Lift",
            .note = fmt::format("Stepping in wakes this stop. It runs between those that are awake, of {}.", stops)};
}

} // namespace

Piece lift() {
    return {.name = "lift",
            .summary = "Using a stop wakes it. The lift runs between the woken stops of one line.",
            .traits = {Trait::walkable, Trait::lift},
            .fields = {{"line", Type::name, "The name that the stops of one lift share.", true}, id_field(false)},
            .preferred_glyph = 'E',
            .lower = lower_lift,
            .look = lift_look};
}

} // namespace lintel::pieces
