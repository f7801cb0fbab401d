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
    for (auto& [where, room] : rooms_) {
        find_terrain(where.first, where.second, room);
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

void PuzzleRooms::find_terrain(int floor, int number, PuzzleRoom& room) const {
    const model::Floor& drawn = overview_->floor(floor);
    const compile::FloorPlan& plan = overview_->plan(floor);
    const Thing* last = nullptr;
    for (const Square square : squares_of(plan.rooms()[number - 1].bounds)) {
        const Thing* terrain = plan.spot(square).room == number ? drawn.terrain_at(square) : nullptr;
        if (terrain != nullptr && std::exchange(last, terrain) != terrain) {
            const TraitSet traits = overview_->catalog().traits_of(*terrain);
            room.has_ice = room.has_ice || traits.has(Trait::slippery);
            room.mechanism = is_mechanism(*terrain, traits) ? terrain : room.mechanism;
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
