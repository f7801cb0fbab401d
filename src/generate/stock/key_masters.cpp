#include "generate/stock/steps.hpp"

#include <algorithm>
#include <map>

namespace lintel::generate {
namespace {

/// A square in the nearest room on the way to `id` that has one. No lock lies between, so the mission stays as it was.
std::optional<Square> square_before(Stocking& stocking, const FloorPlan& floor, RoomId id) {
    for (int rooms = 0; floor.rooms[id].way_in && rooms < 4; ++rooms) {
        const Link& way_in = floor.links[floor.rooms[id].way_in];
        if (floor.rooms[way_in.outer].zone != floor.rooms[id].zone) {
            break;
        }
        id = way_in.outer;
        const Room& room = floor.rooms[id];
        const Site::Chamber* chamber = stocking.site.chamber_at(room.focus);
        if (chamber == nullptr || room.use == Use::entrance) {
            continue;
        }
        std::vector<Square> squares = stocking.site.free_squares_of(*chamber);
        std::erase_if(squares, [&](Square square) { return stocking.site.has(square, Site::on_race); });
        if (!squares.empty()) {
            return stocking.random.pick(squares);
        }
    }
    return std::nullopt;
}

} // namespace

/// A user's keys stay where the user put them, and a hazard cave keeps its own.
void stock_key_masters(Stocking& stocking) {
    if (stocking.site.is_drawn()) {
        return;
    }
    std::vector<model::Thing>& things = stocking.site.floor().things;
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
    for (const RoomId id : floor.rooms.ids()) {
        const auto found = floor.rooms[id].use == Use::key ? key_in(floor.rooms[id]) : keys.end();
        if (found == keys.end() || !stocking.roll(stocking.settings().key_master)) {
            continue;
        }
        const model::Thing key = things[found->second];
        if (key.fields.size() > (key.fields.contains("needs") ? 2U : 1U)) {
            continue; // its name or its effects would be lost
        }
        std::optional<model::Thing> master = stocking.furnisher.key_master(stocking.random);
        // A puzzle keeps a prize, and the key goes to a room outside it.
        const bool is_prize = floor.rooms[id].reserved || key.fields.contains("needs");
        const std::optional<Square> square = is_prize ? square_before(stocking, floor, id) : key.at;
        if (!master || !square) {
            continue;
        }
        master->fields.set("carries", key.fields["id"]);
        model::Thing left = is_prize ? stocking.furnisher.treasure(stocking.random) : *master;
        left.at = key.at;
        if (key.fields.contains("needs")) {
            left.fields.set("needs", key.fields["needs"]);
        }
        things[found->second] = std::move(left);
        if (is_prize) {
            stocking.site.place(std::move(*master), *square);
        }
    }
}

} // namespace lintel::generate
