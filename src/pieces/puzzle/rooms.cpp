#include "pieces/puzzle/rooms.hpp"

#include <algorithm>

namespace lintel::pieces {

namespace {

bool is_mechanism(const Thing& thing, TraitSet traits) {
    const bool is_ground = thing.fields.contains("present_while") || thing.fields.contains("leapt_with") ||
                           (thing.fields.contains("costs") && !traits.has(Trait::walkable));
    return is_ground || traits.has_any({Trait::automatic, Trait::crate});
}

} // namespace

PuzzleRooms::PuzzleRooms(const Overview& overview) : overview_(&overview) {
    for (const Placed& placed : overview.things()) {
        if (placed.origin.floor > 0 && placed.is(Trait::puzzle)) {
            if (const int number = overview.plan(placed.at.floor).spot(placed.at.square).room; number > 0) {
                rooms_.try_emplace({placed.at.floor, number}, PuzzleRoom{&placed});
            }
        }
    }
    for (const Placed& placed : overview.things()) {
        if (placed.origin.floor > 0 && placed.terrain == 0 && placed.piece != nullptr && !rooms_.empty()) {
            add(placed);
        }
    }
    for (int floor = overview.first_floor(); floor <= overview.last_floor(); ++floor) {
        find_terrain(floor);
    }
}

const PuzzleRoom* PuzzleRooms::room_at(Place place) const {
    const auto found = rooms_.find({place.floor, overview_->plan(place.floor).spot(place.square).room});
    return found != rooms_.end() ? &found->second : nullptr;
}

PuzzleRoom* PuzzleRooms::find(Place place) {
    const auto found = rooms_.find({place.floor, overview_->plan(place.floor).spot(place.square).room});
    return found != rooms_.end() ? &found->second : nullptr;
}

void PuzzleRooms::add(const Placed& placed) {
    PuzzleRoom* room = find(placed.at);
    if (room == nullptr) {
        return;
    }
    if (is_mechanism(*placed.thing, placed.piece->traits)) {
        room->mechanism = placed.thing;
    }
    if (placed.is(Trait::plate)) {
        room->plates.push_back(&placed);
    }
    if (placed.is(Trait::pushable)) {
        room->blocks.push_back(&placed);
    } else if (placed.is(Trait::toggle)) {
        room->switches.push_back(&placed);
    } else if (placed.is(Trait::creature)) {
        room->monsters.push_back(&placed);
    } else if (placed.is(Trait::slippery)) {
        room->has_ice = true;
    } else if (placed.piece->layer == Layer::square_or_edge && placed.side &&
               find(step(placed.at, *placed.side)) == room) {
        room->inner_door = &placed;
    }
}

void PuzzleRooms::find_terrain(int floor) {
    const model::Floor& drawn = overview_->floor(floor);
    if (rooms_.empty() || drawn.terrains.empty()) {
        return;
    }
    std::vector<TraitSet> traits{{}}; // by the number of a terrain
    for (const Thing& terrain : drawn.terrains) {
        traits.push_back(overview_->catalog().traits_of(terrain));
    }
    for (const Square square : drawn.tiles.squares()) {
        const int terrain = drawn.tiles[square].terrain;
        if (PuzzleRoom* room = terrain > 0 ? find({floor, square}) : nullptr) {
            room->has_ice = room->has_ice || traits[terrain].has(Trait::slippery);
            room->mechanism = is_mechanism(drawn.terrains[terrain - 1], traits[terrain]) ? &drawn.terrains[terrain - 1]
                                                                                         : room->mechanism;
        }
    }
}

rules::Board::Aim aim_of(const Thing& stone) {
    using Aim = rules::Board::Aim;
    const std::string& kind = stone.fields["kind"].text();
    if (kind == "blocks") {
        return Aim::cover_plates;
    }
    if (kind == "switches") {
        return Aim::light_switches;
    }
    return kind == "monsters" ? Aim::beat_monsters : Aim::reach_stone;
}

} // namespace lintel::pieces
