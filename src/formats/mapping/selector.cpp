#include "formats/mapping/selector.hpp"

#include "document/json.hpp"
#include "document/text.hpp"

#include <algorithm>
#include <charconv>
#include <memory>
#include <optional>

namespace lintel::formats {
namespace {

std::optional<std::int64_t> tile_number_in(std::string_view text) {
    text = document::trimmed(text);
    std::int64_t number = 0;
    const char* const end = std::to_address(text.end());
    const auto read = std::from_chars(std::to_address(text.begin()), end, number);
    return read.ec == std::errc{} && read.ptr == end && number >= 0 ? std::optional(number) : std::nullopt;
}

/// Empty unless all of the text is such as "0-8, 12".
std::vector<Selector::Range> ranges_in(std::string_view text) {
    std::vector<Selector::Range> ranges;
    for (const std::string_view part : document::split(text, ',')) {
        const std::size_t dash = part.find('-');
        const std::optional<std::int64_t> first = tile_number_in(part.substr(0, dash));
        const std::optional<std::int64_t> last =
            dash == std::string_view::npos ? first : tile_number_in(part.substr(dash + 1));
        if (!first || !last) {
            return {};
        }
        ranges.push_back({std::min(*first, *last), std::max(*first, *last)});
    }
    return ranges;
}

/// "forest" and "17". The first is empty if there is no colon.
std::pair<std::string_view, std::string_view> split_at_colon(std::string_view name) {
    const std::size_t colon = name.rfind(':');
    return colon == std::string_view::npos ? std::pair(std::string_view(), name)
                                           : std::pair(name.substr(0, colon), name.substr(colon + 1));
}

bool matches_name(const Selector& selector, std::string_view name) {
    if (selector.ranges.empty()) {
        return matches_pattern(selector.name, name);
    }
    const auto [tileset, id] = split_at_colon(name);
    const std::optional<std::int64_t> number = tile_number_in(id);
    return number && matches_pattern(selector.name, tileset) &&
           std::ranges::any_of(selector.ranges,
                               [&](Selector::Range range) { return *number >= range.first && *number <= range.last; });
}

bool matches_value(std::string_view pattern, const Value& value) {
    if (pattern == "*") {
        return !is_blank(value);
    }
    return !value.is_list() && !value.is_table() && matches_pattern(pattern, spelled(value));
}

} // namespace

bool matches_pattern(std::string_view pattern, std::string_view text) {
    // After a mismatch, the last star takes one more character.
    std::optional<std::string_view> after_star;
    std::string_view starred;
    while (!text.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            after_star = pattern;
            starred = text;
        } else if (pattern.starts_with('?')) {
            pattern.remove_prefix(1);
            document::take_character(text);
        } else if (pattern.starts_with(text.front())) {
            pattern.remove_prefix(1);
            text.remove_prefix(1);
        } else if (after_star) {
            document::take_character(starred);
            pattern = *after_star;
            text = starred;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

bool is_pattern(std::string_view text) {
    return text.find_first_of("*?") != std::string_view::npos;
}

bool matches_path(std::string_view pattern, std::string_view path) {
    pattern.remove_prefix(pattern.starts_with("./") ? 2 : 0);
    return matches_pattern(pattern, path) || matches_pattern(std::string("*/").append(pattern), path);
}

bool is_blank(const Value& value) {
    return value.is_null() || value == Value(false) || value == Value("") || value == Value(List{});
}

std::string spelled(const Value& value) {
    return value.is_text() ? value.text() : document::print_json(value);
}

Selector Selector::parse(std::string_view key) {
    Selector selector;
    for (const std::string_view word : document::split(key, ' ')) {
        if (const std::size_t sign = word.find('='); sign != std::string_view::npos && sign > 0) {
            selector.conditions.push_back({std::string(word.substr(0, sign)), std::string(word.substr(sign + 1))});
        } else {
            std::string& last = selector.conditions.empty() ? selector.name : selector.conditions.back().value;
            last.append(last.empty() ? "" : " ").append(word);
        }
    }
    const auto [tileset, numbers] = split_at_colon(selector.name);
    selector.ranges = ranges_in(numbers);
    if (!selector.ranges.empty()) {
        selector.name.resize(tileset.size());
    }
    return selector;
}

bool Selector::is_general() const {
    return is_pattern(name) || !conditions.empty() || ranges.size() > 1 ||
           (!ranges.empty() && ranges.front().first != ranges.front().last);
}

bool Selector::picks_one_object() const {
    return std::ranges::any_of(conditions,
                               [](const Condition& each) { return each.field == "object" && !is_pattern(each.value); });
}

bool Selector::matches(std::span<const std::string> names, const Table& fields, const Table& implicit) const {
    const auto is_named = [&](const std::string& each) { return matches_name(*this, each); };
    const auto holds = [&](const Condition& condition) {
        const Value* value = (fields.contains(condition.field) ? fields : implicit).find(condition.field);
        return value != nullptr && matches_value(condition.value, *value);
    };
    return (!has_name() || std::ranges::any_of(names, is_named)) && std::ranges::all_of(conditions, holds);
}

} // namespace lintel::formats
