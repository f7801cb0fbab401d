#include "pieces/pieces.hpp"

namespace lintel::pieces {
namespace {

void lower_control(const Thing& thing, Lowering& lowering) {
    constexpr rules::Verb using_it{"use"};
    std::string text = fmt::format("Use {}.", lowering.object());
    if (thing.fields["once"].boolean()) {
        lowering.offer_once(using_it, std::move(text));
    } else {
        lowering.offer_repeatedly(using_it, std::move(text));
    }
}

scene::Look control_look(const Thing& thing, Staging& staging) {
    const std::string& verb = thing.fields["verb"].text();
    std::string note = fmt::format("The party may {} it {}.", verb.empty() ? "use" : uncapitalized(verb),
                                   thing.fields["once"].boolean() ? "once" : "as often as it likes");
    const std::string doors = staging.doors_of(thing.fields["id"].text());
    add_sentence(note, doors.empty() ? "" : "It works " + doors);
    return staging.with_parts(thing, {.legend = "Control", .note = std::move(note), .is_control = true});
}

} // namespace

Piece control() {
    return {.name = "control",
            .summary = "The party may use it as often as it likes: a crystal switch, a valve, a shop, a refill.",
            .traits = {Trait::walkable, Trait::control, Trait::squareless},
            .fields = with_use_fields({id_field(false), {"once", Type::boolean, "It works only once.", false, false}}),
            .preferred_glyph = 'C',
            .lower = lower_control,
            .look = control_look};
}

} // namespace lintel::pieces
