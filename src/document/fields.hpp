#pragma once

#include "base/diagnostic.hpp"
#include "base/value.hpp"

#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::document {

/// Reads the typed fields of one table. A field that is absent or at fault gives nothing; a fault is reported as
/// `field.missing`, `field.invalid` or `field.unknown`, and reading goes on, so that one run finds them all.
///
///     Fields fields(value, "a room", diagnostics);
///     fields.require("name");
///     room.name = fields.text("name").value_or("");
///     room.light = fields.integer("light", 0, 3);
///     fields.finish();
class Fields {
public:
    static constexpr int least_int = std::numeric_limits<int>::min();
    static constexpr int most_int = std::numeric_limits<int>::max();

    /// `table` and the keys asked for must outlive this. Null reads as an empty table; any other kind is reported.
    Fields(const Value& table, std::string subject, Diagnostics& diagnostics);
    Fields(Value&&, std::string, Diagnostics&) = delete;

    /// Whether the field is there. Reports it if not.
    bool require(std::string_view key);
    bool has(std::string_view key) const { return table_.table().contains(key); }

    /// The value whatever its kind, or null.
    const Value& any(std::string_view key);
    std::optional<bool> boolean(std::string_view key);
    std::optional<int> integer(std::string_view key, int least = least_int, int most = most_int);
    std::optional<std::string> text(std::string_view key);
    /// The index of one of these words, typed in any case.
    std::optional<int> choice(std::string_view key, std::span<const std::string_view> choices);
    std::optional<int> choice(std::string_view key, std::initializer_list<std::string_view> choices) {
        return choice(key, std::span(choices.begin(), choices.size()));
    }
    std::optional<Direction> direction(std::string_view key);
    /// `[x, y]`, on a floor of the largest size or not.
    std::optional<Square> square(std::string_view key);
    /// A list of texts. One text stands for a list of one.
    std::vector<std::string> texts(std::string_view key);
    /// A value that is a table, or null: ready for a `Fields` of its own.
    const Value& table(std::string_view key);
    const List& list(std::string_view key);
    /// The tables of `[[key]]`. A lone `[key]` stands for a list of one.
    std::span<const Value> tables(std::string_view key);

    /// Reports `field.invalid` at the field's value, for a fault that only the caller can see.
    void invalid(std::string_view key, std::string message, std::string advice = {});

    /// The fields that nothing has asked for.
    Table rest() const;
    /// Reports each of those as unknown, with the nearest key that was asked for.
    void finish();

    SourcePosition source() const { return table_.source; }

private:
    /// The value if it is of that kind, else null.
    const Value& of_kind(std::string_view key, Value::Kind kind);
    void expected(std::string_view key, std::string_view wanted, const Value& found, std::string advice = {});
    bool was_asked(std::string_view key) const;

    const Value& table_;
    std::string subject_;
    Diagnostics& diagnostics_;
    std::vector<std::string_view> asked_;
};

/// Reads `format`, and throws a `Refusal` if it is newer than `newest`. `what` is "sheet", "deck" and so on.
void require_format(Fields& fields, int newest, std::string_view what);

} // namespace lintel::document
