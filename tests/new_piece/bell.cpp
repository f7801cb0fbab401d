#include "pieces/pieces.hpp"

// A whole piece, as it would stand in src/pieces. No file of the product knows its name.
namespace lintel::pieces {
namespace {

void lower_bell(const Thing& thing, Lowering& lowering) {
    lowering.offer_once({.name = "ring"}, fmt::format("Ring the bell {}.", thing.fields["id"].text()));
}

scene::Look bell_look(const Thing& thing, Staging& staging) {
    const std::string note = fmt::format("It peals {} times.", staging.value(thing, "peals").integer());
    return staging.with_parts(thing, {.legend = "Bell", .note = note});
}

} // namespace

Piece bell() {
    return {.name = "bell",
            .summary = "The party rings it once.",
            .traits = {Trait::walkable},
            .fields = {id_field(true),
                       needs_field(),
                       {.name = "peals",
                        .type = Type::integer,
                        .summary = "How often it sounds.",
                        .fallback = 1,
                        .least = 1,
                        .most = 12}},
            .preferred_glyph = 'B',
            .lower = lower_bell,
            .look = bell_look};
}

} // namespace lintel::pieces
