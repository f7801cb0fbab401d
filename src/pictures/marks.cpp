#include "pictures/marks.hpp"

#include "pictures/figures.hpp"
#include "pictures/lettering.hpp"

namespace lintel::pictures {
namespace {

using scene::Sprite;

Direction passage_through(const scene::Plan& plan, Square doorway) {
    const auto ways = [&](Direction side) {
        const Square next = step(doorway, side);
        return !plan.is_open(next) ? 0 : plan.doorway(next) != nullptr ? 1 : 2;
    };
    const int across = ways(Direction::east) + ways(Direction::west);
    return across > ways(Direction::north) + ways(Direction::south) ? Direction::east : Direction::north;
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

Point position_of(const Sprite& sprite) {
    return centre_of(sprite.at) + (sprite.side ? toward(*sprite.side, unit / 2) : Point{});
}

Direction facing_of(const scene::Plan& plan, const Sprite& sprite) {
    if (sprite.is_door) {
        if (sprite.look.symbol == "door_one_way" && sprite.look.facing) {
            return *sprite.look.facing;
        }
        return sprite.side ? *sprite.side : passage_through(plan, sprite.at);
    }
    return sprite.look.facing.value_or(Direction::north);
}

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

void draw_things(Drawing& drawing, const scene::Plan& plan, Rect window) {
    for (const Sprite& sprite : plan.floor().sprites) {
        if (window.contains(sprite.at) && has_symbol(sprite)) {
            draw_symbol(drawing, sprite, position_of(sprite), facing_of(plan, sprite));
        }
    }
}

void draw_lines_of_fire(Drawing& drawing, const scene::Plan& plan, Rect window) {
    for (const Sprite& sprite : plan.floor().sprites) {
        if (window.contains(sprite.at) && sprite.look.traits.has(Trait::trap) && sprite.look.facing) {
            draw_line_of_fire(drawing, plan, sprite);
        }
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

} // namespace lintel::pictures
