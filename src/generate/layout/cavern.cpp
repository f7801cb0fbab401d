#include "generate/layout/plots.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace lintel::generate {
namespace {

/// A cavern, and the bands of rock round it in which the side rooms lie.
struct Surround {
    Rect cavern;
    std::vector<Rect> bands;
    std::optional<Rect> boss;
};

constexpr std::array band_order{Direction::north, Direction::south, Direction::west, Direction::east};

int band_depth(Rect area, Direction side, int percent) {
    return std::max(least_plot, span_of(area, across(axis_along(side))).length() * percent / 100);
}

Surround widest_surround(Rect area) {
    Surround surround{.cavern = area};
    for (const Direction side : band_order) {
        surround.bands.push_back(cut_off(surround.cavern, side, band_depth(area, side, 20)));
    }
    return surround;
}

Surround random_surround(Rect area, const Commission& commission, Random& random) {
    Surround surround{.cavern = area};
    const Direction far_side = side_away_from(area, Axis::y, commission.arrival);
    const Direction bare_side = random.pick(all_directions);
    for (const Direction side : band_order) {
        const int depth = band_depth(area, side, random.between(14, 19));
        if (side == far_side && commission.has_boss && std::min(area.width, area.height) >= 36) {
            Rect band = cut_off(surround.cavern, side, std::max(depth, 9));
            surround.boss = cut_off(band, side_away_from(area, Axis::x, commission.arrival), std::max(depth, 11));
            surround.bands.push_back(band);
        } else if (side != bare_side) {
            surround.bands.push_back(cut_off(surround.cavern, side, depth));
        }
    }
    return surround;
}

/// Only the middle of each side is sure to have the cavern behind it.
void keep_tunnels_central(Sketch& sketch, RoomId cavern) {
    for (Link& border : sketch.borders) {
        if (border.outer == cavern || border.inner == cavern) {
            const Span side = span_of(sketch.plots[cavern].plot, axis_along(border.toward));
            const Span allowed = side.inset(side.length() / 4).shared_with({border.first, border.last});
            border.first = allowed.first;
            border.last = allowed.last;
        }
    }
    std::erase_if(sketch.borders, [](const Link& border) { return border.last < border.first; });
}

RoomId entrance_beside(const Sketch& sketch, RoomId cavern, Square arrival) {
    const auto distance = [&](RoomId id) {
        return steps_between(sketch.plots[id].plot.centre(), arrival) + (id == sketch.exit ? 10'000 : 0);
    };
    RoomId nearest;
    for (const Link& border : sketch.borders) {
        const RoomId side_room = border.other(cavern);
        if (border.other(side_room) == cavern && (!nearest || distance(side_room) < distance(nearest))) {
            nearest = side_room;
        }
    }
    return nearest;
}

/// A building stands off the middle, where a lake is likely, with its wall and a path round it inside the plot.
Rect building_site(Rect cavern, Random& random) {
    Rect site;
    const Axis off_centre = random.chance(1, 2) ? Axis::x : Axis::y;
    for (const Axis axis : {Axis::x, Axis::y}) {
        const Span ground = span_of(cavern, axis).inset(3);
        const int length = std::min(random.pick(std::array{3, 3, 5, 5, 7}), ground.length() / 6 * 2 + 1);
        const int reach = span_of(cavern, axis).length() / 4;
        const int offset = random.between(axis == off_centre ? reach * 2 / 3 : 0, reach);
        const int middle = ground.middle() + (random.chance(1, 2) ? offset : -offset);
        const int side = std::max(length, least_plot);
        const int first = std::clamp(middle - side / 2, ground.first, ground.last - side + 1);
        site = with_span(site, axis, {first, first + side - 1});
    }
    return site;
}

/// Its door faces the middle of the cavern.
void add_building(Sketch& sketch, RoomId cavern, Rect site) {
    const Square middle = sketch.plots[cavern].plot.centre();
    const bool is_beside = std::abs(site.centre().x - middle.x) > std::abs(site.centre().y - middle.y);
    const Direction toward = side_away_from(site, is_beside ? Axis::x : Axis::y, middle);
    const Span front = span_of(site, axis_along(toward)).inset(1);
    sketch.borders.push_back({.outer = cavern,
                              .inner = sketch.plots.add({.plot = site, .is_building = true}),
                              .toward = toward,
                              .wall = edge_of(grown(site, 1), opposite(toward)),
                              .first = front.first,
                              .last = front.last});
}

/// One at least. They stand far enough apart for the ground between to slope from one's level to the other's.
std::vector<Rect> building_sites(Rect cavern, int most, Random& random) {
    std::vector<Rect> sites;
    for (int tries = 0; tries < 10 * most && std::ssize(sites) < most; ++tries) {
        const Rect site = building_site(cavern, random);
        if (std::ranges::none_of(sites, [&](Rect other) { return overlap(grown(site, 6), other); })) {
            sites.push_back(site);
        }
    }
    return sites;
}

} // namespace

int most_rooms_in_cavern(Size size) {
    return capacity_of(widest_surround(interior_of(size)).bands) + 2;
}

Sketch sketch_cavern(const Commission& commission, Random& random) {
    const Rect interior = interior_of(commission.size);
    Rect area = commission.rooms > 0 ? area_for(interior, commission.rooms + 2, least_cavern_side - 2) : interior;
    Surround surround = random_surround(area, commission, random);
    if (capacity_of(surround.bands) + 2 < commission.rooms) {
        area = interior;
        surround = widest_surround(area);
    }

    const int usual_side_rooms = (area_of(area) - area_of(surround.cavern)) * 3 / (2 * commission.squares_a_room);
    int most_buildings = std::clamp(area_of(surround.cavern) / 400 + random.between(0, 1), 1, 30);
    most_buildings = commission.rooms > 0 ? std::clamp((commission.rooms - 2) / 3, 1, most_buildings) : most_buildings;
    const std::vector<Rect> buildings = building_sites(surround.cavern, most_buildings, random);
    const int inside = 1 + static_cast<int>(buildings.size());
    const int capacity = capacity_of(surround.bands);
    const int side_rooms = commission.rooms > 0 ? commission.rooms - inside : std::clamp(usual_side_rooms, 5, capacity);

    const int plots = std::clamp(side_rooms * 4 / 3, static_cast<int>(surround.bands.size()), capacity);
    Sketch sketch{.rooms = side_rooms + inside, .junctions = std::min(side_rooms / 8, std::max(0, plots - side_rooms))};
    const RoomId cavern = sketch.plots.add({.plot = surround.cavern, .use = Use::cavern});
    sketch.exit = surround.boss ? sketch.plots.add({.plot = *surround.boss}) : RoomId{};
    divide(surround.bands, plots, random, sketch.plots);
    sketch.borders = borders_between(sketch.plots);
    keep_tunnels_central(sketch, cavern);
    sketch.entrance = entrance_beside(sketch, cavern, commission.arrival);
    sketch.kept.push_back(cavern);
    for (const Rect site : buildings) {
        add_building(sketch, cavern, site);
        sketch.kept.push_back({sketch.plots.size() - 1});
    }
    sketch.exit = side_rooms < 2 ? sketch.kept.back() : sketch.exit;
    return sketch;
}

} // namespace lintel::generate
