#include "rules/variables.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace lintel::rules {

Domain Domain::one_of(std::vector<std::string> names) {
    assert(!names.empty());
    return {static_cast<int>(names.size()) - 1, std::move(names)};
}

std::string_view name_of(Variable::Kind kind) {
    constexpr std::array<std::string_view, 7> names{"part", "power", "keys", "flag", "state", "position", ""};
    return names.at(static_cast<std::size_t>(kind));
}

std::string Variable::name() const {
    return kind == Kind::internal ? id : std::string(name_of(kind)).append(":").append(id);
}

Values initial_values(const Pool<Variable>& variables) {
    Values values;
    values.reserve(variables.size());
    for (const Variable& variable : variables) {
        assert(variable.initial >= 0 && variable.initial <= variable.domain.most);
        values.add(variable.initial);
    }
    return values;
}

int Change::applied_to(int value) const {
    switch (kind) {
    case Kind::add:
        return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{value} + amount, 0, most));
    case Kind::cycle:
        return value < most ? value + 1 : 0;
    case Kind::assign:
        break;
    }
    return amount;
}

} // namespace lintel::rules
