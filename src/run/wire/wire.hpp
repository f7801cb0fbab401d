#pragma once

#include "base/time.hpp"
#include "base/value.hpp"
#include "run/world/state.hpp"

#include <functional>
#include <initializer_list>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Commands and events as they are declared. The declarations drive parsing, the log and the JSON Schemas.
namespace lintel::run {

class Subsystem;
class World;

struct Field {
    enum class Type {
        boolean,
        integer, ///< from `least` to `most`
        text,
        label,    ///< text that is not empty
        choice,   ///< one of `choices`
        scalar,   ///< text, a whole number or a boolean
        vector,   ///< [dx, dy], which a handler gets as two whole numbers of at most a million
        location, ///< the town, or a square of a level with a facing
        coins,    ///< a count for each of `coin_kinds`
        texts,    ///< only in events
        data      ///< anything
    };

    std::string_view name;
    Type type = Type::text;
    bool required = true;
    Value fallback;
    std::int64_t least = std::numeric_limits<std::int64_t>::min();
    std::int64_t most = std::numeric_limits<std::int64_t>::max();
    std::vector<std::string_view> choices;

    static Field boolean(std::string_view name);
    static Field integer(std::string_view name, std::int64_t least = std::numeric_limits<std::int64_t>::min(),
                         std::int64_t most = std::numeric_limits<std::int64_t>::max());
    static Field text(std::string_view name);
    static Field choice(std::string_view name, std::vector<std::string_view> choices);
    static Field direction(std::string_view name = "direction");

    /// The same field, which may be null or left out.
    Field optional(Value meaning = {}) const;
};

/// The coins, and what each is worth in copper.
inline constexpr std::array<std::pair<std::string_view, int>, 5> coin_kinds{
    {{"pp", 500}, {"gp", 100}, {"ep", 50}, {"sp", 10}, {"cp", 1}}};
std::vector<Field> coin_fields();

/// For a field that was declared with `Field::direction`.
Direction direction_of(const Value& value);

/// A narrative that was not written is sent as null.
Value text_or_null(const std::string& text);

/// Why a command cannot be done. A handler that returns one must have changed nothing.
struct Rejection {
    std::string code; ///< "exploration.door.locked"
    std::string text;
    Table params;
};

/// Nothing, for a command that was accepted.
using Outcome = std::optional<Rejection>;

class Modes {
public:
    constexpr Modes(std::initializer_list<Mode> modes) {
        for (const Mode mode : modes) {
            bits_ |= 1U << static_cast<unsigned>(mode);
        }
    }

    constexpr bool contains(Mode mode) const { return (bits_ >> static_cast<unsigned>(mode) & 1U) != 0; }

private:
    unsigned bits_ = 0;
};

/// Alive and in the dungeon. Fights run on the same clock as all else, so the party can walk away from one.
inline constexpr Modes afoot{Mode::exploring, Mode::encounter, Mode::battle};
inline constexpr Modes any_mode{Mode::town,   Mode::exploring, Mode::encounter,
                                Mode::battle, Mode::game_over, Mode::victory};

struct CommandType {
    enum class Role {
        player,
        referee, ///< a script may give it too
        query    ///< changes nothing, and is not logged
    };

    std::string_view name;
    std::string_view summary;
    /// Gets the declared fields, checked and with their fallbacks, once the mode has been checked.
    Outcome (*handle)(World& world, const Table& command) = nullptr;
    std::vector<Field> fields;
    Modes modes = afoot;
    Role role = Role::player;
    bool works_in_a_slide = false; ///< for a player's command
};

enum class Visibility { player, referee };

struct EventType {
    std::string_view code; ///< "exploration.door.opened"
    std::string_view summary;
    std::vector<Field> fields;
    Visibility visibility = Visibility::player;
    std::string_view event_type; ///< if it is not the middle word of the code

    std::string_view wire_type() const;
};

struct Event {
    const EventType* type = nullptr;
    Visibility visibility = Visibility::player;
    Milliseconds time = 0;
    Table fields;
    std::string text;

    std::string_view code() const { return type->code; }
};

/// One part of the game. A command takes the place of one of the same name in an earlier extension.
struct Extension {
    std::string_view name; ///< its key in a save
    std::vector<CommandType> commands;
    std::vector<EventType> events;
    std::unique_ptr<Subsystem> (*make)(World& world) = nullptr; ///< null if it keeps no state and needs no hook
};

template <typename Kind>
std::unique_ptr<Subsystem> make_subsystem(World& world) {
    return std::make_unique<Kind>(world);
}

} // namespace lintel::run
