#include "generate/stock/steps.hpp"

#include <algorithm>
#include <map>

namespace lintel::generate {
namespace {

/// A square in the nearest room to `id` that has one. No lock or secret door lies between, so the mission stays as it
/// was.
std::optional<Square> square_near(Stocking& stocking, const FloorPlan& floor, RoomId id) {
    constexpr std::size_t most_rooms_tried = 8;
    std::vector<RoomId> rooms{id};
    for (std::size_t index = 0; index < std::min(rooms.size(), most_rooms_tried); ++index) {
        const Room& room = floor.rooms[rooms[index]];
        const Site::Chamber* chamber = stocking.site.chamber_at(room.focus);
        if (index > 0 && chamber != nullptr && room.use != Use::entrance) {
            std::vector<Square> squares = stocking.site.free_squares_of(*chamber);
            std::erase_if(squares, [&](Square square) { return stocking.site.has(square, Site::on_race); });
            if (!squares.empty()) {
                return stocking.random.pick(squares);
            }
        }
        for (const LinkId link : room.links) {
            const RoomId next = floor.links[link].other(rooms[index]);
            if (!floor.links[link].door && floor.rooms[next].zone == room.zone &&
                std::ranges::count(rooms, next) == 0) {
                rooms.push_back(next);
            }
        }
    }
    return std::nullopt;
}

/// A puzzle keeps a prize, and its key goes to a room outside it. False if there is no such room, or no monster.
bool give_to_a_monster(Stocking& stocking, RoomId room, std::size_t index) {
    const FloorPlan& floor = stocking.plan.floors[stocking.floor - 1];
    model::Thing key = stocking.site.floor().things[index];
    const Value puzzle = key.fields["needs"];
    key.fields.erase("needs");
    if (key.fields.size() > (key.fields.contains("name") ? 2U : 1U)) {
        return false; // a carried key has no terms or effects
    }
    std::optional<model::Thing> master = stocking.furnisher.key_master(stocking.random);
    const bool is_prize = floor.rooms[room].reserved || !puzzle.is_null();
    const std::optional<Square> square = is_prize ? square_near(stocking, floor, room) : key.at;
    if (!master || !square) {
        return false;
    }
    master->fields.set("carries", key.fields.size() == 1 ? key.fields["id"] : Value(cards::table_from(key)));
    model::Thing left = is_prize ? stocking.furnisher.treasure(stocking.random) : *master;
    left.at = key.at;
    if (!puzzle.is_null()) {
        left.fields.set("needs", puzzle);
    }
    stocking.site.floor().things[index] = std::move(left);
    if (is_prize) {
        stocking.site.place(std::move(*master), *square);
    }
    return true;
}

} // namespace

/// A user's keys stay where the user put them, and a hazard cave keeps its own.
void stock_key_masters(Stocking& stocking) {
    if (stocking.site.is_drawn()) {
        return;
    }
    const std::vector<model::Thing>& things = stocking.site.floor().things;
    std::map<Square, std::size_t> keys;
    for (std::size_t index = 0; index < things.size(); ++index) {
        if (stocking.site.traits_of(things[index]).has(Trait::key)) {
            keys.emplace(things[index].at, index);
        }
    }
    const FloorPlan& floor = stocking.plan.floors[stocking.floor - 1];
    const auto key_in = [&](const Room& room) {
        for (int y = room.bounds.y; y < room.bounds.y + room.bounds.height; ++y) {
            const auto found = keys.lower_bound({room.bounds.x, y});
            if (found != keys.end() && room.bounds.contains(found->first)) {
                return found;
            }
        }
        return keys.end();
    };
    std::vector<std::pair<RoomId, std::size_t>> candidates;
    int wanted = 0;
    for (const RoomId id : floor.rooms.ids()) {
        if (const auto found = floor.rooms[id].use == Use::key ? key_in(floor.rooms[id]) : keys.end();
            found != keys.end()) {
            candidates.emplace_back(id, found->second);
            wanted += stocking.roll(stocking.settings().key_master) ? 1 : 0;
        }
    }
    // Where one key cannot go to a monster another does, which keeps the rate.
    stocking.random.shuffle(candidates);
    for (const auto& [room, index] : candidates) {
        wanted -= wanted > 0 && give_to_a_monster(stocking, room, index) ? 1 : 0;
    }
}

} // namespace lintel::generate
