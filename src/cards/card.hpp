#pragma once

#include "base/geometry.hpp"
#include "base/trait.hpp"
#include "base/value.hpp"
#include "cards/graph.hpp"
#include "cards/lore.hpp"
#include "model/dungeon.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Cards as they have been read and checked. None changes afterwards, so decks and threads share them.
namespace lintel::cards {

/// Of cards, decks, collections and party files.
inline constexpr int format = 1;

enum class Kind : std::uint8_t { seed, layout, theme, puzzle, room, monster, boss, tool, player, story, lore, mission };

inline constexpr std::array<std::string_view, 12> kind_names{"seed", "layout", "theme",  "puzzle", "room", "monster",
                                                             "boss", "tool",   "player", "story",  "lore", "mission"};

inline std::string_view name_of(Kind kind) {
    return kind_names[static_cast<std::size_t>(kind)];
}

/// A name as one word: "Goblin King" gives "goblin_king".
std::string id_for(std::string_view name);

/// What every card has.
struct Card {
    Kind kind = Kind::seed;
    std::string id; ///< from its name; no two cards of one kind in a deck share it
    std::string name;
    std::string description;
    std::string theme; ///< the id of the theme that it is bound to, or that a layout gives; may be empty
    int weight = 10;   ///< how often it is drawn, against the other cards of its pool
    Table props;
    std::vector<Line> lore;

    std::string file; ///< its path, or "builtin:" and its id
    std::string text; ///< the whole card, for a collection to keep: a map from another file is drawn in it
    SourcePosition source;
    bool built_in = false;

    /// What rewards and collections call it: "builtin:moth", or "room:ford" for a user's own.
    std::string reference() const;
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
    model::Thing liquid{.piece = "water"};
    model::Thing block{.piece = "fixture"};
    model::Thing ornament{.piece = "fixture", .fields = {{"shape", "statue"}}};
    model::Thing definition; ///< its name and palette, for the sheet
};

/// What a square of a card's map asks for, and the dungeon supplies.
enum class Role : std::uint8_t {
    liquid,
    block,
    ornament,
    monster,
    treasure,
    boss,
    maze ///< rock, unless it is drawn as one of the few that join the floor up
};

inline constexpr std::array<std::string_view, 7> role_names{"liquid",   "block", "ornament", "monster",
                                                            "treasure", "boss",  "maze"};

/// Those of a built-in piece, or of a role on a card.
TraitSet traits_of(const model::Thing& thing);

/// One room's map, without an outer wall, and with (0, 0) at its top left.
struct Drawing {
    struct Spot {
        Role role = Role::liquid;
        Square at;
        bool by_liquid = false; ///< a swimmer may start here
        bool marooned = false;  ///< a walker could not leave it
    };

    /// An edge square at which a corridor may end. A party with nothing can walk from each to every other.
    struct Exit {
        Square at;
        Direction side{};
    };

    model::Floor floor;
    std::vector<Spot> spots;
    std::vector<Exit> exits;
    std::vector<Square> free; ///< the empty squares that a party with nothing can walk to from the exits
    Square prize;             ///< for the key, the stairs or the goal that the room may come to hold
    std::string puzzle;       ///< the id of its puzzle stone, if it has one
    int number = 1;           ///< among its card's maps
    Square corner;            ///< where its (0, 0) is on the map as it was drawn, outer wall and all
    std::string file;         ///< as the card names it, if it was drawn in another
    SourcePosition source;

    int width() const { return floor.tiles.width(); }
    int height() const { return floor.tiles.height(); }
    int count(Role role) const;
};

enum class Movement : std::uint8_t { walks, swims, flies };

inline constexpr std::array<std::string_view, 3> movement_names{"walks", "swims", "flies"};

struct RoomCard : Card {
    std::vector<Drawing> variants;
    std::vector<Direction> exits; ///< the sides that it is bound to, if any
    bool turns = true;            ///< may be turned and mirrored
    std::vector<Movement> monsters;
    std::vector<std::string> tags; ///< an area of a graph or a mission card with one of these asks for it
    std::optional<int> light;
    std::string needs; ///< the id of a tool
    Table state;       ///< as a sheet's `[state]`. Each room that the card becomes has its own.
    Value seals_until; ///< a condition, or null
    int required = 0;  ///< each dungeon has it so many times or more
    std::optional<int> limit;

    /// Bound cards do not count toward a deck's minimums.
    bool is_bound() const { return !theme.empty() || !exits.empty() || !needs.empty(); }
};

/// Null unless it is a room, a puzzle or a boss.
const RoomCard* as_room(const Card& card);

struct PuzzleCard : RoomCard {};

/// A kind of monster, and the other kinds that it may appear as.
struct Creature {
    /// Each has one of the three conditions.
    struct Form {
        std::string theme;
        int among = 0;    ///< one of a group of so many or more
        std::string with; ///< for a boss: the id of a monster card that is in the dungeon too
        model::Thing definition;
    };

    model::Thing definition; ///< a `monster_kind`
    std::vector<Form> forms;
    std::vector<std::string> loot; ///< the kinds of player card that it drops; any, if there are none
};

struct MonsterCard : Card {
    Creature creature;
    Movement movement = Movement::walks;
    bool key_master = false;
    bool peaceful = false;
    int fewest = 1; ///< in one room
    int most = 1;
};

/// The id of the boss on a sheet, which the goal needs.
inline constexpr std::string_view boss_id = "boss";

struct BossCard : RoomCard {
    Creature creature;
};

struct ToolCard : Card {
    model::Thing tool;
    std::optional<model::Thing> guardian; ///< the mid-boss's `monster_kind`
    std::optional<model::Thing> obstacle; ///< terrain that only the tool crosses
};

/// What a mission card calls the dungeon's tool, and the tags that mean something on its areas.
inline constexpr std::string_view the_tool = "tool";
inline constexpr std::string_view above_tag = "above";
inline constexpr std::string_view arena_tag = "arena";

inline constexpr std::array<std::string_view, 3> beat_names{"lock", "tool", "boss_key"};

/// A pattern of play: a small graph that the party comes into at `entry`, and leaves at `exit`.
struct MissionCard : Card {
    enum class Beat : std::uint8_t { lock, tool, boss_key };

    Beat beat = Beat::lock;
    model::Dungeon sheet; ///< its state, areas and passages as they were written
    Graph graph;
    int entry = 0;
    int exit = 0;
    std::vector<bool> slots;      ///< for each passage: whether another card may take its place
    std::vector<bool> sole_ways;  ///< and whether it is the only way to its `to`
    std::vector<bool> after_tool; ///< for each area: whether the party must have the tool to get there
    int locks = 0;
    bool needs_tool = false;
    bool reaches_above = false;
    bool changes_back = false; ///< it has state that goes back, or a one-way passage, so its proof takes a search

    int passages_of(int area) const;
    bool has_arena() const;
    /// Its areas on the floor above.
    int areas_above() const;
};

struct PlayerCard : Card {
    model::Thing definition; ///< an `item`
    std::string item_kind;   ///< as in the definition, as is the next: loot is drawn by them
    int quality = 1;
};

/// Its texts but the first two may have blanks.
struct StoryCard : Card {
    std::string builders;
    std::string prize;
    std::string history;
    std::string stakes;
    std::string prize_description;
    std::string entrance;
};

} // namespace lintel::cards
