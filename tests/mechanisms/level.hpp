#pragma once

#include "base/geometry.hpp"
#include "base/random.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

/// Small levels with every mechanism, as plain data. They mean what docs/mechanisms.md says, and share no code with the
/// compiler or the rules.
namespace lintel::oracle {

struct Situation {
    static constexpr int dead = -1;

    int at = 0; ///< a square in reading order, or an area
    int alarm = 0;
    int water = 0; ///< low, mid or high
    int coins = 0; ///< 0 to 3
    int small_keys = 0;
    int station = -1;
    std::uint64_t done = 0;   ///< a bit for each thing
    std::uint64_t crates = 0; ///< a bit for each square

    friend auto operator<=>(const Situation&, const Situation&) = default;
};

/// Each of these is both the text that a sheet has, and what it means. An empty text is left out of the sheet.
struct When {
    std::string text;
    std::function<bool(const Situation&)> holds = [](const Situation&) { return true; };
};

struct Does {
    std::string text;
    std::function<void(Situation&)> apply = [](Situation&) {};
};

enum class Kind {
    bare,
    rock,
    start,
    goal,
    key,
    small_key,
    feather,
    fins,
    chest,
    control,
    station,
    trigger, // may be in an area
    teleporter,
    chute,
    plate,
    crate,
    one_way,
    ice,
    water,
    fixture,
    ground,
    door,
    key_door,
    small_door,
    state_door,
    toll_door
};

struct Thing {
    Kind kind = Kind::bare;
    When when; ///< or `open_while`, or `present_while`
    Does does;
    int coins = 0; ///< its cost
    bool once = false;
    bool required = false;
    int range = 0; ///< of a shot, or the widest leap over it
    When with;
    Direction toward{};
    std::vector<int> to;
    int height = 0;
    int area = 0;
    std::string id; ///< the key and the tools have theirs in any case
};

/// Its door is a thing too, with the number `door`.
struct Passage {
    int from = 0;
    int to = 0;
    bool one_way = false;
    Thing toll;
    int door = -1;
};

struct Level {
    enum class Respawn { never, start, rest_station };

    int width = 0;             ///< 0 for a graph
    std::vector<Thing> things; ///< on a map, one for each square
    int areas = 0;
    std::vector<Passage> passages;
    int coins = 0;
    Respawn respawn = Respawn::never;
    Rect room; ///< its doorways are no part of it
    bool resets = false;
    When seals_until;

    int find(Kind kind) const;
    bool has(const Situation& now, Kind kind) const { return find(kind) >= 0 && (now.done >> find(kind) & 1U) != 0; }
};

/// The conditions of a level refer to it, so it must not move afterwards.
void deal_map(Level& level, Random& random);
void deal_graph(Level& level, Random& random);
When deal_condition(Level& level, Random& random);
std::string sheet_of(const Level& level);

} // namespace lintel::oracle
