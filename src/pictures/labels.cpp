#include "pictures/labels.hpp"

#include "pictures/figures.hpp"
#include "pictures/lettering.hpp"
#include "pictures/marks.hpp"
#include "pictures/placer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::pictures {
namespace {

using Backing = Placer::Backing;

Point patch_size(const std::string& text, int size) {
    return {std::max(width_of(text, size, Face::tag) + size / 3, size * 13 / 10), size * 13 / 10};
}

void draw_patch(Drawing& drawing, const std::string& text, Colour colour, Point centre, int size, int radius) {
    const Point patch = patch_size(text, size);
    const Rect box{centre.x - patch.x / 2, centre.y - patch.y / 2, patch.x, patch.y};
    drawing.add({Path().rounded_box(box, radius), colour, colours::paper, size / 10});
    drawing.add(Label{text, centre + Point{0, size * 36 / 100}, size, Face::tag, Anchor::middle, colours::paper});
}

/// Where a label of this size may go round a symbol: at its corners, starting with `first`, then at its sides, and
/// then the same a little farther off.
std::vector<Point> centres_round(Point symbol, Point size, Point first) {
    std::vector<Point> centres;
    for (const int gap : {0, 30}) {
        for (const Point hand : {first, Point{-first.x, first.y}, Point{first.x, -first.y}, first * -1}) {
            centres.push_back(symbol + Point{hand.x * (size.x / 2 + 14 + gap), hand.y * (size.y / 2 + 34 + gap)});
        }
        for (const Direction side : all_directions) {
            const Point hand = toward(side, 1);
            centres.push_back(symbol + Point{hand.x * (size.x / 2 + 42 + gap), hand.y * (size.y / 2 + 44 + gap)});
        }
    }
    return centres;
}

/// Lettering needs no more room than this, which is less than `width_of` allows.
Point extent_of(const Label& label) {
    return {width_of(label.text, label.size, label.face) * 9 / 10, label.size * 9 / 10};
}

class Labeller {
public:
    Labeller(Drawing& drawing, const Atlas& atlas, const Chart& chart)
        : drawing_(drawing), atlas_(atlas), plan_(chart.plan), placer_(chart.plan) {}

    /// A door's go in a row on the wall beside it, and a thing's on its shoulder.
    void add_badges(const scene::Sprite& sprite) {
        constexpr std::size_t most = 5;
        constexpr int size = 40;
        std::vector<scene::Badge> badges = sprite.look.badges;
        if (const std::size_t count = badges.size(); count > most) {
            badges.resize(most);
            badges.back() = {fmt::format("+{}", count - most + 1)};
        }
        const Direction facing = facing_of(plan_, sprite);
        const bool is_level = !sprite.is_door || facing == Direction::north || facing == Direction::south;
        const auto span_of = [&](const scene::Badge& badge) {
            const Point patch = patch_size(printable(badge.label), size);
            return is_level ? Point{patch.x + 2, 0} : Point{0, patch.y + 2};
        };
        Point row;
        Point extent;
        for (const scene::Badge& badge : badges) {
            const Point patch = patch_size(printable(badge.label), size);
            row = row + span_of(badge);
            extent = {std::max({extent.x, row.x, patch.x}), std::max({extent.y, row.y, patch.y})};
        }
        const Point at = position_of(sprite);
        std::vector<Point> centres = centres_round(at, extent, {1, -1});
        if (sprite.is_door) {
            const Point aside = is_level ? Point{54 + row.x / 2, 0} : Point{0, -54 - row.y / 2};
            centres.insert(centres.begin(), {at + aside, at - aside});
        }
        Point edge = placer_.place(extent, centres, Backing::patch) - row / 2;
        for (const scene::Badge& badge : badges) {
            draw_badge(drawing_, badge, edge + span_of(badge) / 2, size);
            edge = edge + span_of(badge);
        }
    }

    void add_step(int index) {
        constexpr int size = 36;
        const Point at = centre_of(atlas_.view().solution->steps[index].at.square);
        if (atlas_.loses_at(index)) {
            drawing_.add({Path().circle(at, 72), colours::danger.faded(14), colours::danger, 10});
        }
        const Point patch = patch_size(std::to_string(index + 1), size);
        const Point centre = placer_.place(patch, centres_round(at, patch, {-1, 1}), Backing::patch);
        draw_step_number(drawing_, index + 1, atlas_.loses_at(index), centre, size);
    }

    /// "to 2.7" is room 7 of floor 2.
    void add_destination(const scene::Sprite& way) {
        const int room = atlas_.scene().room_near(*way.look.leads_to);
        const std::string floor = std::to_string(way.look.leads_to->floor);
        const Label label{room != 0 ? fmt::format("to {}.{}", floor, room) : "to " + floor, {}, 34, Face::tag};
        const Point at = centre_of(way.at);
        std::vector<Point> centres = centres_round(at, extent_of(label), {1, -1});
        centres.insert(centres.begin(), {at + Point{0, -68}, at + Point{0, 68}});
        write(label, centres);
    }

    /// It gives way to the other labels, but stays in its room.
    void add_room_number(const RoomEntry& entry, int size) {
        std::vector<Square> near;
        for (const Square square : squares_of(grown({entry.label_at.x, entry.label_at.y, 1, 1}, 2))) {
            if (plan_.tile(square).room == entry.room->number && plan_.on(square) == nullptr) {
                near.push_back(square);
            }
        }
        std::ranges::stable_sort(near, {}, [&](Square square) { return steps_between(square, entry.label_at); });
        std::vector<Point> centres(near.size());
        std::ranges::transform(near, centres.begin(), centre_of);
        // In a room full of things, the number shrinks to fit between them.
        const Label label{
            std::to_string(entry.room->number), {}, near.empty() ? size * 44 / usual_number_size : size, Face::bold};
        write(label, near.empty() ? centres_round(centre_of(entry.label_at), extent_of(label), {-1, -1}) : centres);
    }

private:
    void write(Label label, const std::vector<Point>& centres) {
        label.at = placer_.place(extent_of(label), centres, Backing::none) + Point{0, label.size * 35 / 100};
        label.anchor = Anchor::middle;
        label.halo = true;
        drawing_.add(std::move(label));
    }

    Drawing& drawing_;
    const Atlas& atlas_;
    const scene::Plan& plan_;
    Placer placer_;
};

} // namespace

void draw_badge(Drawing& drawing, const scene::Badge& badge, Point centre, int size) {
    draw_patch(drawing, printable(badge.label), colour_of(badge), centre, size, size / 5);
}

void draw_step_number(Drawing& drawing, int number, bool loses, Point centre, int size) {
    draw_patch(drawing, std::to_string(number), loses ? colours::danger : colours::ink, centre, size, size * 13 / 20);
}

void draw_labels(Drawing& drawing, const Atlas& atlas, const Chart& chart, Rect window, int number_size) {
    // Labels just outside a window have their say too, so that two sheets of a battle map agree where they meet.
    Labeller labeller(drawing, atlas, chart);
    const Rect reach = grown(window, 2);
    for (const std::span<const scene::Sprite> sprites :
         {std::span(chart.floor().sprites), chart.landings, chart.patches}) {
        for (const scene::Sprite& sprite : sprites) {
            if (reach.contains(sprite.at) && !sprite.look.badges.empty()) {
                labeller.add_badges(sprite);
            }
        }
    }
    for (const scene::Sprite& sprite : chart.floor().sprites) {
        if (reach.contains(sprite.at) && sprite.look.leads_to && sprite.look.landings.empty()) {
            labeller.add_destination(sprite);
        }
    }
    for (const int index : chart.steps) {
        if (reach.contains(atlas.view().solution->steps[index].at.square)) {
            labeller.add_step(index);
        }
    }
    for (const RoomEntry& entry : chart.rooms) {
        if (reach.contains(entry.label_at) && entry.room->squares > 0) {
            labeller.add_room_number(entry, number_size);
        }
    }
}

} // namespace lintel::pictures
