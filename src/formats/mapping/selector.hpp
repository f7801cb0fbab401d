#pragma once

#include "base/value.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::formats {

/// `*` stands for any text, and `?` for any one character.
bool matches_pattern(std::string_view pattern, std::string_view text);
bool is_pattern(std::string_view text);

/// Whether a pattern matches a path, or its end from any folder on.
bool matches_path(std::string_view pattern, std::string_view path);

/// What an editor writes for a field that was left alone.
bool is_blank(const Value& value);

/// A field's value as a selector spells it.
std::string spelled(const Value& value);

/// The key of a line in a mapping: "Player", "Enemy*", "forest:0-8,12", "solid=true" or "Item type=Key*".
struct Selector {
    struct Range {
        std::int64_t first = 0;
        std::int64_t last = 0;
    };

    struct Condition {
        std::string field;
        std::string value; ///< a pattern
    };

    std::string name; ///< a pattern, which before `ranges` is their tileset's; empty for any
    std::vector<Range> ranges;
    std::vector<Condition> conditions;

    static Selector parse(std::string_view key);

    /// Whether it says more than one name, letter for letter.
    bool is_general() const;
    bool has_name() const { return !name.empty() || !ranges.empty(); }
    bool picks_one_object() const;
    /// `implicit` has the fields that all things have, such as `layer`. One of the thing's own comes before them.
    bool matches(std::span<const std::string> names, const Table& fields, const Table& implicit) const;
};

} // namespace lintel::formats
