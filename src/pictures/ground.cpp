#include "pictures/ground.hpp"

#include "pictures/bevels.hpp"
#include "pictures/figures.hpp"
#include "pictures/hatching.hpp"
#include "pictures/outline.hpp"
#include "pictures/relief.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace lintel::pictures {
namespace {

using scene::Plan;

constexpr int wall_width = 13;

Path region(const Plan& plan, Rect window, const std::function<bool(scene::Tile)>& inside, int radius = 0) {
    const auto is_inside = [&](Square square) { return plan.is_open(square) && inside(plan.tile(square)); };
    return path_of(bevelled(plan, outline(window, is_inside)), radius);
}

bool is_inner_edge(const Plan& plan, Square square, Direction side) {
    return plan.is_open(square) && plan.is_open(step(square, side));
}

/// Small outcrops of rock, which would look like closets if their middles were left white.
std::vector<Loop> outcrops_among(std::vector<Loop> walls) {
    constexpr int most_squares = 20;
    std::erase_if(walls, [](const Loop& loop) {
        int area = 0; // below zero round rock
        for (std::size_t index = 0; index < loop.size(); ++index) {
            area += loop[index].x * (loop[(index + 1) % loop.size()].y - loop[index].y);
        }
        return area > 0 || area < -most_squares;
    });
    return walls;
}

/// The light comes from the north-west.
void draw_shadows(Drawing& drawing, const std::vector<Loop>& walls) {
    constexpr int depth = 21;
    Path shadows;
    for (const Loop& loop : walls) {
        for (std::size_t index = 0; index < loop.size(); ++index) {
            const Point from = corner_of(loop[index]);
            const Point to = corner_of(loop[(index + 1) % loop.size()]);
            if (to.x >= from.x && to.y <= from.y) {
                const Point east{depth, 0};
                const Point south{0, depth};
                shadows.move(from).line(to).line(to + (to.x > from.x ? south : east));
                shadows.line(from + (to.y < from.y ? east : south)).close();
            }
        }
    }
    drawing.add({std::move(shadows), colours::ink.faded(13)});
}

/// The edges between open squares, and those that a slanting wall has laid bare.
Path grid_lines(const Plan& plan, Rect window, const std::set<Square>& cut_rock) {
    const auto shows = [&](Square square, Direction side) {
        const Square other = step(square, side);
        return plan.is_open(square) ? plan.is_open(other) || cut_rock.contains(other)
                                    : plan.is_open(other) && cut_rock.contains(square);
    };
    return path_of(runs(window, shows));
}

void draw_terrains(Drawing& drawing, const Plan& plan, Rect window, Finish finish) {
    // A floor may have thousands of kinds of ground, but they share a few washes.
    std::map<const Figure*, Wash> washes;
    std::vector<const Figure*> textures{nullptr};
    std::vector<const Figure*> in_order;
    for (const scene::Look& terrain : plan.floor().terrains) {
        const Wash wash = wash_of(terrain.symbol);
        textures.push_back(wash.texture);
        if (washes.emplace(wash.texture, wash).second) {
            in_order.push_back(wash.texture);
        }
    }
    for (const Figure* texture : in_order) {
        const Wash& wash = washes[texture];
        const bool heaped = wash.is_heap;
        const auto covered = [&](scene::Tile tile) { return textures[tile.terrain] == texture; };
        if (finish == Finish::plain) {
            drawing.add({region(plan, window, covered), wash.fill ? wash.fill : colours::ink});
            continue;
        }
        if (wash.fill) {
            drawing.add({region(plan, window, covered, 32), wash.fill, heaped ? colours::none : wash.line, 4});
        }
        for (const Square square : squares_of(window)) {
            if (plan.is_open(square) && covered(plan.tile(square))) {
                const std::optional<Direction> facing = plan.floor().terrains[plan.tile(square).terrain - 1].facing;
                const Direction turn =
                    heaped ? all_directions[(square.x + 3 * square.y) % 4] : facing.value_or(Direction::north);
                const Point sway{0, heaped || facing || !wash.fill ? 0 : (square.x + square.y) % 2 * 20 - 10};
                drawing.add(Stamp{texture, centre_of(square) + sway, turn, wash.line});
            }
        }
    }
}

/// Terrain that comes and goes has a dashed edge, and is pale if it is not there at the start.
void mark_shifting_terrains(Drawing& drawing, const Plan& plan, Rect window, Colour floor) {
    const std::vector<scene::Look>& terrains = plan.floor().terrains;
    if (std::ranges::all_of(terrains, &std::string::empty, &scene::Look::condition)) {
        return;
    }
    const auto shifts = [&](scene::Tile tile) {
        return tile.terrain != 0 && !terrains[tile.terrain - 1].condition.empty();
    };
    const auto is_absent = [&](scene::Tile tile) { return shifts(tile) && terrains[tile.terrain - 1].hidden; };
    const auto is_edge = [&](Square square, Direction side) {
        const scene::Tile here = plan.tile(square);
        const scene::Tile there = plan.tile(step(square, side));
        return is_inner_edge(plan, square, side) && here.terrain != there.terrain && (shifts(here) || shifts(there));
    };
    drawing.add({region(plan, window, is_absent), floor.faded(62)});
    drawing.add({path_of(runs(window, is_edge)), colours::none, colours::ink, 5, 12});
}

void draw_air(Drawing& drawing, const Plan& plan, Rect window, Finish finish) {
    const std::vector<scene::Room>& rooms = plan.floor().rooms;
    std::set<std::string> airs;
    for (const scene::Room& room : rooms) {
        if (!room.air.empty()) {
            airs.insert(room.air);
        }
    }
    for (const std::string& air : airs) {
        const Wash wash = wash_of(air);
        const auto filled = [&](scene::Tile tile) { return tile.room != 0 && rooms[tile.room - 1].air == air; };
        drawing.add({region(plan, window, filled), wash.fill});
        for (const Square square : squares_of(finish == Finish::plain ? Rect{} : window)) {
            if ((square.x + square.y) % 2 == 0 && filled(plan.tile(square)) && plan.on(square) == nullptr) {
                drawing.add(Stamp{wash.texture, centre_of(square), Direction::north, wash.line});
            }
        }
    }
    if (std::any_of(rooms.begin(), rooms.end(), [](const scene::Room& room) { return room.light == 0; })) {
        const auto dark = [&](scene::Tile tile) { return tile.room != 0 && rooms[tile.room - 1].light == 0; };
        drawing.add({region(plan, window, dark), darkness});
    }
}

} // namespace

Wash wash_of(std::string_view symbol) {
    struct Known {
        std::string_view symbol;
        Colour fill;
        Colour line;
        bool is_heap = false;
    };
    constexpr std::array<Known, 10> washes{{{"one_way", {0xEAE4D6}, colours::faint_ink},
                                            {"water", {0xBBDDF0}, {0x4C8DB5}},
                                            {"acid", {0xD3E88A}, {0x6C8F1C}},
                                            {"magma", {0xF7B273}, {0xC2431B}},
                                            {"ice", {0xE3F4F8}, {0x7DB6C8}},
                                            {"pit", {0x45403B}, colours::ink},
                                            {"rubble", {0xF0ECE4}, colours::ink, true},
                                            {"ground", {0xE6D5B0}, {0x8F7440}},
                                            {"smoke", {0x77706A, 22}, {0x8A837C}},
                                            {"frost", {0x6CC3EE, 22}, {0x5FA8CF}}}};
    for (const Known& known : washes) {
        if (known.symbol == symbol) {
            return {known.fill, known.line, find_figure(symbol), known.is_heap};
        }
    }
    const Figure* figure = find_figure(symbol);
    return figure != nullptr ? Wash{colours::none, colours::none, figure} : wash_of("ground");
}

void draw_ground(Drawing& drawing, const Plan& plan, Rect window, Finish finish, const Tints& tints) {
    const std::vector<Loop> edges = outline(window, [&](Square square) { return plan.is_open(square); });
    const std::vector<Loop> walls = bevelled(plan, edges);
    const std::set<Square> cut_rock = bevelled_rock(plan, edges);
    if (finish == Finish::ornate) {
        drawing.add({path_of(walls), colours::none, tints.stone, unit});
        drawing.add({path_of(outcrops_among(edges)), tints.stone});
        drawing.add({hatching(plan, window, cut_rock), colours::none, tints.hatching, 3});
    } else {
        const Point corner = corner_of({window.x, window.y});
        drawing.add({Path().box({corner.x, corner.y, window.width * unit, window.height * unit}), colours::faint_ink});
    }
    drawing.add({path_of(walls), tints.floor});
    if (plan.floor().has_heights) {
        shade_heights(drawing, plan, window);
    }
    draw_terrains(drawing, plan, window, finish);
    mark_shifting_terrains(drawing, plan, window, tints.floor);
    draw_air(drawing, plan, window, finish);
    drawing.add({grid_lines(plan, window, cut_rock), colours::none, colours::ink.faded(22), 2});
    if (plan.floor().has_heights) {
        mark_heights(drawing, plan, window, finish);
    }
    if (finish == Finish::ornate) {
        draw_shadows(drawing, walls);
        drawing.add({path_of(walls), colours::none, colours::ink, wall_width});
    }
    const auto thin_wall = [&](Square square, Direction side) {
        return is_inner_edge(plan, square, side) && !plan.joins(square, side);
    };
    drawing.add({path_of(runs(window, thin_wall)), colours::none, colours::ink, wall_width});
}

} // namespace lintel::pictures
