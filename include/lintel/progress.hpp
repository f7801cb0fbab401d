#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

/// What your own game keeps of a play, so that Lintel can say whether it can still be won.
///
///     lintel::Progress progress;
///     progress.at = lintel::Location{1, 5, 1};
///     progress.done = {"first_key", "west_door"};
///     progress.values["bombs"] = 2;
namespace lintel {

/// A square. Floors count from 1; `x` counts right and `y` down, from 0.
struct Location {
    int floor = 1;
    int x = 0;
    int y = 0;
};

enum class Side { north, east, south, west };

/// A thing or a place: by its id if there is one, and otherwise by its square.
struct Spot {
    Spot(const char* named) : id(named) {}
    Spot(std::string named) : id(std::move(named)) {}
    Spot(Location square, std::optional<Side> edge = std::nullopt) : at(square), side(edge) {}

    std::string id;
    Location at;
    std::optional<Side> side; ///< for a door on an edge
};

/// One of the `[state]`: a yes or no, a count, or one of a list.
using StateValue = std::variant<bool, int, std::string>;

/// Whatever is left out is as it starts.
struct Progress {
    std::optional<Spot> at;
    /// What has been taken, thrown, used or beaten, the `once` triggers that have fired, and the doors that are
    /// unlocked for good.
    std::vector<Spot> done;
    std::map<std::string, StateValue> values;
    std::optional<std::vector<Location>> crates; ///< all of them
    std::optional<Spot> respawn_at;              ///< the last rest station
    bool held_breath = false;                    ///< the party has crossed smoke on one breath, and may do so again
};

} // namespace lintel
