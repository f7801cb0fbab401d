#include "pieces/pieces.hpp"

namespace lintel::pieces {

std::vector<Place> landings_of(const Thing& thing) {
    const Value& to = thing.fields["to"];
    const bool is_list = !to.list().empty() && to.list().front().is_list();
    std::vector<Place> places;
    for (const Value& place : is_list ? std::span(to.list()) : std::span(&to, 1)) {
        if (const List& numbers = place.list(); numbers.size() == 3) {
            places.push_back({numbers[0].small_integer(), {numbers[1].small_integer(), numbers[2].small_integer()}});
        }
    }
    return places;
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
