#pragma once

#include "base/id.hpp"

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace lintel::rules {

/// The top of a range that has none of its own.
inline constexpr int unbounded = std::numeric_limits<int>::max();

/// The values that a variable can take: 0 to `most`.
struct Domain {
    int most = 1;
    std::vector<std::string> names; ///< for one of a list: the name of each value

    bool is_count = false;

    static Domain yes_or_no() { return {}; }
    static Domain count(int most = unbounded) { return {most, {}, true}; }
    static Domain one_of(std::vector<std::string> names);
};

/// All progress through a dungeon is held in these. One is *set* while it is above 0.
struct Variable {
    enum class Kind : std::uint8_t {
        part,     ///< something with an id has been taken, thrown or beaten
        power,    ///< the party has it
        keys,     ///< how many small keys of one kind the party holds
        flag,     ///< a story flag
        state,    ///< one that the sheet declares under `[state]`
        position, ///< whether a crate or the party is on a square; its label says so in a sentence
        internal  ///< a piece's own record, such as that its door is unlocked
    };

    Kind kind = Kind::internal;
    std::string id;    ///< unique within its kind: "a", "swim", "unlocked:1:4,2"
    std::string label; ///< for sentences: "the key a", "the power swim", "a small key"
    Domain domain;
    int initial = 0;
    bool story = false;     ///< set from outside the dungeon: the proof takes it as set, and lists it as assumed
    bool is_silent = false; ///< a part whose id is only for other programs, so that no player is told of it

    /// Unique and stable, for saves and reports: "part:a", "keys:small", "unlocked:1:4,2".
    std::string name() const;
};

/// "part", "power", "keys", "flag", "state" or "position", and nothing for an internal variable.
std::string_view name_of(Variable::Kind kind);

/// Whether it is of those that change back and forth, and are spoken of as conditions, not as things to get.
inline bool is_state(const Variable& variable) {
    return variable.kind == Variable::Kind::state || variable.kind == Variable::Kind::position;
}

using VariableId = Id<Variable>;
using Values = Pool<Variable, int>;

Values initial_values(const Pool<Variable>& variables);

/// One effect on one variable.
struct Change {
    enum class Kind : std::uint8_t {
        assign,
        add,  ///< stops at 0 and at `most`
        cycle ///< to the next value, and from `most` back to 0
    };

    VariableId variable;
    Kind kind = Kind::assign;
    int amount = 1;
    int most = unbounded; ///< of the variable's domain

    static Change set(VariableId variable) { return assign(variable, 1); }
    static Change unset(VariableId variable) { return assign(variable, 0); }
    static Change assign(VariableId variable, int value) { return {variable, Kind::assign, value}; }
    static Change add(VariableId variable, int amount, int most = unbounded) {
        return {variable, Kind::add, amount, most};
    }
    static Change cycle(VariableId variable, int most) { return {variable, Kind::cycle, 1, most}; }

    /// The variable's value after the change.
    int applied_to(int value) const;

    friend auto operator<=>(const Change&, const Change&) = default;
};

using Changes = std::vector<Change>;

} // namespace lintel::rules
