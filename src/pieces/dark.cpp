#include "pieces/pieces.hpp"

namespace lintel::pieces {
namespace {

void check_dark(const Thing& /*thing*/, Inspection& inspection) {
    if (!inspection.require_room("dark mark")) {
        return;
    }
    if (const Placed* first = inspection.earlier_in_room()) {
        inspection.warning("dark.duplicate",
                           fmt::format("The mark at {} already makes this room dark.", describe(first->at)),
                           "Remove one of the marks.");
        return;
    }
    const int content = inspection.room()->content;
    const int light =
        content < 0 ? 0 : inspection.overview().floor(inspection.at().floor).rooms[content].light.value_or(0);
    if (light > 0) {
        inspection.warning("dark.light_conflict",
                           fmt::format("This room is given light = {}, but the dark mark wins.", light),
                           "Remove the mark, or the room's \"light\".");
    }
}

scene::Look dark_look(const Thing& /*thing*/, Staging& staging) {
    if (scene::Room* room = staging.own_room()) {
        room->light = 0;
    }
    return {.legend = "Dark room"};
}

} // namespace

Piece dark() {
    return {.name = "dark",
            .summary = "Makes its room's light 0. It may share its square.",
            .layer = Layer::mark,
            .traits = {Trait::walkable, Trait::ambient},
            .glyphs = {{'*'}},
            .check = check_dark,
            .lower = [](const Thing&, Lowering& lowering) { lowering.own_room().light = 0; },
            .look = dark_look};
}

} // namespace lintel::pieces
