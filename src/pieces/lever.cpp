#include "base/words.hpp"
#include "pieces/pieces.hpp"
#include "pieces/timed_door.hpp"

namespace lintel::pieces {
namespace {

constexpr rules::Verb pulling{.name = "pull", .event = "exploration.lever.thrown"};

void lower_lever(const Thing& thing, Lowering& lowering) {
    const std::string& id = thing.fields["id"].text();
    std::string text = "Throw " + lowering.overview().label_of(id) + ".";
    if (!works_timed_door(thing, lowering.overview())) {
        lowering.offer_once(pulling, std::move(text));
        return;
    }
    const rules::VariableId pulled = lowering.part(id);
    const rules::VariableId thrown = thrown_variable(id, lowering);
    const rules::ActionId pull = lowering.offer({.verb = pulling,
                                                 .changes = {rules::Change::set(thrown), rules::Change::set(pulled)},
                                                 .text = std::move(text)});
    if (thing.fields["required"].boolean()) {
        lowering.rules().prizes.push_back({pulled, pull, lowering.object(), true});
    }
}

scene::Look lever_look(const Thing& thing, Staging& staging) {
    const std::string doors = staging.doors_of(thing.fields["id"].text());
    std::string note = doors.empty() ? "" : fmt::format("It works {}.", doors);
    add_sentence(note, works_timed_door(thing, staging.overview()) ? "It springs back when that shuts." : "");
    return staging.with_parts(thing, {.legend = "Lever", .note = std::move(note)});
}

} // namespace

Piece lever() {
    return {.name = "lever",
            .summary = "Stays thrown, unless it works a timed door.",
            .traits = {Trait::walkable, Trait::squareless, Trait::lever},
            .fields = with_use_fields({id_field(true), needs_field()}),
            .preferred_glyph = 'L',
            .lower = lower_lever,
            .look = lever_look};
}

} // namespace lintel::pieces
