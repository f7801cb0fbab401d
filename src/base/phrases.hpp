#pragma once

#include "base/geometry.hpp"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Small helpers for writing English that a referee reads.
namespace lintel {

/// "heat_immunity" gives "heat immunity".
std::string in_words(std::string_view id);
/// The same after a noun, unless the id has that word: a key "a" gives "key a", and "tin_key" gives "tin key".
std::string with_noun(std::string_view noun, std::string_view id);
/// For a name in the middle of a sentence.
std::string uncapitalized(std::string_view text);
/// "an altar"
std::string with_article(std::string_view noun);
/// "torches", "Mothers of Eels"
std::string plural_of(std::string_view noun);
/// "twelve", but "13".
std::string spelt(int number);

/// Adds a sentence to a text, with a capital and a full stop if it lacks them. An empty one adds nothing.
void add_sentence(std::string& text, std::string_view sentence);

/// The ninth of a rectangle that holds a square: "north-east", "south" or "middle".
std::string part_of(Rect rect, Square square);

/// The names between braces: "boss" for "{boss}" and for "{Boss}". Braces round anything but one word are only text.
std::vector<std::string> blanks_in(std::string_view text);
/// Fills the blanks for which `value_of` has a value. "{Boss}" gets it with a capital.
std::string filled(std::string_view text,
                   const std::function<std::optional<std::string>(const std::string&)>& value_of);

} // namespace lintel
