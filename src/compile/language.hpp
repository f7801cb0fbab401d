#pragma once

#include "compile/overview.hpp"
#include "rules/condition.hpp"

#include <string>
#include <string_view>
#include <vector>

/// The sheet's small language: declarations of state, conditions such as "bombs >= 2 and not alarm", and effects such
/// as "cycle water". Checking and lowering read it with the same functions.
namespace lintel::compile {

class Lowering;

/// A fault in a condition or an effect. The readers throw it.
struct Slip {
    std::string code;
    std::string message;
    std::string advice;
    std::size_t offset = 0; ///< of the word at fault, in bytes
};

/// The variable that one entry of `[state]` declares. Throws a `Slip`.
rules::Variable read_declaration(const std::string& name, const Value& written);

/// With no `lowering` these only check, and their results name no real variable.
/// In the overview of one floor, whose names may be declared elsewhere, they check only the grammar.
rules::Condition read_condition(std::string_view text, const Overview& overview, Lowering* lowering);
rules::Change read_effect(std::string_view text, const Overview& overview, Lowering* lowering);
/// These add to `named` a variable for each name, with that name as its id and the value that it has at the start.
rules::Condition read_condition(std::string_view text, const Overview& overview, Pool<rules::Variable>& named);
rules::Change read_effect(std::string_view text, const Overview& overview, Pool<rules::Variable>& named);
/// The words of a condition or an effect that are names, as parts of its text. It need not be sound.
std::vector<std::string_view> names_in(std::string_view text);
/// Whether the whole of a text can stand as a name in a condition.
bool is_one_word(std::string_view text);
/// Throws a `Slip` unless the name is that of a count.
void require_count(std::string_view name, const Overview& overview);

} // namespace lintel::compile
