#pragma once

#include "base/value.hpp"
#include "rules/condition.hpp"

#include <string>

/// Variables and conditions as a player reads them. Each result is a phrase, with no capital and no full stop.
namespace lintel::rules {

/// As a sheet writes it: true, "low" or 3.
Value value_of(const Variable& variable, int value);

/// For a count: "1 bomb", "3 bombs".
std::string words_for_amount(const Variable& variable, int amount);
/// For a variable of the `[state]`: "the water is now high", "you now have 3 bombs".
std::string words_for_change(const Variable& variable, int value);
/// "the water is low and you have at least 2 bombs"
std::string words_for(const Pool<Variable>& variables, const Condition& condition);

} // namespace lintel::rules
