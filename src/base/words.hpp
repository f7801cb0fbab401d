#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

/// Small helpers for writing messages.
namespace lintel {

/// These two change ASCII letters only, so that no locale has a say.
std::string lower_case(std::string_view text);
std::string capitalized(std::string_view text);

/// "1 key", "3 keys".
std::string counted(std::int64_t count, std::string_view noun);

/// "a", "a or b", "a, b or c".
std::string listed(std::span<const std::string> items, std::string_view conjunction);

/// `Did you mean "lever"?`
std::string suggestion_of(std::string_view word);
/// Whether advice starts with that question.
bool is_suggestion(std::string_view advice);
/// The suggestion of the nearest known word, or nothing if none is near.
std::string did_you_mean(std::string_view typed, std::span<const std::string_view> known);

} // namespace lintel
