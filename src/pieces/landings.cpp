#include "pieces/pieces.hpp"

namespace lintel::pieces {

std::vector<Place> landings_of(const Thing& thing) {
    return compile::places_in(thing.fields["to"]);
}

void check_landings(const Thing& thing, Inspection& inspection) {
    const Overview& overview = inspection.overview();
    if (!inspection.is_sound(thing, "to") || overview.dungeon() == nullptr) {
        return;
    }
    for (const Place to : landings_of(thing)) {
        std::string_view fault;
        if (!overview.has_floor(to.floor)) {
            fault = "on a floor that the dungeon does not have";
        } else if (!overview.plan(to.floor).is_open(to.square)) {
            fault = "in rock";
        } else if (overview.plan(to.floor).is_doorway(to.square)) {
            fault = "in a doorway";
        } else if (const Placed* below = overview.thing_at(to); below != nullptr && below->is(Trait::crate)) {
            fault = "on a crate";
        } else {
            continue;
        }
        inspection.invalid(thing, "to", fmt::format("This {} ends {}, at {}.", thing.piece, fault, describe(to)),
                           "Point \"to\" at a floor square. Floors count from 1, and x and y from 0.");
    }
}

} // namespace lintel::pieces
