#pragma once

#include "pieces/pieces.hpp"
#include "rules/puzzle.hpp"

#include <map>
#include <vector>

namespace lintel::pieces {

/// What one room holds that a puzzle is made of.
struct PuzzleRoom {
    const Placed* stone = nullptr; ///< its first `puzzle`
    std::vector<const Placed*> blocks;
    std::vector<const Placed*> plates; ///< blocks that start on a plate are here too
    std::vector<const Placed*> switches;
    std::vector<const Placed*> monsters;
    const Placed* inner_door = nullptr; ///< one on an edge between two of its squares
    const Thing* mechanism = nullptr;   ///< one that would make its floor other than the solver takes it to be
    bool has_ice = false;
};

/// The rooms that have a `puzzle`.
class PuzzleRooms {
public:
    explicit PuzzleRooms(const Overview& overview);

    /// Null if the square is in no such room.
    const PuzzleRoom* room_at(Place place) const;
    /// By floor and number.
    const std::map<std::pair<int, int>, PuzzleRoom>& all() const { return rooms_; }

private:
    PuzzleRoom* find(Place place);
    void add(const Placed& placed);
    void find_terrain(int floor, int number, PuzzleRoom& room) const;

    const Overview* overview_;
    std::map<std::pair<int, int>, PuzzleRoom> rooms_;
};

rules::Board::Aim aim_of(const Thing& stone);

/// Reads the board from the lowered cells, so that the solver and the proof see one map.
/// `arrivals` are the squares of the room to which the party can come other than on foot.
rules::Puzzle puzzle_in(const PuzzleRoom& room, std::span<const Place> arrivals, Lowering& lowering);

void check_switches(const PuzzleRoom& room, Inspection& inspection);
void add_switches(const PuzzleRoom& room, rules::Puzzle& puzzle);

} // namespace lintel::pieces
