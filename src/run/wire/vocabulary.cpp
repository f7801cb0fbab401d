#include "run/wire/vocabulary.hpp"

#include "base/words.hpp"
#include "document/json.hpp"
#include "document/text.hpp"
#include "run/built_in.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace lintel::run {
namespace {

Table read_fields(std::span<const Field> fields, const Value& given, std::string_view owner);

std::optional<std::int64_t> whole_number_from_text(std::string_view text) {
    text = document::trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<std::int64_t> whole_number_from(const Value& value) {
    constexpr double too_large = 0x1p63;
    if (value.is_integer()) {
        return value.integer();
    }
    if (value.is_boolean()) {
        return value.boolean() ? 1 : 0;
    }
    if (value.is_number() && std::trunc(value.number()) == value.number() && std::abs(value.number()) < too_large) {
        return static_cast<std::int64_t>(value.number());
    }
    return value.is_text() ? whole_number_from_text(value.text()) : std::nullopt;
}

Value boolean_from(const Value& value) {
    if (value.is_text()) {
        const std::string word = lower_case(value.text());
        if (word == "true" || word == "yes" || word == "false" || word == "no") {
            return word == "true" || word == "yes";
        }
    }
    const std::int64_t number = whole_number_from(value).value_or(-1);
    return number == 0 || number == 1 ? Value(number == 1) : Value();
}

std::optional<double> number_from(const Value& value) {
    if (value.is_number()) {
        return value.number();
    }
    const std::optional<std::int64_t> whole = whole_number_from(value);
    return whole ? std::optional(static_cast<double>(*whole)) : std::nullopt;
}

/// This is the only arithmetic on decimals in a game. Each step of it is one that IEEE 754 rounds exactly.
Value vector_from(const Value& value) {
    constexpr double longest = 1'000'000;
    const List& parts = value.list();
    if (parts.size() != 2) {
        return {};
    }
    const double x = number_from(parts[0]).value_or(NAN);
    const double y = number_from(parts[1]).value_or(NAN);
    const double larger = std::max(std::abs(x), std::abs(y));
    if (!std::isfinite(x) || !std::isfinite(y)) {
        return {};
    }
    if (larger <= longest && std::trunc(x) == x && std::trunc(y) == y) {
        return List{std::llround(x), std::llround(y)};
    }
    return List{std::llround(x / larger * longest), std::llround(y / larger * longest)};
}

Value location_from(const Value& value) {
    constexpr std::array dungeon_keys{"dungeon_id", "level_number", "position", "facing"};
    if (value["kind"].text() == "town") {
        const bool is_bare = std::ranges::all_of(dungeon_keys, [&](const char* key) { return value[key].is_null(); });
        return is_bare ? Table{{"kind", "town"}} : Value();
    }
    const List& position = value["position"].list();
    if (value["kind"].text() != "dungeon" || position.size() != 2) {
        return {};
    }
    const std::optional<std::int64_t> x = whole_number_from(position[0]);
    const std::optional<std::int64_t> y = whole_number_from(position[1]);
    if (!x || !y) {
        return {};
    }
    const std::array fields{Field::text("kind"), Field::text("dungeon_id"), Field::integer("level_number"),
                            Field::direction("facing")};
    Table location = read_fields(fields, value, "a location");
    location.append("position", List{*x, *y});
    return location;
}

/// Null if the field cannot take the value.
Value coerced(const Field& field, const Value& value) {
    const auto only_if = [&](bool fits) { return fits ? value : Value(); };
    switch (field.type) {
    case Field::Type::boolean:
        return boolean_from(value);
    case Field::Type::integer: {
        const std::optional<std::int64_t> number = whole_number_from(value);
        return number && *number >= field.least && *number <= field.most ? Value(*number) : Value();
    }
    case Field::Type::text:
        return only_if(value.is_text());
    case Field::Type::label:
        return only_if(value.is_text() && !value.text().empty());
    case Field::Type::choice:
        return only_if(std::ranges::find(field.choices, value.text()) != field.choices.end());
    case Field::Type::scalar:
        if (value.is_text() || value.is_boolean()) {
            return value;
        }
        return coerced(Field::integer(field.name), value);
    case Field::Type::vector:
        return vector_from(value);
    case Field::Type::location:
        return location_from(value);
    case Field::Type::coins:
        return value.is_table() ? read_fields(coin_fields(), value, "coins") : Value();
    case Field::Type::texts:
    case Field::Type::data:
        break;
    }
    return value;
}

std::string what_it_takes(const Field& field) {
    const Field unbounded = Field::integer(field.name);
    switch (field.type) {
    case Field::Type::boolean:
        return "true or false";
    case Field::Type::integer:
        if (field.most != unbounded.most) {
            return fmt::format("a whole number from {} to {}", field.least, field.most);
        }
        return field.least != unbounded.least ? fmt::format("a whole number from {}", field.least) : "a whole number";
    case Field::Type::label:
        return "text that is not empty";
    case Field::Type::choice:
        return listed(std::vector<std::string>(field.choices.begin(), field.choices.end()), "or");
    case Field::Type::scalar:
        return "text, a whole number, true or false";
    case Field::Type::vector:
        return "a list of two numbers, such as [1, 0]";
    case Field::Type::location:
        return R"({"kind": "town"} alone, or the kind "dungeon" with a dungeon_id, level_number, position and facing)";
    case Field::Type::coins:
        return R"(an object such as {"gp": 10})";
    case Field::Type::text:
    case Field::Type::texts:
    case Field::Type::data:
        break;
    }
    return "text";
}

Value read_field(const Field& field, const Value& given, std::string_view owner) {
    const Value& value = given[field.name];
    if (value.is_null()) {
        if (field.required) {
            throw Refusal("field.missing", fmt::format("The field \"{}\" of {} is missing: it takes {}.", field.name,
                                                       owner, what_it_takes(field)));
        }
        return field.fallback;
    }
    Value read = coerced(field, value);
    if (read.is_null()) {
        throw Refusal("field.invalid",
                      fmt::format("The field \"{}\" of {} must be {}.", field.name, owner, what_it_takes(field)));
    }
    return read;
}

Table read_fields(std::span<const Field> fields, const Value& given, std::string_view owner) {
    Table table;
    table.reserve(fields.size());
    for (const Field& field : fields) {
        if (Value value = read_field(field, given, owner); !value.is_null()) {
            table.append(std::string(field.name), std::move(value));
        }
    }
    return table;
}

} // namespace

std::string Command::to_json() const {
    std::string out = R"({"command_type":)";
    document::append_json_text(out, type->name);
    for (const Field& field : type->fields) {
        if (const Value& value = fields[field.name]; value != field.fallback) {
            out += ',';
            document::append_json_text(out, field.name);
            out += ':';
            document::append_json(out, value);
        }
    }
    if (!source.empty()) {
        out += R"(,"source":)";
        document::append_json_text(out, source);
    }
    out += '}';
    return out;
}

Vocabulary::Vocabulary(std::vector<Extension> extensions) {
    // Subsystems are called, and their alarms ring, in this order.
    for (const auto built_in :
         {clock_extension, movement_extension, travel_extension, party_extension, doors_extension, things_extension,
          search_extension, referee_extension, traps_extension, hazards_extension, puzzles_extension, ice_extension,
          lines_extension, state_extension, light_extension, report_extension}) {
        extensions_.push_back(built_in());
    }
    std::ranges::move(extensions, std::back_inserter(extensions_));
    for (const Extension& extension : extensions_) {
        for (const CommandType& command : extension.commands) {
            commands_[command.name] = &command;
        }
        for (const EventType& event : extension.events) {
            events_[event.code] = &event;
        }
    }
}

Command Vocabulary::parse(const Value& command) const {
    if (!command.is_table()) {
        throw Refusal("command.invalid",
                      fmt::format(R"(A command is an object, such as {{"command_type": "get_state"}}, )"
                                  "but this is {}.",
                                  describe(command.kind())));
    }
    const Value name = read_field(Field::text("command_type"), command, "a command");
    const auto found = commands_.find(name.text());
    if (found == commands_.end()) {
        std::vector<std::string_view> names;
        names.reserve(commands_.size());
        for (const auto& known : commands_) {
            names.push_back(known.first);
        }
        const std::string guess = did_you_mean(name.text(), names);
        throw Refusal("command.unknown", fmt::format("There is no command {}.{}{}", document::quoted(name.text()),
                                                     guess.empty() ? "" : " ", guess));
    }
    const CommandType& type = *found->second;
    Table fields = read_fields(type.fields, command, type.name);
    const Value source = read_field({"source", Field::Type::label, false}, command, type.name);
    return {&type, std::move(fields), source.text()};
}

} // namespace lintel::run
