#pragma once

#include <cstdint>
#include <lintel/progress.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

/// The options of the calls in lintel.hpp. Each is the command line's option of the same name.
namespace lintel {

struct ReadOptions {
    /// The text of a mapping file, which names the tiles, entities and fields of a Tiled or LDtk project. An export
    /// to those two is then in the same names. Without it, `open` takes the nearest `lintel.toml`.
    std::string mapping;
};

struct DraftOptions {
    std::vector<std::string> paths; ///< of Tiled's maps or LDtk's projects
    /// Those and the files that they name, by their paths, to read in place of the disk.
    std::map<std::string, std::string> files;
};

struct GenerateOptions {
    std::string seed; ///< any text; if it is empty, a seed card of the deck, or else a fresh random seed
    std::optional<int> floors;
    std::string size; ///< of a floor: "48x48"
    std::string layout;
    std::string theme;
    std::string deck;                 ///< the path of a deck; empty for the built-in one
    std::vector<std::string> set;     ///< "KEY=VALUE", over the deck's settings
    std::vector<std::string> without; ///< steps to leave out
    std::vector<std::string> have;    ///< parts and powers that the party brings
    std::string base;                 ///< the text of a sheet to stock, in place of laying out floors (`--from`)
    /// The deck and its cards by their paths, to read in place of the disk.
    std::map<std::string, std::string> files;
    std::string reroll;   ///< a room of `base` to deal again, in place of stocking: its id, its name, or "2:7"
    bool mission = false; ///< gives the dungeon's mission, as a graph sheet, in place of its map
    std::string mapping;  ///< as in `ReadOptions`: for `base`, and for the dungeon's exports
};

struct CheckOptions {
    std::vector<std::string> have;      ///< parts and powers that the party brings
    std::optional<std::int64_t> budget; ///< in states; past it the verdict is `undecided`
    std::vector<std::string> require;   ///< the ids of things that count as `required`
    std::optional<Progress> progress;   ///< ask about play from there, and not about the level
};

struct FixOptions {
    std::vector<std::string> have;      ///< parts and powers that the party brings
    std::optional<std::int64_t> budget; ///< in states; the search gets half as much
    std::vector<std::string> require;   ///< the ids of things that count as `required`
};

struct ExportOptions {
    std::string name = "dungeon";  ///< of the file, without its extension; files that go with it are named after it
    std::optional<int> floor;      ///< from 1; every floor if none
    bool player = false;           ///< hide secrets, traps and keys
    bool solution = false;         ///< draw the walkthrough, or the counterexample
    bool battle_map = false;       ///< a PDF of one-inch squares
    std::string paper;             ///< "a4", the default, or "letter"
    std::string rules;             ///< "bx", "5e", or the text of a system's file; empty for the runtime's own figures
    std::optional<int> level;      ///< of the party, under those rules; 1 if none
    std::optional<int> party;      ///< how many characters it has; 4 if none
    bool one_page = false;         ///< a PDF of a single page
    std::optional<int> room;       ///< the only one on a battle map; of floor 1 unless `floor` is given
    std::vector<std::string> hide; ///< what else the players' map leaves out: "goal", "mechanisms"
    std::string tileset;           ///< the text of a .tsx or .tsj file, to paint a Tiled map with
    std::string tileset_path;      ///< by which the map finds that file; "tileset.tsx" or "tileset.tsj" if empty
};

struct GameOptions {
    std::string seed = "1";           ///< of the game's dice
    std::string party;                ///< the text of a party file
    std::optional<Progress> progress; ///< start from there
    bool logic_only = false;          ///< nothing harms the party, and monsters do nothing
};

} // namespace lintel
