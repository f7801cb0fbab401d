#include "pieces/pieces.hpp"

namespace lintel::pieces {
namespace {

std::optional<Place> landing_of(const Thing& thing) {
    const List& to = thing.fields["to"].list();
    if (to.size() != 3) {
        return std::nullopt;
    }
    return Place{to[0].small_integer(), {to[1].small_integer(), to[2].small_integer()}};
}

void check_chute(const Thing& thing, Inspection& inspection) {
    const Survey& survey = inspection.survey();
    if (!inspection.is_sound(thing, "to") || survey.dungeon() == nullptr) {
        return;
    }
    const Place to = *landing_of(thing);
    std::string_view fault;
    if (!survey.has_floor(to.floor)) {
        fault = "on a floor that the dungeon does not have";
    } else if (!survey.plan(to.floor).is_open(to.square)) {
        fault = "in rock";
    } else if (survey.plan(to.floor).is_doorway(to.square)) {
        fault = "in a doorway";
    } else {
        return;
    }
    inspection.invalid(thing, "to", fmt::format("This chute ends {}, at {}.", fault, describe(to)),
                       "Point \"to\" at a floor square. Floors count from 1, and x and y from 0.");
}

void lower_chute(const Thing& thing, Lowering& lowering) {
    const Place to = *landing_of(thing);
    lowering.offer(
        {.verb = rules::Verb::drop, .leads_to = to, .text = fmt::format("Drop down the chute to floor {}.", to.floor)});
}

scene::Look chute_look(const Thing& thing, Staging& staging) {
    std::optional<Place> to = landing_of(thing);
    if (to && !staging.survey().dungeon()->is_open(*to)) {
        to.reset();
    }
    return {.legend = "Chute",
            .note = fmt::format("One-way. It comes out {}.", to ? staging.where(*to) : "nowhere"),
            .leads_to = to};
}

} // namespace

Piece chute() {
    return {.name = "chute",
            .summary = "One-way. It is taken by choice, like stairs, but whatever lies below.",
            .traits = {Trait::walkable, Trait::drop},
            .fields = {{"to", Type::place, "Where it ends.", true}},
            .preferred_glyph = 'V',
            .check = check_chute,
            .lower = lower_chute,
            .look = chute_look};
}

} // namespace lintel::pieces
