#pragma once

#include "base/geometry.hpp"
#include "base/value.hpp"
#include "model/dungeon.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Cards as they have been read and checked. None changes afterwards, so decks and threads share them.
namespace lintel::cards {

enum class Kind : std::uint8_t { seed, layout, theme, puzzle, room, monster, boss, tool, player };

std::string_view name_of(Kind kind);

/// What every card has.
struct Card {
    Kind kind = Kind::seed;
    std::string id; ///< its name as one word, such as "goblin_king"; no two of one kind in a deck share it
    std::string name;
    std::string description;
    std::string theme; ///< the id of the theme that it is bound to, or that a layout gives; may be empty
    int weight = 10;   ///< how often it is drawn, against the other cards of its pool
    Table props;

    std::string file; ///< as the deck lists it, or "builtin:" and its id
    std::string text; ///< the whole card, for a collection to keep
    bool built_in = false;
};

struct SeedCard : Card {
    std::string seed;
};

struct LayoutCard : Card {
    enum class Formula { drawn, halls, cavern };

    Formula formula = Formula::drawn;
    /// A drawn plan's cells, trimmed of rock and all of one length: `#` is rock, `.` a room, a rectangle of one
    /// letter a larger room, `B` the boss room, and `@`, if it is there, the entrance. All cells are joined by sides.
    std::vector<std::string> rows;
};

struct ThemeCard : Card {
    Table roles;   ///< for each role, such as "liquid", the table of a piece as in a legend
    Table palette; ///< colours as "#rrggbb"
};

/// What a square of a card's map asks for, and the dungeon supplies.
enum class Role : std::uint8_t { liquid, block, monster, treasure, prize, boss };

/// One room's map, with (0, 0) at its top left.
struct Drawing {
    struct Spot {
        Role role = Role::liquid;
        Square at;
    };

    model::Floor floor;
    std::vector<Spot> spots;
    std::vector<Direction> exits; ///< as it is drawn; if there are any, the room has doorways on these sides only
};

enum class Movement : std::uint8_t { walks, swims, flies };

struct RoomCard : Card {
    std::vector<Drawing> variants;
    bool turns = true; ///< may be turned and mirrored
    std::vector<Movement> monsters;
    std::optional<int> light;
    std::string needs; ///< the id of a tool card
};

struct PuzzleCard : RoomCard {};

struct MonsterCard : Card {
    Movement moves = Movement::walks;
    bool key_master = false;
    Table fields; ///< of its definition on a sheet
};

struct BossCard : RoomCard {
    Table fields;
};

struct ToolCard : Card {
    std::string grants;
};

struct PlayerCard : Card {
    Table fields;
};

} // namespace lintel::cards
