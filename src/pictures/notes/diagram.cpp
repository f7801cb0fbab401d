#include "pictures/notes/diagram.hpp"

#include "pictures/ground.hpp"
#include "pictures/marks.hpp"

#include <algorithm>

namespace lintel::pictures {

Drawing draw_diagram(const Chart& chart, const scene::Room& room) {
    // The room is drawn from a copy of its own squares, so that nothing of its neighbours shows.
    const Rect window = grown(room.bounds, 1);
    const auto moved = [&](Square square) { return Square{square.x - window.x, square.y - window.y}; };
    const auto touches_room = [&](Square square) {
        return chart.plan.tile(square).room == room.number || std::ranges::any_of(all_directions, [&](Direction side) {
                   return chart.plan.joins(square, side) && chart.plan.tile(step(square, side)).room == room.number;
               });
    };
    scene::Floor floor{.tiles = {window.width, window.height}, .terrains = chart.floor().terrains};
    for (const Square square : squares_of(window)) {
        if (!touches_room(square)) {
            continue;
        }
        floor.tiles[moved(square)] = {.open = true, .terrain = chart.plan.tile(square).terrain};
        for (const scene::Sprite* sprite : {chart.plan.on(square), chart.plan.between(square, Direction::north),
                                            chart.plan.between(square, Direction::west)}) {
            if (sprite != nullptr) {
                floor.sprites.emplace_back(*sprite).at = moved(sprite->at);
            }
        }
    }
    const scene::Plan plan(floor);
    Drawing drawing{{0, 0, window.width * unit, window.height * unit}};
    draw_ground(drawing, plan, floor.tiles.bounds(), Finish::ornate, {});
    draw_things(drawing, plan, floor.tiles.bounds());
    for (const scene::Puzzle::Mark& mark : room.puzzle.marks) {
        const Point centre = centre_of(moved(mark.at));
        drawing.add({Path().circle(centre, 45), mark.is_entrance ? colours::route : colours::ink, colours::paper, 4});
        drawing.add(Label{{mark.letter}, centre + Point{0, 23}, 82, Face::tag, Anchor::middle, colours::paper});
    }
    return drawing;
}

} // namespace lintel::pictures
