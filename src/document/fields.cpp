#include "document/fields.hpp"

#include "base/words.hpp"
#include "document/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::document {
namespace {

std::string shown(const Value& value) {
    if (value.is_integer()) {
        return std::to_string(value.integer());
    }
    return value.is_text() ? document::quoted(value.text()) : std::string(describe(value.kind()));
}

std::string list_of(std::span<const std::string_view> words, std::string_view conjunction) {
    std::vector<std::string> items;
    for (const std::string_view word : words) {
        items.push_back(document::quoted(word));
    }
    return listed(items, conjunction);
}

} // namespace

Fields::Fields(const Value& table, std::string subject, Diagnostics& diagnostics)
    : table_(table), subject_(std::move(subject)), diagnostics_(diagnostics) {
    if (!table.is_table() && !table.is_null()) {
        diagnostics_.push_back(
            {.code = "field.invalid",
             .message = fmt::format("{} must be a table, not {}.", capitalized(subject_), shown(table)),
             .source = table.source});
    }
}

bool Fields::was_asked(std::string_view key) const {
    return std::ranges::find(asked_, key) != asked_.end();
}

const Value& Fields::any(std::string_view key) {
    if (!was_asked(key)) {
        asked_.push_back(key);
    }
    return table_[key];
}

bool Fields::require(std::string_view key) {
    const bool present = !any(key).is_null();
    if (!present && (table_.is_table() || table_.is_null())) {
        diagnostics_.push_back({.code = "field.missing",
                                .message = fmt::format("{} needs the field \"{}\".", capitalized(subject_), key),
                                .source = table_.source});
    }
    return present;
}

void Fields::invalid(std::string_view key, std::string message, std::string advice) {
    const SourcePosition source = any(key).source;
    diagnostics_.push_back({.code = "field.invalid",
                            .message = std::move(message),
                            .advice = std::move(advice),
                            .source = source ? source : table_.source});
}

void Fields::expected(std::string_view key, std::string_view wanted, const Value& found, std::string advice) {
    invalid(key, fmt::format("The field \"{}\" of {} must be {}, not {}.", key, subject_, wanted, shown(found)),
            std::move(advice));
}

const Value& Fields::of_kind(std::string_view key, Value::Kind kind) {
    static const Value nothing;
    const Value& value = any(key);
    if (value.kind() == kind || value.is_null()) {
        return value;
    }
    const bool lacks_quotes = kind == Value::Kind::text && !value.is_list() && !value.is_table();
    expected(key, describe(kind), value, lacks_quotes ? "Put it in quotes." : "");
    return nothing;
}

std::optional<bool> Fields::boolean(std::string_view key) {
    const Value& value = of_kind(key, Value::Kind::boolean);
    return value.is_null() ? std::nullopt : std::optional(value.boolean());
}

std::optional<int> Fields::integer(std::string_view key, int least, int most) {
    const Value& value = of_kind(key, Value::Kind::integer);
    if (value.is_null()) {
        return std::nullopt;
    }
    if (value.integer() < least || value.integer() > most) {
        expected(key, least == most ? std::to_string(least) : fmt::format("from {} to {}", least, most), value);
        return std::nullopt;
    }
    return value.small_integer();
}

std::optional<std::string> Fields::text(std::string_view key) {
    const Value& value = of_kind(key, Value::Kind::text);
    return value.is_null() ? std::nullopt : std::optional(value.text());
}

std::optional<int> Fields::choice(std::string_view key, std::span<const std::string_view> choices) {
    const Value& value = any(key);
    if (value.is_null()) {
        return std::nullopt;
    }
    const std::string word = lower_case(value.text());
    const auto found = std::ranges::find(choices, word, lower_case);
    if (!value.is_text() || found == choices.end()) {
        expected(key, list_of(choices, "or"), value, did_you_mean(word, choices));
        return std::nullopt;
    }
    return static_cast<int>(found - choices.begin());
}

std::optional<Direction> Fields::direction(std::string_view key) {
    const std::optional<int> index = choice(key, {"north", "east", "south", "west"});
    return index ? std::optional(all_directions.at(*index)) : std::nullopt;
}

std::optional<Square> Fields::square(std::string_view key) {
    const Value& value = any(key);
    if (value.is_null()) {
        return std::nullopt;
    }
    // Far enough for any slip to be reported as off the map, and near enough that no sum overflows.
    constexpr int farthest = 1'000'000;
    const auto fits = [](const Value& each) {
        return each.is_integer() && each.integer() >= -farthest && each.integer() <= farthest;
    };
    if (value.list().size() != 2 || !std::ranges::all_of(value.list(), fits)) {
        invalid(key, fmt::format("The field \"{}\" of {} must be a square: [x, y].", key, subject_),
                "Give two whole numbers, counted from 0 at the top left of the map.");
        return std::nullopt;
    }
    return Square{value.list()[0].small_integer(), value.list()[1].small_integer()};
}

std::vector<std::string> Fields::texts(std::string_view key) {
    if (const Value& value = any(key); value.is_text()) {
        return {value.text()};
    }
    std::vector<std::string> texts;
    for (const Value& item : list(key)) {
        if (!item.is_text()) {
            invalid(key, fmt::format("Each item in \"{}\" of {} must be text, not {}.", key, subject_, shown(item)));
            return {};
        }
        texts.push_back(item.text());
    }
    return texts;
}

const Value& Fields::table(std::string_view key) {
    return of_kind(key, Value::Kind::table);
}

const List& Fields::list(std::string_view key) {
    return of_kind(key, Value::Kind::list).list();
}

std::span<const Value> Fields::tables(std::string_view key) {
    const Value& value = any(key);
    if (value.is_table()) {
        return {&value, 1};
    }
    if (!value.is_null() && !(value.is_list() && std::ranges::all_of(value.list(), &Value::is_table))) {
        invalid(key, fmt::format("The field \"{}\" of {} must be a list of tables.", key, subject_));
        return {};
    }
    return value.list();
}

Table Fields::rest() const {
    Table rest;
    for (const Entry& entry : table_.table()) {
        if (!was_asked(entry.key)) {
            rest.append(entry.key, entry.value, entry.key_source);
        }
    }
    return rest;
}

void Fields::finish() {
    // A table with more strange fields than this is from some other kind of file, and the rest would tell nothing new.
    int left = 50;
    for (const Entry& entry : table_.table()) {
        if (was_asked(entry.key)) {
            continue;
        }
        std::string advice = did_you_mean(entry.key, asked_);
        if (advice.empty() && !asked_.empty()) {
            advice = fmt::format("It takes {}.", list_of(asked_, "and"));
        }
        diagnostics_.push_back(
            {.code = "field.unknown",
             .message = fmt::format("{} has no field {}.", capitalized(subject_), document::quoted(entry.key)),
             .advice = std::move(advice),
             .source = entry.key_source ? entry.key_source : table_.source});
        if (--left == 0) {
            break;
        }
    }
}

void require_format(Fields& fields, int newest, std::string_view what) {
    if (const Value& format = fields.any("format"); format.number() > newest) {
        throw Refusal({{.code = "file.newer_format",
                        .message = fmt::format("This {} has format {}, which is newer than this version of Lintel "
                                               "reads (format {}).",
                                               what, format.number(), newest),
                        .advice = "Upgrade Lintel.",
                        .source = format.source}});
    }
    fields.integer("format", 1, newest);
}

} // namespace lintel::document
