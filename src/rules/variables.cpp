#include "rules/variables.hpp"

#include <algorithm>
#include <limits>

namespace lintel::rules {

Values initial_values(const Pool<Variable>& variables) {
    Values values;
    values.reserve(variables.size());
    for (const Variable& variable : variables) {
        values.add(variable.initial);
    }
    return values;
}

Condition Condition::never() {
    return {{Clause{}}};
}

Condition Condition::is_set(VariableId variable) {
    return {{Clause{Test{variable, true}}}};
}

Condition Condition::is_unset(VariableId variable) {
    return {{Clause{Test{variable, false}}}};
}

Condition Condition::any_set(std::span<const VariableId> variables) {
    Clause clause;
    for (const VariableId variable : variables) {
        clause.push_back({variable, true});
    }
    return {{clause}};
}

bool Condition::is_never() const {
    return std::ranges::any_of(clauses, &Clause::empty);
}

bool Condition::holds(const Values& values) const {
    return std::ranges::all_of(clauses, [&](const Clause& clause) {
        return std::ranges::any_of(clause, [&](Test test) { return test.holds(values); });
    });
}

Condition& Condition::operator&=(const Condition& other) {
    if (this != &other) {
        clauses.insert(clauses.end(), other.clauses.begin(), other.clauses.end());
    }
    return *this;
}

int Change::applied_to(int value) const {
    const std::int64_t result = kind == Kind::add ? std::int64_t{value} + amount : amount;
    return static_cast<int>(std::clamp<std::int64_t>(result, 0, std::numeric_limits<int>::max()));
}

void apply(const Changes& changes, Values& values) {
    for (const Change& change : changes) {
        values[change.variable] = change.applied_to(values[change.variable]);
    }
}

} // namespace lintel::rules
