#pragma once

#include "base/geometry.hpp"
#include "rules/primitives.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace lintel::rules {

/// A puzzle room as it is first set, wherever it stands. A square is an index into `tiles`, in reading order.
struct Board {
    static constexpr int longest_side = 64;
    static constexpr int most_blocks = 12;
    static constexpr int most_switches = 32;

    enum class Aim : std::uint8_t { cover_plates, reach_stone, light_switches, beat_monsters };

    struct Tile {
        std::uint8_t ways = 0; ///< a `side_bit` for each step within the room that the party can count on
        bool ice = false;
        bool rough = false;       ///< other terrain, which stops a slide short
        bool takes_block = false; ///< neither rough nor taken by a thing

        friend auto operator<=>(const Tile&, const Tile&) = default;
    };

    /// Switches are counted as bits, in the order of `switches`.
    struct Switch {
        int at = 0;
        std::uint32_t flips = 0; ///< none, where they are pressed in order

        friend auto operator<=>(const Switch&, const Switch&) = default;
    };

    Aim aim = Aim::reach_stone;
    int width = 0;
    std::vector<Tile> tiles;
    int stone = 0;
    std::vector<int> blocks;
    std::vector<int> plates;
    std::vector<Switch> switches;
    bool in_order = false; ///< the switches are to be pressed from first to last
    std::uint32_t lit = 0;
    std::vector<int> entrances; ///< every square on which the party can come into the room

    /// Whether the room is other than plain floor until it is solved.
    bool has_obstacles() const { return !blocks.empty() || std::ranges::any_of(tiles, &Tile::ice); }

    friend auto operator<=>(const Board&, const Board&) = default;
};

/// The proof knows a puzzle only as its `solve` action, and takes its room for plain floor once `needs` holds.
/// Checking that the board can be solved from every entrance is what makes that true: see docs/puzzles.md.
struct Puzzle {
    Place corner; ///< where the board's first square lies
    std::string kind;
    std::string hint;
    Board board;
    Condition needs; ///< until it holds nothing gives, and the squares of blocks and ice bar the way
    ActionId solve;

    Place place_of(int square) const {
        return {corner.floor, {corner.square.x + square % board.width, corner.square.y + square / board.width}};
    }
    bool covers(Place place) const {
        const int height = static_cast<int>(board.tiles.size()) / board.width;
        return place.floor == corner.floor &&
               Rect{corner.square.x, corner.square.y, board.width, height}.contains(place.square);
    }
    /// The board must cover the place.
    int square_of(Place place) const {
        return (place.square.y - corner.square.y) * board.width + place.square.x - corner.square.x;
    }
};

struct Puzzles {
    std::map<RoomId, Puzzle> by_room;
};

} // namespace lintel::rules
