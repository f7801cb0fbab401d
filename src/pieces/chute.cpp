#include "pieces/pieces.hpp"

namespace lintel::pieces {
namespace {

void lower_chute(const Thing& thing, Lowering& lowering) {
    const Place to = landings_of(thing).front();
    lowering.offer(
        {.verb = rules::Verb::drop, .leads_to = to, .text = fmt::format("Drop down the chute to floor {}.", to.floor)});
}

scene::Look chute_look(const Thing& thing, Staging& staging) {
    const std::vector<Place> landings = landings_of(thing);
    const bool lands = !landings.empty() && staging.overview().dungeon()->is_open(landings.front());
    const std::optional<Place> to = lands ? std::optional(landings.front()) : std::nullopt;
    return {.legend = "Chute",
            .note = fmt::format("One-way. It comes out {}.", to ? staging.where(*to) : "nowhere"),
            .leads_to = to};
}

} // namespace

Piece chute() {
    return {.name = "chute",
            .summary = "A one-way drop. The party chooses to take it, as with stairs, and may do so even if the "
                       "landing is deadly.",
            .traits = {Trait::walkable, Trait::drop},
            .fields = {{"to", Type::place, "Where it ends.", true}},
            .preferred_glyph = 'V',
            .check = check_landings,
            .lower = lower_chute,
            .look = chute_look};
}

} // namespace lintel::pieces
