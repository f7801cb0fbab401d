#pragma once

#include "base/geometry.hpp"
#include "base/random.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

/// Small random dungeons in a form of their own, so that the brute-force search shares nothing with the lowering.
namespace lintel::toy {

struct Thing {
    /// A piece's name or, for a door, the field that says what kind it is: "plain", "needs", "timed"...
    std::string kind;
    std::string name;               ///< its id, power, kind of key, line or gas
    std::vector<std::string> parts; ///< that it needs
    std::string carries;            ///< a key's id, or "small"
    Place to;
    Direction side{};
    int seconds = 0;
    bool secret = false;
    int number = 0; ///< no two things or doors share one
};

using Edge = std::pair<Place, Direction>; ///< always the east or the south side

struct Dungeon {
    int width = 0;
    int height = 0;
    int floors = 1;
    Place start;
    std::set<Place> open;
    std::map<Place, int> heights;
    std::map<Place, std::string> terrain;
    std::map<Place, Thing> things;
    std::map<Place, Thing> doors;
    std::map<Edge, Thing> edge_doors;
    std::set<Edge> walls;
    std::vector<std::string> starts_with;
};

Edge edge_of(Place from, Direction toward);

/// It may break a rule, as by a timer that is too short.
Dungeon random_dungeon(Random& random);
std::string sheet_of(const Dungeon& dungeon);

} // namespace lintel::toy
