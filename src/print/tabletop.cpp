#include "print/tabletop.hpp"

#include "base/words.hpp"
#include "pictures/marks.hpp"
#include "pictures/outline.hpp"
#include "pictures/plate.hpp"
#include "print/canvas.hpp"
#include "scene/secrecy.hpp"

#include <fmt/core.h>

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
    return sprite.look.hidden || sprite.look.traits.has_any({Trait::start, Trait::creature, Trait::ambient});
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

/// A framed door crosses the middle of its doorway. A secret one lies flush with the wall on the side that the party
/// comes from, or a recess would show. One with no frame shuts every way into its square but one.
void add_doorway(Board& board, const Plan& plan, const Grid<int>& secret_depths, const Sprite& door) {
    std::vector<Direction> ways;
    for (const Direction side : all_directions) {
        if (plan.joins(door.at, side)) {
            ways.push_back(side);
        }
    }
    const bool framed = ways.size() == 2 && ways[0] == opposite(ways[1]);
    if (framed && !door.look.hidden) {
        board.doors.push_back(door_across(pictures::centre_of(door.at), ways[0], door));
        return;
    }
    const auto frontage = [&](Direction side) {
        const Square beside = step(door.at, side);
        return std::pair(-secret_depths[beside], plan.floor().tiles[beside].room != 0);
    };
    if (ways.size() > 1) {
        ways.erase(std::min_element(ways.begin(), ways.end(),
                                    [&](Direction left, Direction right) { return frontage(left) < frontage(right); }));
    }
    for (const Direction side : ways) {
        board.doors.push_back(door_on_edge(door.at, side, door));
    }
}

/// One lamp for each lit room, on its square nearest the middle.
std::vector<Board::Light> lights_of(const scene::Floor& floor) {
    std::map<int, Square> middles;
    for (const Square square : floor.tiles.squares()) {
        if (const int room = floor.tiles[square].room; room != 0 && floor.rooms[room - 1].light > 0) {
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

Tabletop::Tabletop(const scene::Scene& scene, const pictures::View& view)
    : secret_depths_(scene::secret_depths(scene)), atlas_(scene, view), size_{0, 0, 1, 1} {
    for (const scene::Floor& floor : scene.floors) {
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
        return !plan.joins(square, side) && (plan.is_open(square) || plan.is_open(step(square, side)));
    };
    Board board{.walls = chained(pictures::runs(pictures::grown(chart.bounds, 1), is_wall)),
                .lights = lights_of(chart.floor())};
    for (const Sprite& sprite : chart.floor().sprites) {
        if (sprite.is_door && sprite.side) {
            board.doors.push_back(door_on_edge(sprite.at, *sprite.side, sprite));
        } else if (sprite.is_door) {
            add_doorway(board, plan, secret_depths_[chart.floor().number - 1], sprite);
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
    report_loss(
        losses, hidden,
        fmt::format("The picture leaves out the start, keys, traps and creatures ({}).", counted(hidden, "thing")),
        std::string(remedy));
    const int ways =
        count([](const Sprite& sprite) { return sprite.look.leads_to || sprite.look.traits.has(Trait::lift); });
    report_loss(losses, ways,
                fmt::format("Stairs, chutes and lifts are drawn but lead nowhere ({}).", counted(ways, "square")),
                "Move the tokens between floors by hand.");
    int floors = 0;
    for (const pictures::Chart& chart : atlas_.charts()) {
        const scene::Floor& floor = chart.floor();
        const auto has_air = [](const scene::Room& room) { return !room.air.empty(); };
        floors += floor.has_heights || !floor.terrains.empty() ||
                  std::any_of(floor.rooms.begin(), floor.rooms.end(), has_air);
    }
    report_loss(
        losses, floors,
        fmt::format("Liquids, rubble, heights and gas are drawn but stop no token ({}).", counted(floors, "floor")));
    return losses;
}

void report_loss(Diagnostics& losses, int count, std::string message, std::string advice) {
    if (count > 0) {
        losses.push_back({"export.lost", Severity::warning, std::move(message), std::move(advice)});
    }
}

} // namespace lintel::print
