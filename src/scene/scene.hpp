#pragma once

#include "base/grid.hpp"
#include "base/trait.hpp"
#include "base/value.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

/// What a dungeon looks like and what a referee should know of it, for every renderer. It holds no rules.
namespace lintel::scene {

/// Ties a lock to what opens it: both show the same label, in the same colour.
struct Badge {
    std::string label; ///< one to three characters: "A", "L2"
    int colour = 0;    ///< counts up from 0; a renderer wraps it round its own palette
};

struct Look {
    /// What to draw: the piece's name, or a variant such as "door_locked". A renderer that does not know it draws
    /// `glyph`, so a new piece shows up everywhere at once.
    std::string symbol;
    char glyph = '?';
    std::string legend;              ///< what the symbol is called in a map's legend: "Locked door"
    std::string note;                ///< what the referee should know, after its name: "Needs the key A (room 3)."
    std::string tell;                ///< what gives a trap away
    std::vector<Badge> badges;       ///< the part that it is or carries, or those that it needs
    std::optional<Direction> facing; ///< a door's line of passage, or the side it opens from; a gun's line of fire
    std::optional<Place> leads_to;   ///< for stairs and chutes
    bool hidden = false;             ///< left off the players' map, where a hidden doorway is rock
    bool locked = false;             ///< a door that does not simply open by hand, from either side, at the start
    bool stands_open = false;        ///< a door that is open at the start
    TraitSet traits;                 ///< the thing's, and any that only tell how to draw it
    bool solid = false;              ///< ground that nobody enters, though all can see past it
    std::string kind;                ///< the id of its definition, if it has one, as a monster does
    Table props;                     ///< the user's own data
    List carried;                    ///< the `name` and `props` of each thing that it holds, if that has props
    std::string name;                ///< of this very thing, as within a sentence: "tin key". By default, its legend.
    std::string description;         ///< its author's own words, in Markdown
    std::string bypass;              ///< what picking its lock, or a spell, would skip
    std::optional<Direction> opens_from; ///< the only side from which a door opens by hand
    bool opens_itself = false;           ///< a door that opens once the parts of all its badges are done
    bool waits = false;                  ///< it cannot be used until some other part is done
    bool is_control = false;             ///< the party works it to change something elsewhere, as it would a lever
    std::vector<Place> landings;         ///< a teleporter's, of which `leads_to` is the first
    /// For terrain or a door that follows the state: "there while the water is high". Such terrain is `hidden` if it is
    /// not there at the start.
    std::string condition;
    int headcount = 100; ///< how many it stands for at the table, in hundredths
    std::string id;      ///< the thing's, for other programs
};

/// The number in a group, from the sum of its headcounts.
constexpr int heads_in(int hundredths) {
    return hundredths < 100 ? 1 : (hundredths + 49) / 100;
}

/// All that is told of a thing, in whole sentences: "Locked door. Needs the key A (room 3)."
std::string account_of(const Look& look);

struct Sprite {
    Square at;
    std::optional<Direction> side; ///< for a thing on an edge
    bool is_door = false;
    Look look;
    int thing = -1; ///< an index into the model floor's things
};

struct Tile {
    bool open = false;
    std::uint8_t height = 0;
    std::uint16_t terrain = 0; ///< 0, or a number in `Floor::terrains`, from 1
    std::int32_t room = 0;     ///< 0, or a number in `Floor::rooms`, from 1
};

/// How a room's puzzle works and is solved, by the letters of a diagram.
struct Puzzle {
    struct Mark {
        Square at;
        char letter = 0;
        bool is_entrance = false;
    };
    struct Answer {
        std::string lead; ///< "Shortest solution from x"
        std::string moves;
    };

    std::string rules; ///< empty if there is nothing to draw
    std::vector<Mark> marks;
    std::vector<Answer> answers;
};

/// In a room of more squares than this, the notes say where each thing is.
inline constexpr int largest_plain_room = 220;

struct Room {
    int number = 0; ///< from 1 on each floor, in reading order
    std::string name;
    std::string description;
    int light = 2; ///< 0 (dark) to 3
    Rect bounds;
    int squares = 0;
    std::string air; ///< "smoke" or "frost" where a vent fills it
    Table props;
    std::string note; ///< the rules of the room itself
    bool seals = false;
    bool resets = false;
    Puzzle puzzle;
};

struct Floor {
    int number = 1;
    std::string name;
    Grid<Tile> tiles;
    bool has_heights = false;
    std::vector<Look> terrains;
    std::vector<Sprite> sprites;
    std::vector<Room> rooms;
};

/// Of a graph sheet. Its place is on floor 0, with its index for `x`.
struct Area {
    std::string name;
    std::string description;
    std::vector<Look> things;
};

struct Passage {
    int from = 0; ///< an index into `Scene::areas`
    int to = 0;
    bool is_one_way = false;
    std::string terms; ///< in a few words, for a picture
    std::string note;  ///< in full
};

/// A step of a walkthrough or a counterexample, to draw and to list.
struct Step {
    Place at;
    std::string text;
    std::vector<Square> path; ///< the squares that lead to it, on its floor
};

struct Solution {
    std::vector<Step> steps;
    bool loses = false;        ///< a counterexample, whose last step loses the game
    bool breaks_order = false; ///< or, if this is set too, breaks the intended order

    std::string title() const {
        return breaks_order ? "How the order is broken" : loses ? "How the game is lost" : "Walkthrough";
    }
    /// What is said of a counterexample's last step.
    std::string last_words() const { return breaks_order ? "This breaks the order." : "This step loses the game."; }
};

/// A table or a list of the referee's notes that belongs to no floor.
struct Section {
    /// Tables and advice open the notes. Brief notes have only the tables.
    enum class Standing { table, advice, appendix };

    struct Row {
        std::string lead;
        std::string description; ///< its author's own words, in Markdown
        std::string verdict;     ///< in italics, before the note
        std::string note;
    };

    std::string title;
    std::string note;
    bool is_rolled = false; ///< its rows are numbered, for a die
    Standing standing = Standing::table;
    std::vector<Row> rows;
};

/// The unit in which the notes give lengths.
struct Measure {
    int mm = 1000;
    std::string sign = " m"; ///< what follows a number
    std::string name = "m";
    int grid = 0; ///< how many of it a cell of a battle grid has; 0 for a cell to a square
};

struct Scene {
    std::string name;
    std::string description;
    std::string theme; ///< empty for none
    Table palette;     ///< the theme's `rock`, `floor`, `liquid` and `accent`, as "#rrggbb"
    /// For each part with a badge, what a walkthrough calls it and what the map's notes do: "the key a", "the key A".
    std::map<std::string, std::string, std::less<>> captions;
    Place start;
    int square_mm = 3000;
    std::string rules; ///< the system of rules that the figures are for, if any
    Measure measure;
    std::vector<Section> sections;
    std::vector<Floor> floors;
    std::vector<Area> areas; ///< in place of floors
    std::vector<Passage> passages;
    Table props;
    List definitions; ///< the `piece`, `id` and `props` of each that has props, such as a kind of monster

    bool is_graph() const { return floors.empty() && !areas.empty(); }
    /// "30'", "9 m"
    std::string length(int squares) const;
    /// How many cells of a battle grid lie along a square's side.
    int cells_across_square() const;
    /// The number of the room that holds a place, or else of the nearest along the passages, or 0.
    int room_near(Place place) const;
    /// "in room 3" or "by room 3"; "in room 2.3" for another floor than `from_floor`; "at (4, 7)" if no room is near.
    std::string where(Place place, int from_floor) const;
};

} // namespace lintel::scene
