#pragma once

#include "base/diagnostic.hpp"
#include "base/grid.hpp"
#include "base/value.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// The dungeon as its author wrote it: plain data, faults and all. What a piece means is the compiler's business.
namespace lintel::model {

/// One use of a piece.
struct Thing {
    std::string piece; ///< in lower case
    Square at;
    std::optional<Direction> side; ///< for a thing on one edge of its square
    Table fields;                  ///< those that the piece declares, as written: defaults are not filled in
    Table props;                   ///< the user's own data

    std::string glyph;         ///< the character that drew it, if any, which a writer keeps when it can
    SourcePosition source;     ///< its glyph on the map, or its own table
    SourcePosition definition; ///< the piece's name in the legend or the table; none for a built-in glyph
};

enum class Shape : std::uint8_t {
    rock,
    floor,
    corridor ///< open, but never part of a room: the glyph `,`
};

struct Tile {
    Shape shape = Shape::rock;
    std::uint8_t height = 0;
    std::uint16_t terrain = 0; ///< 0 for plain ground, else a number in `Floor::terrains`, from 1

    bool is_open() const { return shape != Shape::rock; }

    friend bool operator==(Tile, Tile) = default;
};

/// The card that a room came from, and how its map lies on the floor: a square (x, y) of the map is mirrored to
/// (-x, y), then turned to (-y, x) once for each quarter turn, and then moved by `origin`.
struct CardPlacement {
    std::string id; ///< "builtin:cistern", or "room:ford" for a user's own
    int map = 1;    ///< which of the card's maps, from 1
    Square origin;  ///< may be off the floor, if the map has much rock round the room
    int quarter_turns = 0;
    bool mirrored = false;
};

/// What the author says about a room: the one that holds `at`, or else the open squares of `rects`.
struct RoomContent {
    std::optional<Square> at;
    std::vector<Rect> rects;
    std::string id;
    std::optional<int> number; ///< in place of the one that reading order would give it
    std::string name;
    std::string description;
    std::optional<int> light; ///< 0 (dark) to 3
    bool pinned = false;      ///< keeps the generator out
    bool resets = false;      ///< its crates go back whenever the party is outside it
    Value seals_until;        ///< a condition, without which the party cannot step out; or null
    std::optional<CardPlacement> card;
    Table props;

    SourcePosition source;
};

struct Floor {
    std::string name;
    Grid<Tile> tiles;
    bool has_heights = false;
    /// Pieces that are painted over many squares, such as water, so that a lake is not a million things.
    /// Each one's `at` and `source` are those of its first square.
    std::vector<Thing> terrains;
    std::vector<Thing> things;
    std::vector<RoomContent> rooms;

    /// Where each row of the map starts in the file, if it was read from one.
    std::vector<SourcePosition> row_sources;

    bool is_open(Square square) const { return tiles.contains(square) && tiles[square].is_open(); }
    /// The terrain piece on a square, or null.
    const Thing* terrain_at(Square square) const;
    /// Paints a square that is on the grid, reusing an equal terrain if the floor has one.
    void paint(Square square, const Thing& terrain);
    SourcePosition source_of(Square square) const;
};

/// Where the party may go back to at any time.
enum class Respawn : std::uint8_t { never, start, rest_station };
inline constexpr std::array<std::string_view, 3> respawn_names{"never", "start", "rest_station"};

struct Settings {
    int square_mm = 3000;
    int walk_mm_per_s = 5000;
    int run_mm_per_s = 8000;
    Respawn respawn = Respawn::never;

    friend bool operator==(const Settings&, const Settings&) = default;
};

struct Dungeon {
    std::string id = "dungeon";
    std::string name;
    std::string description;
    std::vector<std::string> starts_with; ///< parts and powers that the party brings
    Settings settings;
    Table state; ///< the declarations of `[state]`, as written
    /// Pieces that stand on no square, such as a kind of monster or a trigger. Their `at` means nothing.
    std::vector<Thing> definitions;
    std::vector<Floor> floors;
    Table generated; ///< the deck, seed, options and generator version that made it, if any did
    Table props;

    int floor_count() const { return static_cast<int>(floors.size()); }
    /// Floors count from 1.
    Floor& floor(int number) { return floors[number - 1]; }
    const Floor& floor(int number) const { return floors[number - 1]; }
    /// The entries of one of the lists at the top of a sheet, such as `[[item]]`.
    std::vector<const Thing*> definitions_of(std::string_view list) const;
    std::vector<Thing*> definitions_of(std::string_view list);
    bool is_open(Place place) const;
    SourcePosition source_of(Place place) const;
};

/// These throw a `Refusal` that names the limit. A reader calls the first before it makes a grid.
void require_floor_within_limits(std::int64_t width, std::int64_t height, SourcePosition source = {});
void require_within_limits(const Dungeon& dungeon);

} // namespace lintel::model
