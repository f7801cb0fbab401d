#include "generate/stock/site.hpp"

#include "generate/span.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

namespace lintel::generate {
namespace {

using namespace std::string_view_literals;

bool is_trap(std::string_view piece) {
    return piece == "spikes" || piece == "bolt_gun" || piece == "gas_trap";
}

/// The party can walk past these. Any other piece may be part of a puzzle, so its room is left alone.
bool is_harmless(std::string_view piece) {
    constexpr std::array pieces{"monster"sv,   "chest"sv, "key"sv,      "small_key"sv,   "lever"sv,
                                "word"sv,      "tool"sv,  "start"sv,    "chute"sv,       "stairs_down"sv,
                                "stairs_up"sv, "lift"sv,  "fountain"sv, "rest_station"sv};
    return std::ranges::find(pieces, piece) != pieces.end() || is_trap(piece);
}

Rect within(Rect rect, Rect bounds) {
    const auto clip = [](std::int64_t at, int limit) {
        return static_cast<int>(std::clamp<std::int64_t>(at, 0, limit));
    };
    const int x = clip(rect.x, bounds.width);
    const int y = clip(rect.y, bounds.height);
    return {x, y, std::max(0, clip(std::int64_t{rect.x} + rect.width, bounds.width) - x),
            std::max(0, clip(std::int64_t{rect.y} + rect.height, bounds.height) - y)};
}

} // namespace

Site::Site(model::Floor& floor, const compile::Catalog& catalog, Outside outside)
    : floor_(&floor), catalog_(&catalog), outside_(std::move(outside)), plan_(floor, catalog) {
    read_floor();
}

void Site::survey() {
    plan_ = compile::FloorPlan(*floor_, *catalog_);
    read_floor();
}

const Site::Chamber* Site::chamber_at(Square square) const {
    const int number = plan_.spot(square).room;
    return number > 0 ? &chambers_[number - 1] : nullptr;
}

Site::Chamber* Site::edit_chamber(Square square) {
    const int number = plan_.spot(square).room;
    return number > 0 ? &chambers_[number - 1] : nullptr;
}

bool Site::leads(Square from, Direction direction) const {
    const Square to = step(from, direction);
    if (!has(to, walkable)) {
        return false;
    }
    const compile::FloorPlan::Spot spot = plan_.spots()[from];
    return ((spot.walls | spot.door_edges) & rules::side_bit(direction)) == 0 &&
           std::abs(floor_->tiles[from].height - floor_->tiles[to].height) <= 1;
}

bool Site::is_against_wall(Square square) const {
    return std::ranges::any_of(all_directions, [&](Direction side) { return !plan_.is_open(step(square, side)); });
}

bool Site::is_avoidable(Square square) const {
    // Its neighbours stay joined if, going round it, at most one of them cannot be walked to from the one before.
    int breaks = 0;
    for (const Direction side : all_directions) {
        const Square neighbour = step(square, side);
        const Direction round = clockwise(side);
        const bool goes_on = leads(square, side) && leads(neighbour, round) &&
                             leads(step(neighbour, round), opposite(side)) && leads(square, round);
        breaks += leads(square, side) && !goes_on ? 1 : 0;
    }
    return breaks <= 1;
}

std::vector<Square> Site::free_squares_of(const Chamber& chamber) const {
    std::vector<Square> squares;
    for (const Square square : squares_of(chamber.bounds)) {
        if (is_free(square) && chamber_at(square) == &chamber) {
            squares.push_back(square);
        }
    }
    return squares;
}

void Site::place(model::Thing thing, Square at) {
    thing.at = at;
    read_thing(thing);
    floor_->things.push_back(std::move(thing));
}

void Site::paint(Square square, const model::Thing& terrain) {
    floor_->paint(square, terrain);
    flags_[square] &= static_cast<std::uint8_t>(~walkable);
    regions_[square] = 0;
    if (Chamber* chamber = edit_chamber(square)) {
        chamber->has_ground = true;
    }
}

void Site::keep_clear_for_race(const std::vector<Square>& walk) {
    for (const Square square : walk) {
        flags_[square] |= on_race;
        races_.push_back(square);
    }
}

void Site::mark(Rect rect, unsigned flags) {
    for (const Square square : squares_of(within(rect, flags_.bounds()))) {
        flags_[square] |= flags;
    }
}

void Site::read_floor() {
    flags_ = {floor_->tiles.width(), floor_->tiles.height()};
    chambers_.clear();
    for (const compile::FloorPlan::Room& room : plan_.rooms()) {
        const bool pinned = room.content >= 0 && floor_->rooms[room.content].pinned;
        chambers_.push_back({.bounds = room.bounds, .squares = room.squares, .closed = pinned});
    }
    for (const Rect rect : outside_.reserved) {
        mark(rect, off_limits);
    }
    read_squares();
    for (const model::Thing& thing : floor_->things) {
        read_thing(thing);
    }
    for (const Square square : outside_.landings) {
        mark(rect_of(square), taken | arrival);
    }
    for (const Square square : races_) {
        flags_[square] |= on_race;
    }
    mark_drawn_rects();
    close_chambers();
    find_regions();
}

void Site::read_squares() {
    for (const Square square : flags_.squares()) {
        const model::Tile tile = floor_->tiles[square];
        if (!tile.is_open()) {
            continue;
        }
        const bool is_reserved = (flags_[square] & off_limits) != 0;
        flags_[square] |= tile.terrain == 0 && !is_reserved ? walkable : 0;
        if (Chamber* chamber = edit_chamber(square)) {
            chamber->has_ground = chamber->has_ground || tile.terrain != 0;
            chamber->closed = chamber->closed || is_reserved;
            continue;
        }
        for (const Direction side : all_directions) {
            Chamber* beside = edit_chamber(step(square, side));
            if (beside != nullptr && plan_.adjoins(square, side)) {
                beside->entrances.push_back(square);
                flags_[step(square, side)] |= threshold;
            }
        }
    }
}

void Site::read_door(const model::Thing& door) {
    const bool is_plain =
        std::ranges::all_of(door.fields, [](const Entry& field) { return field.key == "swings_shut"; });
    flags_[door.at] |= taken;
    flags_[door.at] &= static_cast<std::uint8_t>(is_plain ? ~0U : ~unsigned{walkable});
}

void Site::read_thing(const model::Thing& thing) {
    if (thing.side) {
        mark(grown(rect_of(thing.at), 2), delicate);
        mark(rect_of(thing.at), threshold);
        mark(rect_of(step(thing.at, *thing.side)), threshold);
        return;
    }
    if (!flags_.contains(thing.at) || thing.piece == "dark") {
        return;
    }
    if (thing.piece == "door") {
        read_door(thing);
        return;
    }
    flags_[thing.at] |= taken;
    if (thing.piece == "start" || thing.piece == "stairs_up" || (thing.piece == "stairs_down" && is_drawn())) {
        flags_[thing.at] |= arrival;
    }
    if (is_trap(thing.piece)) {
        mark(grown(rect_of(thing.at), 2), delicate);
    }
    const bool bars = !is_harmless(thing.piece);
    if (bars) {
        flags_[thing.at] &= static_cast<std::uint8_t>(~walkable);
    }
    if (Chamber* chamber = edit_chamber(thing.at)) {
        chamber->closed = chamber->closed || bars;
        chamber->has_start = chamber->has_start || thing.piece == "start";
        chamber->has_monsters = chamber->has_monsters || thing.piece == "monster";
        chamber->has_gas_trap = chamber->has_gas_trap || thing.piece == "gas_trap";
    }
}

/// Rock that is dug inside a room's `rects` would become part of that room. They may overlap without end, so each
/// marks only its corners, and one sweep adds those up.
void Site::mark_drawn_rects() {
    if (std::ranges::all_of(floor_->rooms, [](const model::RoomContent& room) { return room.rects.empty(); })) {
        return;
    }
    Grid<int> cover(flags_.width() + 1, flags_.height() + 1);
    for (const model::RoomContent& room : floor_->rooms) {
        for (const Rect drawn : room.rects) {
            const Rect rect = within(drawn, flags_.bounds());
            ++cover[{rect.x, rect.y}];
            --cover[{rect.x + rect.width, rect.y}];
            --cover[{rect.x, rect.y + rect.height}];
            ++cover[{rect.x + rect.width, rect.y + rect.height}];
        }
    }
    for (const Square at : flags_.squares()) {
        cover[at] += cover.get({at.x - 1, at.y}) + cover.get({at.x, at.y - 1}) - cover.get({at.x - 1, at.y - 1});
        flags_[at] |= cover[at] > 0 && !floor_->tiles[at].is_open() ? off_limits : 0;
    }
}

void Site::close_chambers() {
    const auto spots = plan_.spots().cells();
    const auto flags = flags_.cells();
    for (std::size_t index = 0; index < spots.size(); ++index) {
        if (spots[index].room > 0 && chambers_[spots[index].room - 1].closed) {
            flags[index] = (flags[index] | off_limits) & ~unsigned{walkable};
        }
    }
    // No door is hung in the entrance of a room that its author pinned.
    for (const compile::FloorPlan::Room& room : plan_.rooms()) {
        if (room.content >= 0 && floor_->rooms[room.content].pinned) {
            for (const Square entrance : chambers_[room.number - 1].entrances) {
                flags_[entrance] |= off_limits;
            }
        }
    }
}

/// Every room of a sound dungeon is reached, so its entrances are taken to be. An island has none.
void Site::find_regions() {
    regions_ = {flags_.width(), flags_.height()};
    int count = 0;
    std::vector<Square> waiting;
    const auto flood = [&](Square from) {
        if (!has(from, walkable) || regions_[from] != 0) {
            return;
        }
        regions_[from] = ++count;
        for (waiting.push_back(from); !waiting.empty();) {
            const Square square = waiting.back();
            waiting.pop_back();
            for (const Direction side : all_directions) {
                if (const Square next = step(square, side); regions_.get(next, 1) == 0 && leads(square, side)) {
                    regions_[next] = count;
                    waiting.push_back(next);
                }
            }
        }
    };
    for (const Chamber& chamber : chambers_) {
        for (const Square entrance : chamber.entrances) {
            for (const Direction side : all_directions) {
                flood(step(entrance, side));
            }
        }
    }
    for (const model::Thing& thing : floor_->things) {
        if (has(thing.at, arrival)) {
            flood(thing.at);
        }
    }
}

} // namespace lintel::generate
