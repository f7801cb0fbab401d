#pragma once

#include "base/random.hpp"
#include "base/time.hpp"
#include "base/value.hpp"
#include "rules/step.hpp"
#include "rules/timed_walk.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace lintel::run {

enum class Mode : std::uint8_t { town, exploring, encounter, battle, game_over, victory };

inline constexpr std::array<std::string_view, 6> mode_names{"town",   "exploring", "encounter",
                                                            "battle", "game_over", "victory"};

constexpr std::string_view name_of(Mode mode) {
    return mode_names.at(static_cast<std::size_t>(mode));
}

/// The tabletop's units of time.
inline constexpr Milliseconds round_time = 10'000;
inline constexpr Milliseconds turn_time = 60 * round_time;

/// How long things take.
using rules::door_time;
inline constexpr Milliseconds search_time = 2000;
inline constexpr Milliseconds clearing_time = 3000;

/// No command may ask the clock to go past this, so that every time is exact as a JavaScript number.
inline constexpr Milliseconds end_of_time = Milliseconds{1} << 52;

/// In micrometres from a floor's north-west corner. A speed in mm/s is then a whole number of them each millisecond,
/// so that no way of splitting a stride rounds differently from another.
struct Point {
    std::int64_t x = 0;
    std::int64_t y = 0;

    friend bool operator==(Point, Point) = default;
};

inline constexpr std::int64_t micrometres_per_mm = 1000;

struct Member {
    static constexpr int most_hit_points = 9999;
    static constexpr int most_of_an_item = 1'000'000;

    std::string id; ///< "character-0001"
    std::string name;
    int hit_points = 30;
    int max_hit_points = 30;
    std::map<std::string, int> items; ///< how many of each; change it with the functions of party.hpp

    bool is_alive() const { return hit_points > 0; }
};

/// Who has searched a square: a bit for each member.
struct Searched {
    int room_traps = 0;
    int construction = 0;
};

/// How a game was started. It is saved, since a replay starts the same way.
struct Beginning {
    bool logic_only = false; ///< nothing harms the party, and monsters do nothing
    Value progress;          ///< to start from; null for the dungeon's own start
};

/// What play changes, but for what each subsystem keeps to itself. Only `perform` changes `at` and `values`.
struct State : rules::State {
    static constexpr std::size_t most_members = 16;

    Mode mode = Mode::exploring;
    Point position; ///< within the square `at`, its edges included
    Direction facing = Direction::north;
    std::optional<Direction> sliding; ///< over ice that is no puzzle's
    std::vector<Member> party;
    int coins_gp = 0;
    std::map<std::string, Value, std::less<>> flags;

    std::set<Place> cleared; ///< of rubble
    std::set<Place> visited;
    std::map<Place, Searched> searched;
    std::optional<Place> last_rest;
    Place last_safe;
    int deaths = 0; ///< of the whole party
};

} // namespace lintel::run
