#include "scene/excerpts.hpp"

#include "base/diagnostic.hpp"
#include "base/words.hpp"
#include "scene/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::scene {

void keep_one_room(Scene& scene, int floor, int room) {
    if (floor < 1 || floor > std::ssize(scene.floors)) {
        throw Refusal("export.floor", fmt::format("There is no floor {}: the dungeon has {}.", floor,
                                                  counted(std::ssize(scene.floors), "floor")));
    }
    Floor& kept = scene.floors[floor - 1];
    if (room < 1 || room > std::ssize(kept.rooms)) {
        throw Refusal("export.room", fmt::format("There is no room {}: floor {} has {}.", room, floor,
                                                 counted(std::ssize(kept.rooms), "room")));
    }
    const Floor whole = kept;
    const Plan plan(whole);
    std::optional<Square> way_in;
    for (const Square square : whole.tiles.squares()) {
        const bool is_inside = whole.tiles[square].room == room;
        const bool is_threshold = !is_inside && std::ranges::any_of(all_directions, [&](Direction side) {
            return plan.joins(square, side) && plan.tile(step(square, side)).room == room;
        });
        if (!is_inside && !is_threshold) {
            kept.tiles[square] = {};
        } else if (is_threshold) {
            kept.tiles[square].room = 0;
            const Sprite* door = plan.doorway(square);
            way_in = way_in || (door != nullptr && door->look.hidden) ? way_in : square;
        }
    }
    std::erase_if(kept.sprites, [&](const Sprite& sprite) {
        return !kept.tiles.get(sprite.at).open || (sprite.side && !kept.tiles.get(step(sprite.at, *sprite.side)).open);
    });
    if (way_in) { // the players' view starts from here
        kept.sprites.push_back({.at = *way_in, .look = {.hidden = true, .traits = {Trait::arrival, Trait::ambient}}});
    }
    for (Room& other : kept.rooms) {
        other.squares = other.number == room ? other.squares : 0;
    }
}

void hide_goals(Scene& scene) {
    for (Floor& floor : scene.floors) {
        for (Sprite& sprite : floor.sprites) {
            sprite.look.hidden |= sprite.look.traits.has(Trait::goal);
        }
    }
}

void hide_mechanisms(Scene& scene) {
    for (Floor& floor : scene.floors) {
        for (Sprite& sprite : floor.sprites) {
            sprite.look.hidden |= sprite.look.traits.has(Trait::lever) || sprite.look.is_control;
            if (sprite.is_door && !sprite.look.hidden) {
                sprite.look = {.symbol = "door", .glyph = '+', .legend = "Door"};
            }
        }
    }
}

} // namespace lintel::scene
