#pragma once

#include "base/random.hpp"
#include "cards/card.hpp"

#include <optional>
#include <string_view>
#include <vector>

/// From a card's map to a dungeon's floor.
namespace lintel::cards {

/// The squares that a map marks with `@` and `!`.
struct Marks {
    std::vector<Square> ways_in;
    std::optional<Square> prize;
};

/// Works out a drawing's exits, its prize's square and what its monsters can reach, or says why it has none.
void find_ways(Drawing& drawing, const Marks& marks, const RoomCard& card, Diagnostics& diagnostics);

/// Draws the squares of the role `maze` that become rock: as many as can, while all that was joined stays so.
std::vector<Square> maze_walls(const Drawing& drawing, Random& random);

/// Mirrored from left to right first, then turned clockwise.
struct Orientation {
    int quarter_turns = 0;
    bool mirrored = false;

    Direction operator()(Direction side) const;
};

/// The ways that a card may lie. One that is bound to its exits keeps them on the sides that it names.
std::vector<Orientation> orientations_of(const RoomCard& card);

/// A drawing as it lies on a floor.
struct Placing {
    const Drawing* drawing = nullptr;
    Orientation orientation;
    Square origin; ///< the top left of `bounds`

    Rect bounds() const;
    Square operator()(Square drawn) const;
};

/// What a dungeon brings to a card.
struct Setting {
    const ThemeCard& theme;
    std::string_view prefix; ///< for the card's own ids, so that it can be laid twice
    int floor = 1;
};

/// Adds the card's `[state]` to a dungeon's, under the names that `stamp` gives it.
void declare_state(const RoomCard& card, const Setting& setting, Table& state);

/// Draws a card on a floor, and names the room. Its monsters, treasure, boss and maze are left to the caller.
void stamp(const RoomCard& card, const Placing& placing, const Setting& setting, model::Floor& floor);

/// Puts a thing on the prize's square, to be had once the card's puzzle, if it has one, is solved.
void lay_prize(model::Thing prize, const Placing& placing, const Setting& setting, model::Floor& floor);

} // namespace lintel::cards
