#include "pieces/puzzle/rooms.hpp"

#include <algorithm>

namespace lintel::pieces {
namespace {

/// Turns the cells of one room into a board.
class BoardReader {
public:
    BoardReader(const PuzzleRoom& room, Lowering& lowering)
        : rules_(lowering.rules()), overview_(lowering.overview()), room_(rules_.cell(room.stone->at).room) {
        const Value* needs = room.stone->thing->fields.find("needs");
        if (needs == nullptr) {
            return;
        }
        certain_.push_back(lowering.part(needs->text()));
        // Taking the part gives its power. But if the party may bring the part, it need not have that power.
        const compile::Part* part = overview_.part(needs->text());
        if (part != nullptr && !part->brought && part->thing->fields.contains("grants")) {
            certain_.push_back(lowering.granted(part->thing->fields["grants"].text()));
        }
    }

    bool is_inside(Place place) const { return rules_.cell(place).room == room_; }

    rules::Board::Tile tile(Place place) const {
        const Thing* terrain = overview_.terrain_at(place);
        const Placed* thing = overview_.thing_at(place);
        rules::Board::Tile tile{.ice =
                                    terrain != nullptr && overview_.catalog().traits_of(*terrain).has(Trait::slippery)};
        tile.rough = terrain != nullptr && !tile.ice;
        tile.takes_block =
            !tile.rough && (thing == nullptr || tile.ice || thing->is(Trait::pushable) || thing->is(Trait::plate));
        for (const Direction way : all_directions) {
            if (can_count_on(place, way)) {
                tile.ways |= rules::side_bit(way);
            }
        }
        return tile;
    }

    /// Whether any party could ever walk into the room here.
    bool is_threshold(Place place) const {
        return std::ranges::any_of(all_directions, [&](Direction way) {
            const Place outside = step(place, way);
            return !is_inside(outside) && rules_.adjoins(place, way) && !is_solid(outside) && !is_solid(place);
        });
    }

private:
    std::span<const rules::Hazard> hazards(Place place) const {
        const rules::GroundId ground = rules_.cell(place).ground;
        return ground ? std::span(rules_.grounds[ground].hazards) : std::span<const rules::Hazard>();
    }

    bool is_solid(Place place) const { return std::ranges::any_of(hazards(place), &rules::Hazard::is_solid); }

    bool is_certain(const rules::Condition& condition) const {
        return condition.holds_if([&](rules::Test test) {
            const bool is_had = std::ranges::find(certain_, test.variable) != certain_.end();
            return test.is_lower_bound() && test.holds(is_had ? 1 : rules_.variables[test.variable].initial);
        });
    }

    /// Whether a solution may use this step. A party that stands in a hazard has the power that makes it safe, so it
    /// may also step into another hazard that needs the same power.
    bool can_count_on(Place from, Direction way) const {
        const Place to = step(from, way);
        const std::span<const rules::Hazard> borne = hazards(from);
        const auto is_borne = [&](const rules::Hazard& hazard) {
            return is_certain(hazard.safe) ||
                   std::ranges::find(borne, hazard.safe, &rules::Hazard::safe) != borne.end();
        };
        return is_inside(to) && rules_.adjoins(from, way) &&
               (!rules_.is_cliff(from, way) || is_certain(rules_.flies)) && std::ranges::all_of(hazards(to), is_borne);
    }

    const rules::Rules& rules_;
    const Overview& overview_;
    rules::RoomId room_;
    std::vector<rules::VariableId> certain_; ///< set whenever the puzzle can be tried
};

std::vector<int> board_squares(const std::vector<const Placed*>& things, const rules::Puzzle& puzzle) {
    std::vector<int> squares(things.size());
    std::ranges::transform(things, squares.begin(), [&](const Placed* thing) { return puzzle.square_of(thing->at); });
    std::ranges::sort(squares);
    return squares;
}

} // namespace

rules::Puzzle puzzle_in(const PuzzleRoom& room, std::span<const Place> arrivals, Lowering& lowering) {
    const Thing& stone = *room.stone->thing;
    const int floor = room.stone->at.floor;
    const Rect bounds = lowering.overview().plan(floor).room_at(room.stone->at.square)->bounds;
    rules::Puzzle puzzle{.corner = {floor, {bounds.x, bounds.y}},
                         .kind = stone.fields["kind"].text(),
                         .hint = stone.fields["hint"].text(),
                         .board = {.aim = aim_of(stone), .width = bounds.width},
                         .needs = lowering.needs_of(stone)};
    rules::Board& board = puzzle.board;
    board.stone = puzzle.square_of(room.stone->at);
    board.blocks = board_squares(room.blocks, puzzle);
    board.plates = board_squares(room.plates, puzzle);
    add_switches(room, puzzle);

    const BoardReader reader(room, lowering);
    board.tiles.resize(static_cast<std::size_t>(bounds.width) * bounds.height);
    for (const Square square : squares_of(bounds)) {
        const Place place{floor, square};
        if (!reader.is_inside(place)) {
            continue;
        }
        board.tiles[puzzle.square_of(place)] = reader.tile(place);
        if (reader.is_threshold(place)) {
            board.entrances.push_back(puzzle.square_of(place));
        }
    }
    for (const Place arrival : arrivals) {
        board.entrances.push_back(puzzle.square_of(arrival));
    }
    std::ranges::sort(board.entrances);
    board.entrances.erase(std::unique(board.entrances.begin(), board.entrances.end()), board.entrances.end());
    return puzzle;
}

} // namespace lintel::pieces
