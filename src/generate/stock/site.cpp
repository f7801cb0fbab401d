#include "generate/stock/site.hpp"

#include "generate/span.hpp"
#include "rules/barriers.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

/// Whether what it does depends on the squares round it, so that stocking them could change its meaning.
bool needs_its_room(const model::Thing& thing, TraitSet traits) {
    return traits.has_any({Trait::automatic, Trait::slippery}) || thing.fields.contains("ranged") ||
           thing.fields.contains("present_while") || thing.fields.contains("leapt_with");
}

} // namespace

Site::Site(model::Floor& floor, const compile::Catalog& catalog, const Outside& outside)
    : floor_(&floor), catalog_(&catalog), is_drawn_(outside.is_drawn), plan_(floor, catalog),
      flags_(floor.tiles.width(), floor.tiles.height()), regions_(floor.tiles.width(), floor.tiles.height()) {
    chambers_.reserve(plan_.rooms().size());
    for (const compile::FloorPlan::Room& room : plan_.rooms()) {
        const model::RoomContent* content = room.content >= 0 ? &floor.rooms[room.content] : nullptr;
        const bool closed =
            content != nullptr && (content->pinned || content->resets || content->seals_until.is_text());
        chambers_.push_back({.bounds = room.bounds, .squares = room.squares, .closed = closed});
    }
    for (const Rect rect : outside.reserved) {
        mark(rect, off_limits);
    }
    for (const Square square : outside.landings) {
        mark(rect_of(square), taken | arrival);
    }
    read_squares();
    for (const model::Thing& thing : floor.things) {
        read_thing(thing);
    }
    close_chambers();
    find_regions();
}

Site::Chamber* Site::edit_chamber(Square square) {
    const int number = plan_.spot(square).room;
    return number > 0 ? &chambers_[number - 1] : nullptr;
}

bool Site::leads(Square from, Direction direction) const {
    const Square to = step(from, direction);
    return has(to, walkable) &&
           ((has(from, level) && has(to, level)) ||
            !rules::find_barrier(shape_, {1, from}, direction, [](const rules::Barrier&) { return true; }));
}

bool Site::is_against_wall(Square square) const {
    return std::ranges::any_of(all_directions, [&](Direction side) { return !floor_->is_open(step(square, side)); });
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
    squares.reserve(chamber.squares);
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

void Site::hang(model::Thing door, Square doorway) {
    std::vector<model::Thing>& things = floor_->things;
    door.at = doorway;
    const auto old = std::ranges::find_if(things, [&](const model::Thing& thing) {
        return thing.at == doorway && !thing.side && traits_of(thing).has(Trait::lock);
    });
    (old != things.end() ? *old : things.emplace_back()) = std::move(door);
    flags_[doorway] = (flags_[doorway] | taken) & ~unsigned{walkable};
    regions_[doorway] = 0;
    mark(grown(rect_of(doorway), 1), delicate);
}

void Site::hang_from(Square host, model::Thing door, Square doorway) {
    hang(std::move(door), doorway);
    flags_[host] |= by_entrance;
    edit_chamber(host)->entrances.push_back(doorway);
}

void Site::keep_clear_for_race(const std::vector<Square>& walk) {
    for (const Square square : walk) {
        flags_[square] |= on_race;
    }
}

void Site::mark(Rect rect, unsigned flags) {
    for (const Square square : squares_of(clipped_to(flags_.bounds(), rect))) {
        flags_[square] |= flags;
    }
}

void Site::read_squares() {
    const auto tiles = floor_->tiles.cells();
    const auto spots = plan_.spots().cells();
    const auto flags = flags_.cells();
    const auto cells = shape_.floors.emplace_back(flags_.width(), flags_.height()).cells();
    std::vector<bool> closes_room{false}; // by the number of a terrain
    for (const model::Thing& terrain : floor_->terrains) {
        closes_room.push_back(needs_its_room(terrain, traits_of(terrain)));
    }
    for (int index = 0; index < std::ssize(tiles); ++index) {
        if (!spots[index].open) {
            continue;
        }
        cells[index] = {.open = true,
                        .height = tiles[index].height,
                        .walls = static_cast<std::uint8_t>(spots[index].walls | spots[index].door_edges)};
        const bool is_plain = tiles[index].terrain == 0 && (flags[index] & off_limits) == 0;
        if (spots[index].room == 0) {
            passages_.push_back({index % flags_.width(), index / flags_.width()});
        } else if (!is_plain || flags[index] != 0) {
            Chamber& chamber = chambers_[spots[index].room - 1];
            chamber.has_ground = chamber.has_ground || tiles[index].terrain != 0;
            chamber.closed = chamber.closed || (flags[index] & off_limits) != 0 || closes_room[tiles[index].terrain];
            chamber.has_arrival = chamber.has_arrival || (flags[index] & arrival) != 0;
        }
        flags[index] |= (is_plain ? walkable : 0) | (cells[index].walls == 0 && cells[index].height == 0 ? level : 0);
    }
    for (const Square square : passages_) {
        for (const Direction side : all_directions) {
            Chamber* beside = edit_chamber(step(square, side));
            if (beside != nullptr && plan_.adjoins(square, side)) {
                beside->entrances.push_back(square);
                flags_[step(square, side)] |= by_entrance;
            }
        }
    }
}

void Site::read_thing(const model::Thing& thing) {
    if (thing.side) {
        mark(grown(rect_of(thing.at), 2), delicate);
        mark(rect_of(thing.at), by_entrance);
        mark(rect_of(step(thing.at, *thing.side)), by_entrance);
        return;
    }
    const TraitSet traits = traits_of(thing);
    if (!flags_.contains(thing.at) || traits.has(Trait::ambient)) {
        return;
    }
    const bool arrives = traits.has(Trait::arrival) || (is_drawn_ && traits.has(Trait::stairs));
    // Stocking could spoil a puzzle, or whatever else the party cannot simply walk over, so its room is left alone.
    const bool bars = !traits.has(Trait::walkable) || traits.has_any({Trait::puzzle, Trait::puzzle_part}) ||
                      needs_its_room(thing, traits);
    flags_[thing.at] = (flags_[thing.at] | taken | (arrives ? arrival : 0)) & ~(bars ? unsigned{walkable} : 0U);
    if (traits.has(Trait::trap)) {
        mark(grown(rect_of(thing.at), 2), delicate);
    }
    if (Chamber* chamber = traits.has(Trait::lock) ? nullptr : edit_chamber(thing.at)) {
        chamber->closed |= bars;
        chamber->has_arrival |= arrives;
        chamber->has_start |= traits.has(Trait::start);
        chamber->has_stop |= traits.has_any({Trait::stairs, Trait::lift, Trait::rest});
        chamber->has_monsters |= traits.has(Trait::creature);
        chamber->has_gas_trap |= traits.has_all({Trait::trap, Trait::fills_room});
    }
}

void Site::close_chambers() {
    for (const compile::FloorPlan::Room& room : plan_.rooms()) {
        for (const Square square : squares_of(chambers_[room.number - 1].closed ? room.bounds : Rect{})) {
            if (plan_.spots()[square].room == room.number) {
                flags_[square] = (flags_[square] | off_limits) & ~unsigned{walkable};
            }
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

void Site::flood(Square from, int region, std::vector<Square>& waiting) {
    const auto visit = [&](Square square, Direction side) {
        const Square next = step(square, side);
        if (regions_.get(next, 1) == 0 && leads(square, side)) {
            regions_[next] = region;
            waiting.push_back(next);
        }
    };
    regions_[from] = region;
    for (waiting.push_back(from); !waiting.empty();) {
        const Square square = waiting.back();
        waiting.pop_back();
        visit(square, Direction::north);
        visit(square, Direction::east);
        visit(square, Direction::south);
        visit(square, Direction::west);
    }
}

/// Every room of a sound dungeon is reached, so its entrances are taken to be. An island has none.
void Site::find_regions() {
    int count = 0;
    std::vector<Square> waiting;
    const auto start_at = [&](Square square) {
        if (has(square, walkable) && regions_[square] == 0) {
            flood(square, ++count, waiting);
        }
    };
    for (const Chamber& chamber : chambers_) {
        for (const Square entrance : chamber.entrances) {
            for (const Direction side : all_directions) {
                start_at(step(entrance, side));
            }
        }
    }
    for (const model::Thing& thing : floor_->things) {
        if (has(thing.at, arrival)) {
            start_at(thing.at);
        }
    }
}

} // namespace lintel::generate
