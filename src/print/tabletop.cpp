#include "print/tabletop.hpp"

#include "base/words.hpp"
#include "pictures/marks.hpp"
#include "pictures/outline.hpp"
#include "pictures/plate.hpp"
#include "print/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace lintel::print {
namespace {

using pictures::Point;
using pictures::unit;
using scene::Plan;
using scene::Sprite;

bool is_left_off_picture(const Sprite& sprite) {
    return sprite.look.hidden ||
           sprite.look.traits.has_any({Trait::start, Trait::creature, Trait::crate, Trait::ambient});
}

/// Joins runs that meet, so that a room's wall is one line.
std::vector<Board::Polyline> chained(const std::vector<pictures::Run>& runs) {
    std::multimap<Square, Square> onward;
    for (const pictures::Run& run : runs) {
        onward.emplace(run.from, run.to);
        onward.emplace(run.to, run.from);
    }
    std::vector<Board::Polyline> lines;
    const auto follow = [&](Square corner) {
        Board::Polyline& line = lines.emplace_back(1, pictures::corner_of(corner));
        for (auto next = onward.lower_bound(corner); next != onward.end() && next->first == corner;
             next = onward.lower_bound(corner)) {
            const Square from = std::exchange(corner, next->second);
            onward.erase(next);
            onward.erase(std::find_if(onward.lower_bound(corner), onward.end(),
                                      [from](const auto& back) { return back.second == from; }));
            line.push_back(pictures::corner_of(corner));
        }
    };
    // Lines with loose ends first. What is left is closed loops.
    for (const pictures::Run& run : runs) {
        for (const Square end : {run.from, run.to}) {
            if (onward.count(end) == 1) {
                follow(end);
            }
        }
    }
    while (!onward.empty()) {
        follow(onward.begin()->first);
    }
    return lines;
}

Board::Door door_across(Point middle, Direction passage, const Sprite& sprite) {
    const Point half =
        passage == Direction::north || passage == Direction::south ? Point{unit / 2, 0} : Point{0, unit / 2};
    return {middle - half, middle + half, &sprite};
}

Board::Door door_on_edge(Square square, Direction side, const Sprite& sprite) {
    return door_across(pictures::centre_of(square) + pictures::toward(side, unit / 2), side, sprite);
}

bool is_solid(const Plan& plan, Square square) {
    const int terrain = plan.tile(square).terrain;
    const Sprite* thing = plan.on(square);
    return (terrain != 0 && plan.floor().terrains[terrain - 1].solid) || (thing != nullptr && thing->look.solid);
}

bool is_secret_doorway(const Plan& plan, Square square) {
    const Sprite* door = plan.doorway(square);
    return door != nullptr && door->look.hidden;
}

/// A framed door crosses the middle of its doorway. A secret one lies flush with the wall on every side, or a recess
/// would show. Any other shuts every way into its square but one.
void add_doorway(Board& board, const Plan& plan, const Sprite& door) {
    std::vector<Direction> ways;
    for (const Direction side : all_directions) {
        if (plan.joins(door.at, side) && !is_solid(plan, step(door.at, side))) {
            ways.push_back(side);
        }
    }
    const bool framed = ways.size() == 2 && ways[0] == opposite(ways[1]);
    if (framed && !door.look.hidden) {
        board.doors.push_back(door_across(pictures::centre_of(door.at), ways[0], door));
        return;
    }
    if (ways.size() > 1 && !door.look.hidden) {
        ways.erase(std::ranges::min_element(ways, {},
                                            [&](Direction side) { return plan.tile(step(door.at, side)).room != 0; }));
    }
    for (const Direction side : ways) {
        board.doors.push_back(door_on_edge(door.at, side, door));
    }
}

/// One lamp for each lit room, on its square nearest the middle, but not shut up in a fixture.
std::vector<Board::Light> lights_of(const Plan& plan) {
    const scene::Floor& floor = plan.floor();
    std::map<int, Square> middles;
    for (const Square square : floor.tiles.squares()) {
        const int room = floor.tiles[square].room;
        if (room != 0 && floor.rooms[room - 1].light > 0 && !is_solid(plan, square)) {
            const Square centre = floor.rooms[room - 1].bounds.centre();
            Square& best = middles.try_emplace(room, square).first->second;
            best = steps_between(square, centre) < steps_between(best, centre) ? square : best;
        }
    }
    std::vector<Board::Light> lights;
    for (const auto& [number, square] : middles) {
        const scene::Room& room = floor.rooms[number - 1];
        const int across = std::max(square.x - room.bounds.x + 1, room.bounds.x + room.bounds.width - square.x);
        const int down = std::max(square.y - room.bounds.y + 1, room.bounds.y + room.bounds.height - square.y);
        const auto range = static_cast<int>(std::ceil(std::sqrt(across * across + down * down)));
        lights.push_back({pictures::centre_of(square), range, room.light});
    }
    return lights;
}

/// 100 is what tabletops expect. Fewer keep a picture within a graphics card's textures, and many floors in memory.
int resolution_for(Rect size, std::size_t floors) {
    constexpr std::int64_t longest_side = 8192;
    constexpr std::int64_t most_pixels = 400'000'000;
    const std::int64_t squares = std::int64_t{size.width} * size.height * static_cast<std::int64_t>(floors);
    for (const std::int64_t pixels : {100, 70, 50, 32, 20, 12, 8, 4, 2}) {
        if (pixels * std::max(size.width, size.height) <= longest_side && pixels * pixels * squares <= most_pixels) {
            return static_cast<int>(pixels);
        }
    }
    return 1;
}

} // namespace

Tabletop::Tabletop(const scene::Scene& scene, const pictures::View& view) : atlas_(scene, view), size_{0, 0, 1, 1} {
    for (const scene::Floor& floor : atlas_.scene().floors) {
        size_.width = std::max(size_.width, floor.tiles.width());
        size_.height = std::max(size_.height, floor.tiles.height());
    }
    pixels_per_square_ = resolution_for(size_, atlas_.charts().size());
}

Board Tabletop::board(const pictures::Chart& chart) const {
    const Plan& plan = chart.plan;
    const auto is_wall = [&](Square square, Direction side) {
        if (const Sprite* edge = plan.between(square, side); edge != nullptr && edge->is_door) {
            return false;
        }
        const Square other = step(square, side);
        if (plan.joins(square, side)) { // nobody may look into a secret doorway over a fixture
            return (is_secret_doorway(plan, square) && is_solid(plan, other)) ||
                   (is_secret_doorway(plan, other) && is_solid(plan, square));
        }
        return plan.is_open(square) || plan.is_open(other);
    };
    const auto is_barrier = [&](Square square, Direction side) {
        return plan.joins(square, side) && is_solid(plan, square) != is_solid(plan, step(square, side)) &&
               !is_wall(square, side);
    };
    const Rect window = pictures::grown(chart.bounds, 1);
    Board board{.walls = chained(pictures::runs(window, is_wall)),
                .barriers = chained(pictures::runs(window, is_barrier)),
                .lights = lights_of(plan)};
    for (const Sprite& sprite : chart.floor().sprites) {
        if (sprite.is_door && sprite.side) {
            board.doors.push_back(door_on_edge(sprite.at, *sprite.side, sprite));
        } else if (sprite.is_door) {
            add_doorway(board, plan, sprite);
        }
    }
    return board;
}

std::string Tabletop::picture(const pictures::Chart& chart) const {
    scene::Floor floor = chart.floor();
    for (Sprite& sprite : floor.sprites) {
        if (sprite.is_door && sprite.look.hidden && !sprite.side && floor.tiles.contains(sprite.at)) {
            floor.tiles[sprite.at] = {};
        }
        sprite.is_door = sprite.is_door && !sprite.look.hidden;
        if (sprite.is_door) {
            sprite.look.symbol = "door";
        }
        sprite.look.badges.clear();
    }
    std::erase_if(floor.sprites, [](const Sprite& sprite) { return !sprite.side && is_left_off_picture(sprite); });
    for (scene::Tile& tile : floor.tiles.cells()) {
        tile.terrain = tile.terrain != 0 && floor.terrains[tile.terrain - 1].hidden ? 0 : tile.terrain;
    }
    std::ranges::for_each(floor.terrains, &std::string::clear, &scene::Look::condition);

    const Plan plan(floor);
    pictures::Drawing drawing{{0, 0, size_.width * unit, size_.height * unit}};
    const pictures::Tints tints = pictures::tints_of(atlas_.scene());
    pictures::draw_ground(drawing, plan, size_,
                          pixels_per_square_ < 32 ? pictures::Finish::plain : pictures::Finish::ornate, tints);
    pictures::draw_things(drawing, plan, size_);
    const int width = size_.width * pixels_per_square_;
    const int height = size_.height * pixels_per_square_;
    Canvas canvas = Canvas::picture(width, height, tints.stone);
    canvas.play(drawing, {0, 0, static_cast<double>(width), static_cast<double>(height)});
    return canvas.finish();
}

std::string file_stem(std::string_view name, const pictures::Chart& chart) {
    std::string stem(name.empty() ? "dungeon" : name);
    std::replace_if(
        stem.begin(), stem.end(),
        [](char letter) { return std::string_view("./\\:%#? ").find(letter) != std::string_view::npos; }, '-');
    return fmt::format("{}-{}", stem, chart.floor().number);
}

int Tabletop::count(bool (*wanted)(const Sprite&)) const {
    int found = 0;
    for (const pictures::Chart& chart : atlas_.charts()) {
        found += static_cast<int>(std::count_if(chart.floor().sprites.begin(), chart.floor().sprites.end(), wanted));
    }
    return found;
}

Diagnostics Tabletop::common_losses(std::string_view remedy) const {
    Diagnostics losses;
    const int hidden = count([](const Sprite& sprite) {
        return !sprite.side && !sprite.is_door && !sprite.look.traits.has(Trait::ambient) &&
               is_left_off_picture(sprite);
    });
    report_loss(losses, hidden,
                fmt::format("The picture leaves out the start, keys, traps, crates and creatures ({}).",
                            counted(hidden, "thing")),
                std::string(remedy));
    const int ways =
        count([](const Sprite& sprite) { return sprite.look.leads_to || sprite.look.traits.has(Trait::lift); });
    report_loss(
        losses, ways,
        fmt::format("Stairs, chutes, lifts and teleporters are drawn but lead nowhere ({}).", counted(ways, "square")),
        "Move the tokens between floors by hand.");
    int floors = 0;
    for (const pictures::Chart& chart : atlas_.charts()) {
        const scene::Floor& floor = chart.floor();
        const auto has_air = [](const scene::Room& room) { return !room.air.empty(); };
        floors += floor.has_heights || !std::ranges::all_of(floor.terrains, &scene::Look::solid) ||
                  std::any_of(floor.rooms.begin(), floor.rooms.end(), has_air);
    }
    report_loss(
        losses, floors,
        fmt::format("Liquids, rubble, heights and gas are drawn but stop no token ({}).", counted(floors, "floor")));
    report_mechanisms(losses);
    return losses;
}

void Tabletop::report_mechanisms(Diagnostics& losses) const {
    int mechanisms = count([](const Sprite& sprite) {
        return sprite.look.is_control || sprite.look.traits.has(Trait::crate) ||
               (sprite.look.traits.has(Trait::automatic) && sprite.look.landings.size() != 1);
    });
    for (const pictures::Chart& chart : atlas_.charts()) {
        for (const scene::Look& ground : chart.floor().terrains) {
            mechanisms += !ground.condition.empty() || ground.traits.has(Trait::automatic) ? 1 : 0;
        }
        mechanisms += static_cast<int>(std::ranges::count(chart.floor().rooms, true, &scene::Room::seals));
    }
    report_loss(losses, mechanisms,
                fmt::format("A tabletop keeps no state, so the scene is as it is at the start ({}).",
                            counted(mechanisms, "mechanism")),
                "Work controls, plates, crates, triggers and changing ground by hand, from the referee's notes.");
}

void report_loss(Diagnostics& losses, int count, std::string message, std::string advice) {
    if (count > 0) {
        losses.push_back({"export.lost", Severity::warning, std::move(message), std::move(advice)});
    }
}

} // namespace lintel::print
