#include "model/dungeon.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <span>

namespace lintel::model {
namespace {

template <typename Definition>
std::vector<Definition*> entries_of(std::span<Definition> definitions, std::string_view list) {
    std::vector<Definition*> entries;
    for (Definition& definition : definitions) {
        if (definition.piece == list) {
            entries.push_back(&definition);
        }
    }
    return entries;
}

} // namespace

const Thing* Floor::terrain_at(Square square) const {
    const int number = tiles.get(square).terrain;
    return number > 0 ? &terrains[number - 1] : nullptr;
}

void Floor::paint(Square square, const Thing& terrain) {
    auto found = std::ranges::find_if(terrains, [&](const Thing& known) {
        return known.piece == terrain.piece && known.fields == terrain.fields && known.props == terrain.props;
    });
    if (found == terrains.end()) {
        constexpr std::size_t most = std::numeric_limits<decltype(Tile::terrain)>::max();
        if (terrains.size() == most) {
            throw Refusal("limit.terrains", fmt::format("A floor is over the limit of {} kinds of ground.", most),
                          terrain.source);
        }
        found = terrains.insert(found, terrain);
        found->at = square;
    }
    tiles[square].terrain = static_cast<std::uint16_t>(found - terrains.begin() + 1);
}

SourcePosition Floor::source_of(Square square) const {
    if (square.y < 0 || square.y >= static_cast<int>(row_sources.size())) {
        return {};
    }
    const SourcePosition row = row_sources[square.y];
    return {row.line, row.column + square.x};
}

std::vector<const Thing*> Dungeon::definitions_of(std::string_view list) const {
    return entries_of<const Thing>(definitions, list);
}

std::vector<Thing*> Dungeon::definitions_of(std::string_view list) {
    return entries_of<Thing>(definitions, list);
}

bool Dungeon::is_open(Place place) const {
    return place.floor >= 1 && place.floor <= floor_count() && floor(place.floor).is_open(place.square);
}

SourcePosition Dungeon::source_of(Place place) const {
    const bool exists = place.floor >= 1 && place.floor <= floor_count();
    return exists ? floor(place.floor).source_of(place.square) : SourcePosition{};
}

void require_floor_within_limits(std::int64_t width, std::int64_t height, SourcePosition source) {
    if (width > limits::floor_side || height > limits::floor_side) {
        throw Refusal("limit.floor_size",
                      fmt::format("A floor of {0} x {1} squares is over the limit of {2} x {2}.", width, height,
                                  limits::floor_side),
                      source);
    }
}

void require_within_limits(const Dungeon& dungeon) {
    const auto require = [](std::int64_t count, std::int64_t limit, std::string_view what) {
        if (count > limit) {
            throw Refusal(fmt::format("limit.{}", what),
                          fmt::format("The dungeon has {} {}, which is over the limit of {}.", count, what, limit));
        }
    };
    require(dungeon.floor_count(), limits::floors, "floors");
    std::int64_t squares = 0;
    std::int64_t things = std::ssize(dungeon.definitions);
    for (const Floor& floor : dungeon.floors) {
        require_floor_within_limits(floor.tiles.width(), floor.tiles.height(), floor.source_of({}));
        squares += std::ssize(floor.tiles.cells());
        things += std::ssize(floor.things);
    }
    require(squares, limits::squares, "squares");
    require(things, limits::things, "things");
}

} // namespace lintel::model
