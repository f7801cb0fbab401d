#include "generate/stock/annex.hpp"

#include "generate/span.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::generate {
namespace {

constexpr int longest_passage = 5;

Rect rect_between(Square one, Square other) {
    return {std::min(one.x, other.x), std::min(one.y, other.y), std::abs(one.x - other.x) + 1,
            std::abs(one.y - other.y) + 1};
}

/// The passage with the rock on either side of it.
Rect cutting_of(const Annex& annex) {
    return rect_between(step(annex.doorway(), clockwise(annex.heading), -1), annex.at(-1, 1));
}

/// Rock that nothing has a claim on. What is dug inside a room's `rects` would become part of that room; those may
/// overlap without end, so each marks only where it starts and ends in a row, and one sweep adds them up.
Grid<std::uint8_t> spare_rock(const Site& site) {
    const Grid<model::Tile>& tiles = site.floor().tiles;
    Grid<int> changes(tiles.width() + 1, tiles.height());
    for (const model::RoomContent& room : site.floor().rooms) {
        for (const Rect drawn : room.rects) {
            const Rect rect = clipped_to(tiles.bounds(), drawn);
            for (int y = rect.y; y < rect.y + rect.height; ++y) {
                ++changes[{rect.x, y}];
                --changes[{rect.x + rect.width, y}];
            }
        }
    }
    Grid<std::uint8_t> spare(tiles.width(), tiles.height());
    int rects = 0;
    for (const Square square : tiles.squares()) {
        rects = (square.x == 0 ? 0 : rects) + changes[square];
        spare[square] = rects == 0 && !tiles[square].is_open() && !site.has(square, Site::off_limits) ? 1 : 0;
    }
    return spare;
}

} // namespace

Rect Annex::room() const {
    return rect_between(at(0, -width / 2), at(depth - 1, width / 2));
}

Prospector::Prospector(const Site& site) : site_(&site), diggable_(spare_rock(site)) {
    const compile::FloorPlan& plan = site.plan();
    for (const Square square : diggable_.squares()) {
        const Site::Chamber* chamber = site.is_free(square) ? site.chamber_at(square) : nullptr;
        if (chamber == nullptr || site.has(square, Site::delicate)) {
            continue;
        }
        for (const Direction heading : all_directions) {
            const Direction along = clockwise(heading);
            if (diggable_.get(step(square, heading)) != 0 && plan.is_open(step(square, along)) &&
                plan.is_open(step(square, along, -1))) {
                const Axis axis = axis_along(heading);
                const int off_centre = span_of(chamber->bounds, axis).middle() - span_of(rect_of(square), axis).first;
                frontages_.push_back({square, heading, std::min(std::abs(off_centre), 2)});
            }
        }
    }
}

std::optional<Square> Prospector::somewhere(Random& random) const {
    return frontages_.empty() ? std::nullopt : std::optional(random.pick(frontages_).host);
}

void Prospector::set_aside(Rect rect) {
    for (const Square square : squares_of(rect)) {
        diggable_[square] = 0;
    }
}

bool Prospector::is_solid(Rect rect) const {
    if (!diggable_.contains({rect.x, rect.y}) ||
        diggable_.get({rect.x + rect.width - 1, rect.y + rect.height - 1}) == 0) {
        return false;
    }
    for (const Square square : squares_of(rect)) {
        if (diggable_[square] == 0) {
            return false;
        }
    }
    return true;
}

std::optional<Annex> Prospector::find(Square near, std::span<const Size> sizes) {
    for (const Size size : sizes) {
        std::optional<Annex> best;
        int least_cost = 0;
        for (const Frontage& frontage : frontages_) {
            // On this side of any lock, in the middle of a wall, and with a short passage.
            const int cost = steps_between(frontage.host, near) + 3 * frontage.off_centre +
                             (site_->region(frontage.host) == site_->region(near) ? 0 : 12);
            Annex annex{frontage.host, frontage.heading, 1, size.height, size.width};
            for (; annex.passage <= longest_passage && (!best || cost + annex.passage < least_cost) &&
                   is_solid(cutting_of(annex));
                 ++annex.passage) {
                if (is_solid(grown(annex.room(), 1))) {
                    best = annex;
                    least_cost = cost + annex.passage;
                }
            }
        }
        if (best) {
            set_aside(best->room());
            set_aside(rect_between(best->doorway(), best->at(-1, 0)));
            return best;
        }
    }
    return std::nullopt;
}

void dig_annex(Site& site, const Annex& annex, model::Thing door, std::span<const Square> leave) {
    model::Floor& floor = site.floor();
    const model::Tile level{.shape = model::Shape::floor, .height = floor.tiles[annex.host].height};
    for (int inward = -annex.passage; inward < 0; ++inward) {
        floor.tiles[annex.at(inward, 0)] = level;
    }
    for (const Square square : squares_of(annex.room())) {
        if (std::ranges::find(leave, square) == leave.end()) {
            floor.tiles[square] = level;
        }
    }
    site.hang_from(annex.host, std::move(door), annex.doorway());
}

void dig_vault(Site& site, const Annex& vault, model::Thing door, model::Thing treasure) {
    dig_annex(site, vault, std::move(door));
    treasure.at = vault.at(vault.depth - 1, 0);
    site.floor().rooms.push_back({.at = treasure.at, .name = "Vault"});
    site.floor().things.push_back(std::move(treasure));
}

} // namespace lintel::generate
