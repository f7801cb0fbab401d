#include "pieces/puzzle/rooms.hpp"

#include <algorithm>

// Terrain that decides where a step may go, or where it ends.
namespace lintel::pieces {
namespace {

/// Calls `visit(place, thing)` for each square of a terrain with the trait, painted or placed.
template <typename Visit>
void for_each_square(const Overview& overview, Trait trait, const Visit& visit) {
    std::map<int, std::vector<const Thing*>> painted; // by floor, and by the number of a terrain
    for (const Placed& placed : overview.things()) {
        if (placed.piece == nullptr || placed.piece->layer != Layer::terrain || !placed.is(trait)) {
            continue;
        }
        if (placed.terrain > 0) {
            const std::size_t count = overview.floor(placed.at.floor).terrains.size() + 1;
            painted.try_emplace(placed.at.floor, count).first->second[placed.terrain] = placed.thing;
        } else {
            visit(placed.at, *placed.thing);
        }
    }
    for (const auto& [floor, terrains] : painted) {
        const Grid<model::Tile>& tiles = overview.floor(floor).tiles;
        for (const Square square : tiles.squares()) {
            if (const Thing* terrain = terrains[tiles[square].terrain]) {
                visit(Place{floor, square}, *terrain);
            }
        }
    }
}

void lower_one_ways(Lowering& lowering) {
    for_each_square(lowering.overview(), Trait::automatic, [&](Place place, const Thing& thing) {
        lowering.rules().floors[place.floor - 1][place.square].one_way =
            rules::side_bit(*direction_named(thing.fields["toward"].text()));
    });
}

scene::Look one_way_look(const Thing& thing, Staging& /*staging*/) {
    const std::optional<Direction> toward = direction_named(thing.fields["toward"].text());
    const std::string_view side = name_of(toward.value_or(Direction::north));
    return {.legend = "One-way ground",
            .note = fmt::format("It can be left only to the {0}, and cannot be entered from the {0}.", side),
            .facing = toward};
}

/// A puzzle's ice is the puzzle's own: it thaws when that is solved, so to the proof it is floor.
void lower_ice(Lowering& lowering) {
    for_each_square(lowering.overview(), Trait::slippery, [&](Place place, const Thing& /*thing*/) {
        lowering.rules().floors[place.floor - 1][place.square].is_ice =
            lowering.overview().memo<PuzzleRooms>().room_at(place) == nullptr;
    });
}

} // namespace

Piece one_way() {
    return {.name = "one_way",
            .summary =
                "The party can leave it by only one side, and cannot enter from that side: a ledge, a belt, a current.",
            .layer = Layer::terrain,
            .traits = {Trait::automatic},
            .fields = {{.name = "toward",
                        .type = Type::choice,
                        .summary = "The side by which it is left.",
                        .required = true,
                        .choices = {"north", "east", "south", "west"}}},
            .preferred_glyph = ')',
            .look = one_way_look,
            .lower_dungeon = lower_one_ways};
}

Piece ice() {
    return {.name = "ice",
            .summary = "The party slides over it until it is off the ice, or something stops it. In a puzzle, blocks "
                       "slide too, and it thaws when the puzzle is solved.",
            .layer = Layer::terrain,
            .traits = {Trait::slippery, Trait::puzzle_part},
            .preferred_glyph = '-',
            .look =
                [](const Thing&, Staging&) {
                    return scene::Look{.legend = "Ice", .note = "Whatever moves on it slides until it is stopped."};
                },
            .lower_dungeon = lower_ice};
}

} // namespace lintel::pieces
