#include "pictures/marks.hpp"

#include "pictures/figures.hpp"
#include "pictures/lettering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace lintel::pictures {
namespace {

using scene::Sprite;

constexpr int badge_size = 40;

Point position_of(const Sprite& sprite) {
    return centre_of(sprite.at) + (sprite.side ? toward(*sprite.side, unit / 2) : Point{});
}

Direction passage_through(const scene::Plan& plan, Square doorway) {
    const auto ways = [&](Direction side) {
        const Square next = step(doorway, side);
        return !plan.is_open(next) ? 0 : plan.doorway(next) != nullptr ? 1 : 2;
    };
    const int across = ways(Direction::east) + ways(Direction::west);
    return across > ways(Direction::north) + ways(Direction::south) ? Direction::east : Direction::north;
}

/// Doors, guns and stairs turn. Other symbols stay upright.
Direction facing_of(const scene::Plan& plan, const Sprite& sprite) {
    if (sprite.is_door) {
        if (sprite.look.symbol == "door_one_way" && sprite.look.facing) {
            return *sprite.look.facing;
        }
        return sprite.side ? *sprite.side : passage_through(plan, sprite.at);
    }
    return sprite.look.symbol == "bolt_gun" ? sprite.look.facing.value_or(Direction::north) : Direction::north;
}

int patch_width(const std::string& text, int size) {
    return std::max(width_of(text, size, Face::tag) + size / 3, size * 13 / 10);
}

void draw_patch(Drawing& drawing, const std::string& text, Colour colour, Point centre, int size, int radius) {
    const int width = patch_width(text, size);
    const int height = size * 13 / 10;
    const Rect box{centre.x - width / 2, centre.y - height / 2, width, height};
    drawing.add({Path().rounded_box(box, radius), colour, colours::paper, size / 10});
    drawing.add(Label{text, centre + Point{0, size * 36 / 100}, size, Face::tag, Anchor::middle, colours::paper});
}

/// A door's badges go on the wall beside it, and a thing's on its shoulder.
void draw_badges(Drawing& drawing, const Chart& chart, const Sprite& sprite) {
    constexpr std::size_t most = 5;
    const std::vector<scene::Badge>& badges = sprite.look.badges;
    Direction along = Direction::east;
    Point edge = position_of(sprite) + Point{22, -46};
    if (sprite.is_door) {
        const Direction facing = facing_of(chart.plan, sprite);
        along = facing == Direction::north || facing == Direction::south ? Direction::east : Direction::north;
        const bool overhangs = badges.size() > 2 && !grown(chart.bounds, 1).contains(step(sprite.at, along, 3));
        along = overhangs || (!sprite.side && chart.plan.is_open(step(sprite.at, along))) ? opposite(along) : along;
        edge = position_of(sprite) + toward(along, 54);
    }
    for (std::size_t index = 0; index < std::min(badges.size(), most); ++index) {
        const bool overflows = index + 1 == most && badges.size() > most;
        const scene::Badge badge = overflows ? scene::Badge{fmt::format("+{}", badges.size() - index)} : badges[index];
        const bool level = along == Direction::east || along == Direction::west;
        const int length = patch_width(level ? printable(badge.label) : "", badge_size) + 2;
        draw_badge(drawing, badge, edge + toward(along, length / 2), badge_size);
        edge = edge + toward(along, length);
    }
}

void draw_line_of_fire(Drawing& drawing, const scene::Plan& plan, const Sprite& gun) {
    const Direction aim = *gun.look.facing;
    const Square next = step(gun.at, aim);
    if (!plan.is_open(next)) {
        drawing.add(Stamp{find_figure("scorch"), centre_of(gun.at), aim});
    } else if (plan.joins(gun.at, aim) && plan.on(next) == nullptr) {
        drawing.add({Path().segment(centre_of(gun.at) + toward(aim, 52), centre_of(next) + toward(aim, 30)),
                     colours::none, colours::danger, 4, 12});
    }
}

/// "to 2.7" is room 7 of floor 2. It is written on bare floor if there is any beside the stairs.
void draw_destination(Drawing& drawing, const Atlas& atlas, const scene::Plan& plan, const Sprite& way) {
    const int room = atlas.room_near(*way.look.leads_to);
    const std::string text =
        fmt::format("to {}{}", way.look.leads_to->floor, room != 0 ? fmt::format(".{}", room) : "");
    Point offset{0, 84};
    for (const auto& [side, beside] : {std::pair{Direction::west, Point{-98, 12}},
                                       {Direction::east, {98, 12}},
                                       {Direction::south, {0, 82}},
                                       {Direction::north, {0, -58}}}) {
        offset = plan.joins(way.at, side) && plan.on(step(way.at, side)) == nullptr ? beside : offset;
    }
    drawing.add(Label{text, centre_of(way.at) + offset, 34, Face::tag, Anchor::middle, colours::ink, true});
}

/// Each leg keeps to its own lane, so that a corridor walked twice shows two lines.
Point lane_of(int step) {
    const int shift = (step % 3 - 1) * 17;
    return {shift, shift};
}

void draw_leg(Drawing& drawing, const std::vector<Square>& squares, Point lane, Colour colour) {
    Path line;
    line.move(centre_of(squares.front()) + lane);
    std::vector<Stamp> arrows;
    for (std::size_t index = 1; index + 1 < squares.size(); ++index) {
        const auto in = direction_between(squares[index - 1], squares[index]);
        const auto out = direction_between(squares[index], squares[index + 1]);
        const Point here = centre_of(squares[index]) + lane;
        if (in && out && in != out) {
            line.line(here - toward(*in, 40)).curve(here, here + toward(*out, 40));
        }
        if (out && index % 5 == 1) {
            arrows.push_back({find_figure("arrow"), here + toward(*out, unit / 2), *out, colour});
        }
    }
    line.line(centre_of(squares.back()) + lane);
    drawing.add({std::move(line), colours::none, colour.faded(75), 8});
    for (const Stamp& arrow : arrows) {
        drawing.add(arrow);
    }
}

} // namespace

std::string_view figure_name(const Sprite& sprite) {
    if (sprite.is_door && sprite.look.hidden) {
        return "door_secret";
    }
    if (const Figure* figure = find_figure(sprite.look.symbol)) {
        return figure->name;
    }
    return !sprite.is_door ? "unknown" : sprite.look.locked ? "door_locked" : "door";
}

void draw_symbol(Drawing& drawing, const Sprite& sprite, Point at, Direction facing, int percent) {
    const std::string_view name = figure_name(sprite);
    const Colour plain = name == "door_secret" ? colours::ink : colours::faint_ink;
    const Colour tint = sprite.look.badges.empty() ? plain : colour_of(sprite.look.badges.front());
    drawing.add(Stamp{find_figure(name), at, facing, tint, percent});
    if (name == "unknown") {
        drawing.add(Label{printable({&sprite.look.glyph, 1}), at + Point{0, 15 * percent / 100}, 44 * percent / 100,
                          Face::tag, Anchor::middle});
    }
}

void draw_badge(Drawing& drawing, const scene::Badge& badge, Point centre, int size) {
    draw_patch(drawing, printable(badge.label), colour_of(badge), centre, size, size / 5);
}

void draw_step_number(Drawing& drawing, int number, bool loses, Point centre, int size) {
    draw_patch(drawing, std::to_string(number), loses ? colours::danger : colours::ink, centre, size, size * 13 / 20);
}

void draw_things(Drawing& drawing, const scene::Plan& plan, Rect window) {
    for (const Sprite& sprite : plan.floor().sprites) {
        if (window.contains(sprite.at) && has_symbol(sprite)) {
            draw_symbol(drawing, sprite, position_of(sprite), facing_of(plan, sprite));
        }
    }
}

void draw_annotations(Drawing& drawing, const Atlas& atlas, const Chart& chart, Rect window) {
    for (const RoomEntry& entry : chart.rooms) {
        if (window.contains(entry.label_at)) {
            // In a room full of things, the number shrinks into a corner.
            const bool crowded = chart.plan.on(entry.label_at) != nullptr;
            drawing.add(Label{std::to_string(entry.room->number),
                              centre_of(entry.label_at) + (crowded ? Point{-34, -14} : Point{0, 27}), crowded ? 44 : 78,
                              Face::bold, Anchor::middle, colours::ink, true});
        }
    }
    for (const Sprite& sprite : chart.floor().sprites) {
        if (!window.contains(sprite.at)) {
            continue;
        }
        if (sprite.look.symbol == "bolt_gun" && sprite.look.facing) {
            draw_line_of_fire(drawing, chart.plan, sprite);
        }
        if (sprite.look.leads_to) {
            draw_destination(drawing, atlas, chart.plan, sprite);
        }
        draw_badges(drawing, chart, sprite);
    }
}

void draw_route(Drawing& drawing, const Atlas& atlas, const Chart& chart) {
    for (const int index : chart.steps) {
        const std::vector<Square>& squares = atlas.view().solution->steps[index].path;
        if (squares.size() > 1) {
            draw_leg(drawing, squares, lane_of(index), atlas.loses_at(index) ? colours::danger : colours::route);
        }
    }
}

void draw_steps(Drawing& drawing, const Atlas& atlas, const Chart& chart) {
    constexpr int size = 36;
    std::map<Square, int> taken;
    for (const int index : chart.steps) {
        const Square square = atlas.view().solution->steps[index].at.square;
        if (atlas.loses_at(index)) {
            drawing.add({Path().circle(centre_of(square), 72), colours::danger.faded(14), colours::danger, 10});
        }
        const int before = taken[square] % 400;
        taken[square] += patch_width(std::to_string(index + 1), size);
        draw_step_number(drawing, index + 1, atlas.loses_at(index), centre_of(square) + Point{-40 - before, 44}, size);
    }
}

} // namespace lintel::pictures
