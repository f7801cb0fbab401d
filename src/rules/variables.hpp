#pragma once

#include "base/id.hpp"

#include <span>
#include <string>
#include <vector>

namespace lintel::rules {

/// A count that is never below 0, and is *set* while it is above. All progress through a dungeon is held in these.
struct Variable {
    std::string name;  ///< unique and stable, for saves: "part:a", "power:swim", "keys:small", "flag:met_oracle"
    std::string label; ///< for sentences: "the key a", "the power swim", "a small key"
    int initial = 0;
    bool story = false; ///< set from outside the dungeon: the proof takes it as set, and lists it as assumed
};

using VariableId = Id<Variable>;
using Values = Pool<Variable, int>;

Values initial_values(const Pool<Variable>& variables);

struct Test {
    VariableId variable;
    bool set = true;

    bool holds(const Values& values) const { return (values[variable] > 0) == set; }

    friend auto operator<=>(const Test&, const Test&) = default;
};

/// Holds if any of its tests does.
using Clause = std::vector<Test>;

/// Holds if all of its clauses do, so the default always holds.
struct Condition {
    std::vector<Clause> clauses;

    static Condition never();
    static Condition is_set(VariableId variable);
    static Condition is_unset(VariableId variable);
    static Condition any_set(std::span<const VariableId> variables);

    bool is_always() const { return clauses.empty(); }
    bool is_never() const;
    bool holds(const Values& values) const;

    Condition& operator&=(const Condition& other);
    friend Condition operator&(Condition left, const Condition& right) { return left &= right; }
    friend bool operator==(const Condition&, const Condition&) = default;
};

struct Change {
    enum class Kind { assign, add };

    VariableId variable;
    Kind kind = Kind::assign;
    int amount = 1;

    static Change set(VariableId variable) { return {variable, Kind::assign, 1}; }
    static Change unset(VariableId variable) { return {variable, Kind::assign, 0}; }
    static Change add(VariableId variable, int amount) { return {variable, Kind::add, amount}; }

    /// The variable's value after the change.
    int applied_to(int value) const;

    friend bool operator==(const Change&, const Change&) = default;
};

using Changes = std::vector<Change>;

void apply(const Changes& changes, Values& values);

} // namespace lintel::rules
